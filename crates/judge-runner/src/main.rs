//! The `firenet` command: arguments, pictures and reports.

mod arguments;
mod commands;
mod input;
mod picture;
mod stop;
mod terminal;

use std::process::ExitCode;

use clap::Parser;

use arguments::{Arguments, Command};
use commands::{check, formats, generate, judge, show, solve, validate};

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let hint = arguments.solve.stray_word().map(|word| format!("if `{word}` was meant as a command, it must be one of those in `firenet --help`, and come first"));
    let outcome = match arguments.command.unwrap_or(Command::Solve(arguments.solve)) {
        Command::Solve(arguments) => solve::run(&arguments),
        Command::Show(arguments) => show::run(&arguments),
        Command::Check(arguments) => check::run(&arguments),
        Command::Validate(arguments) => validate::run(&arguments),
        Command::Gen(arguments) => generate::run(&arguments),
        Command::Judge(arguments) => judge::run(&arguments),
        Command::Formats => formats::run(),
        Command::Completions { shell } => arguments::print_completions(shell),
    };
    let status = outcome.map_or_else(stop::Stop::report, |()| ExitCode::SUCCESS);
    hint.inspect(|hint| terminal::warning(hint));
    status
}
