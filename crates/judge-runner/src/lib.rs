//! The `firenet` command: it parses arguments, calls a library and renders the result.
//!
//! It is a library only so that `cargo xtask` can use the same sentences and the same JUnit writer.
//! Its Rust interface is not stable.

#![doc(hidden)]

mod arguments;
mod commands;
mod input;
mod judging;
mod options;
mod output;
mod own_folder;
mod render;
mod saving;
mod stop;

use std::process::ExitCode;

pub use render::causes::{ending, error, flaw};
pub use render::junit::{JunitCase, JunitFailure, write_junit};
pub use render::submission::hint;

pub fn main() -> ExitCode {
    arguments::parse_and_run().map_or_else(stop::Stop::report, |()| ExitCode::SUCCESS)
}
