//! From source to a program, and from a crash to a line.
//!
//! Each language has a file or a folder, which `known` lists. They share `source` for reading a
//! submission, `build` for compiling and executing it, and `checking` for finding hazards.

mod build;
mod c;
mod checking;
mod command;
mod definition;
mod editing;
mod edits;
mod entry;
mod failed;
mod folder;
mod go;
mod installation;
mod java;
mod javascript;
mod known;
mod known_right;
mod machine;
mod pascal;
mod program;
mod python;
mod readers;
mod remarks;
mod run_with;
mod rust;
mod source;
mod submission;

pub use build::{BuildOptions, Protection};
pub use checking::{Array, Check, Checked, Checker, Hazard, HazardKind, NotChecked, Reach};
pub use editing::{Batch, EditedFile, NotEditable, Replacement, Trying};
pub use edits::Edit;
pub use known::is_source;
pub use program::{Build, LimitSource, Program, Submission, build, build_edited};
pub use readers::SourceInMemory;
pub use remarks::{Crash, Hint, NamedFiles, Note, Place, Refusal, Warning};
pub use run_with::RunWith;
pub use submission::check_entry_is_clear;
