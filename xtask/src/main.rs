//! The project's automation, behind the alias `cargo xtask`.

mod bench;
mod ci;
mod fixtures;
mod fuzz;
mod judge;
mod package;
mod plain_commands;
mod playground;
mod project;
mod wine;

use std::process::ExitCode;

use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about)]
enum Task {
    /// Hold the binary, or any submission, against the fixtures
    Judge(judge::Arguments),
    /// Run a fuzzing campaign, and save each finding as a regression test
    Fuzz(fuzz::Arguments),
    /// Time the release binary and its peers, in turn
    Bench(bench::Arguments),
    /// Hold the problem packages against problemtools and BAPCtools
    Package(package::Arguments),
    /// Build the playground, a page for a browser, and serve it on localhost
    Playground(playground::Arguments),
    /// Build for Windows, and run the tests of executions and of the commands under Wine
    Wine,
    /// Run CI's checks
    Ci(ci::Arguments),
}

/// The exit status when a task could not do its job. It is 1 when a task's checks failed.
const ERROR_STATUS: u8 = 2;

fn main() -> ExitCode {
    let has_passed = match Task::parse() {
        Task::Judge(arguments) => judge::run(&arguments),
        Task::Fuzz(arguments) => fuzz::run(&arguments),
        Task::Bench(arguments) => bench::run(&arguments).map(|()| true),
        Task::Package(arguments) => package::run(&arguments),
        Task::Playground(arguments) => playground::run(&arguments).map(|()| true),
        Task::Wine => wine::run().map(|()| true),
        Task::Ci(arguments) => ci::run(&arguments).map(|()| true),
    };
    match has_passed {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            let message = format!("{error:#}");
            eprintln!("error: {}", firenet_text::printable::printable(message.as_bytes()));
            ExitCode::from(ERROR_STATUS)
        }
    }
}
