//! The project's automation, behind the alias `cargo xtask`.

mod bench;
mod ci;
mod fixtures;
mod fuzz;
mod judge;
mod package;
mod project;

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
    /// Hold the problem packages against problemtools' verifyproblem
    Package(package::Arguments),
    /// Run every check that CI runs
    Ci(ci::Arguments),
}

/// Each task gives whether all was well.
fn main() -> ExitCode {
    let outcome = match Task::parse() {
        Task::Judge(arguments) => judge::run(&arguments),
        Task::Fuzz(arguments) => fuzz::run(&arguments),
        Task::Bench(arguments) => bench::run(&arguments),
        Task::Package(arguments) => package::run(&arguments),
        Task::Ci(arguments) => ci::run(&arguments).map(|()| true),
    };
    match outcome {
        Ok(is_well) => ExitCode::from(u8::from(!is_well)),
        Err(error) => {
            eprintln!("error: {}", firenet_judge::printable(format!("{error:#}").as_bytes()));
            ExitCode::from(2)
        }
    }
}
