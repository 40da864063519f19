//! The `firenet` command: it parses arguments, calls a library and renders the result.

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

fn main() -> ExitCode {
    arguments::parse_and_run().map_or_else(stop::Stop::report, |()| ExitCode::SUCCESS)
}
