//! The judge behind `firenet judge` and `cargo xtask judge`: test sets, compiling, running under
//! limits, comparing and shrinking.
//!
//! This crate serves those two programs. Its Rust interface may change with them, and so is left
//! out of the documentation; scripts should use `firenet judge --json`.
//!
//! Running a program works on Linux only. It is no sandbox: see `docs/judging.md`.

#![doc(hidden)]

mod cases;
mod error;
mod explain;
mod language;
mod parallel;
mod process;
mod report;
mod text;
mod trial;

pub use cases::{Failure, Mismatch, Test, UserTest, compare, input_files, load_tests};
pub use error::Error;
pub use explain::{Attempt, Shrunk, shrink};
pub use language::Program;
pub use process::{Allowance, Ending, Execution, Signal};
pub use report::{Counterexample, Coverage, Pattern, Report, Verdict};
pub use text::{JunitCase, junit, printable};
pub use trial::{Options, Progress, judge};

/// Asked every few milliseconds while a program runs. True stops it, with [`Error::Interrupted`].
pub type Cancel<'a> = &'a (dyn Fn() -> bool + Sync);
