//! The `firenet` command: it parses arguments, calls a library and renders the result.
//!
//! It is a library only so that `cargo xtask` can use the same sentences and the same JUnit writer, and
//! so that `grade` can be fuzzed. Its Rust interface is not stable.

#![doc(hidden)]

mod answering;
mod arguments;
mod assignment;
mod class;
mod commands;
mod file_kinds;
mod input;
mod judging;
mod limits;
mod options;
mod output;
mod own_folder;
mod render;
mod report;
mod saving;
mod stages;
mod stop;
mod stored_settings;
mod whole_work;
pub mod world;
mod writer;
mod zipping;

use std::ffi::OsString;
use std::path::Path;

use output::Output;
use render::junit;
use stop::Stop;

pub use limits::stated_limits;
pub use render::causes::{ending, flaw};
pub use render::junit::{JunitCase, JunitFailure};
pub use render::submission::hint;
pub use report::{NotJudged, Outcome, Report, Tested};
pub use stages::Settings;

/// Writes a JUnit report with one suite. It replaces no file but an earlier report.
pub fn write_junit(path: &Path, suite: &str, cases: &[JunitCase]) -> anyhow::Result<()> {
    let output = Output::report(path, junit::JUNIT, &[]);
    match output
        .and_then(|output| writer::write_one(&output, |out| junit::write_junit(out, suite, cases)))
    {
        Err(Stop::Failed(error)) => Err(error),
        _ => Ok(()),
    }
}

/// Gives the exit status. The first of the `words` is the program's name.
pub fn run(words: &[OsString]) -> u8 {
    match arguments::parse_and_run(words) {
        Ok(()) => 0,
        Err(stop) => stop.report(),
    }
}
