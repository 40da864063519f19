//! The judge behind `firenet judge` and `cargo xtask judge`: test sets, compiling, running under
//! limits, comparing and shrinking.
//!
//! This crate serves those two programs. Its Rust interface may change with them, and so is left
//! out of the documentation; scripts should use `firenet judge --json`.
//!
//! Running a program works on Linux only. It is no sandbox: see `docs/judging.md`.

#![doc(hidden)]

mod compare;
mod counterexample;
mod error;
mod judge;
mod parallel;
mod program;
mod report;
mod shrink;
mod sweep;
mod system;
mod test;
mod test_sets;
mod text;
mod user_tests;

pub use compare::{Mismatch, compare};
pub use error::Error;
pub use judge::{Options, Progress, judge};
pub use program::Program;
pub use report::{Counterexample, Coverage, Pattern, Report, Verdict};
pub use shrink::{Shrunk, Trial, shrink};
pub use system::{Ending, Limits, Run, Signal};
pub use test::{Failure, Test};
pub use text::{JunitCase, junit, printable};
pub use user_tests::{UserTest, input_files, load_tests};

/// Asked every few milliseconds while a program runs. True stops it, with [`Error::Interrupted`].
pub type Cancel<'a> = &'a (dyn Fn() -> bool + Sync);
