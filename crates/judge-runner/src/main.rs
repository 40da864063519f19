//! The `firenet` command: it parses arguments, calls a library and renders the result.

mod arguments;
mod commands;
mod input;
mod options;
mod output;
mod render;
mod stop;

use std::process::ExitCode;

fn main() -> ExitCode {
    arguments::parse_and_run().map_or_else(stop::Stop::report, |()| ExitCode::SUCCESS)
}
