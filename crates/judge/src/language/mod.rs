//! From source to a program, and from a crash to a line. Each language has a file in `known`.

mod definition;
mod file_names;
mod finding;
mod gcc;
mod inspector;
mod known;
mod limits;
mod options;
mod program;
mod remarks;
mod runner;
mod sanitizers;
mod source;
mod submission;
mod typed;
mod visual_studio;
mod workshop;

pub use finding::{Array, Fault, Finding, Inspection, NotChecked, Reach};
pub use inspector::Inspector;
pub use limits::{Allowed, Whose};
pub use options::{BuildOptions, NamedFiles};
pub use program::Program;
pub use remarks::{Crash, Hint, Note, Place, Refusal, Warning};
