//! The `firenet` command: it parses arguments, calls a library and renders the result.
//!
//! It is a library only so that `cargo xtask` can use the same sentences and the same JUnit writer.
//! Its Rust interface is not stable.

#![doc(hidden)]

mod answering;
mod arguments;
mod commands;
mod input;
mod interrupt;
mod judging;
mod options;
mod output;
mod own_folder;
mod render;
mod saving;
mod stop;

use std::process::ExitCode;

pub use render::causes::{ending, flaw, in_words};
pub use render::junit::{JunitCase, JunitFailure, write_junit};
pub use render::submission::hint;

pub fn main() -> ExitCode {
    match arguments::parse_and_run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(stop) => stop.report(),
    }
}
