//! From source to a program, and from a crash to a line.
//!
//! Each language has a file or a folder, which `known` lists. They share `source` for reading a
//! submission, `build` for compiling and executing it, and `checking` for finding hazards.

mod build;
mod c;
mod checking;
mod command;
mod definition;
mod excuses;
mod go;
mod java;
mod known;
mod pascal;
mod pattern;
mod program;
mod python;
mod remarks;
mod rust;
mod source;
mod submission;

pub use build::BuildOptions;
pub use checking::{Array, Check, Checked, Checker, Hazard, HazardKind, NotChecked, Reach};
pub use program::{Build, Program, Submission, Whose, build};
pub use remarks::{Crash, Hint, NamedFiles, Note, Place, Refusal, Warning};
