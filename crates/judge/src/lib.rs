//! The judge behind `firenet judge` and `cargo xtask judge`: test sets, compiling, running under
//! limits, comparing and shrinking.
//!
//! This crate serves those two programs. Its Rust interface may change with them, and so is left
//! out of the documentation; scripts should use `firenet judge --json`.
//!
//! Running a program works on Linux only. `docs/languages.md` says what isolation stops.

#![doc(hidden)]

mod cases;
mod error;
mod explain;
mod grade;
mod junit;
mod language;
pub mod mistakes;
mod package;
mod printable;
mod process;
mod trial;

pub use cases::*;
pub use error::Error;
pub use explain::*;
pub use grade::{groups, roster};
pub use junit::{JunitCase, write_junit};
pub use language::*;
pub use package::package;
pub use printable::printable;
pub use process::{Allowance, Ending, Execution, Signal, check_isolation};
pub use trial::{Coverage, Extent, Found, Options, Progress};

/// Asked every few milliseconds while a program runs. True stops it, with [`Error::Interrupted`].
pub type Cancel<'a> = &'a (dyn Fn() -> bool + Sync);
