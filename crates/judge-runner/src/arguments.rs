//! The command line. Each command's own arguments are beside its code.

use std::ffi::OsString;
use std::io::Write;
use std::path::Path;

use clap::{Args, CommandFactory, Parser, Subcommand};
use clap_complete::Shell;
use firenet_classroom::scoring::Rule;

use crate::assignment::Assignment;
use crate::commands::{
    audit, check, compare, formats, generate, grade, init, judge, package, show, solve, validate,
};
use crate::render::text::one_line;
use crate::stop::Stop;

/// Solves Fire Net, proves its answers, and judges other people's solutions.
///
/// With no command, it does what `firenet solve` does.
#[derive(Parser)]
#[group(skip)]
#[command(version, args_conflicts_with_subcommands = true)]
#[command(after_help = "Examples:
  firenet < city.in
  firenet judge solution.cpp

Exit status: 0 if all is well, 1 if the thing examined is wrong, 2 if the job could not be done.")]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    solve: solve::Arguments,
}

// Only the chosen command's arguments are built, which a short solve would otherwise wait for.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Print how many blockhouses fit on each board
    #[command(after_help = "Example:\n  firenet solve --format uva12668 rooks.in")]
    Solve(solve::Arguments),
    /// Draw each board with a largest placement
    #[command(after_help = "Example:\n  firenet show city.in --board 1 --proof --svg city.svg")]
    Show(show::Arguments),
    /// Say whether placements, drawn with O, are legal and the largest
    #[command(after_help = "Example:\n  printf '2\\nO.\\n.O\\n0\\n' | firenet check")]
    Check(check::Arguments),
    /// Hold test files to the letter of the statement
    #[command(after_help = "Example:\n  firenet validate tests/*.in")]
    Validate(validate::Arguments),
    /// Write a test file, or a suite of them
    #[command(
        after_help = "Example:\n  firenet gen random --size 4 --walls 30 --count 20 --seed 7"
    )]
    Gen(generate::Arguments),
    /// Try a solution on every board, and show the smallest that it gets wrong
    #[command(
        after_help = "Examples:\n  firenet judge solution.cpp\n  firenet judge --format zoj1654 -- node robots.js"
    )]
    Judge(judge::Arguments),
    /// Say how strong a folder of tests is
    #[command(after_help = "Example:\n  firenet audit tests --against greedy.cpp")]
    Audit(audit::Arguments),
    /// Check one output against the proved answers
    #[command(after_help = "Example:\n  ./solution < city.in | firenet compare city.in")]
    Compare(compare::Arguments),
    /// Write a problem package for Kattis or DOMjudge
    #[command(after_help = "Example:\n  firenet package rooks --format uva12668")]
    Package(package::Arguments),
    /// Write a handout for a class: the statement, the sample, starters and firenet.toml
    #[command(
        after_help = "Example:\n  firenet init handout --language c --language python --points 20"
    )]
    Init(init::Arguments),
    /// Judge a class's submissions, and write grades and feedback
    #[command(after_help = "Examples:
  firenet grade class --out grades
  firenet grade submissions.zip --out grades --starter handout --gradebook export.csv")]
    Grade(grade::Arguments),
    /// List the formats of the judges that set this problem
    #[command(after_help = "Example:\n  firenet formats")]
    Formats,
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  source <(firenet completions bash)")]
    Completions {
        /// The shell
        shell: Shell,
    },
}

pub fn parse_and_run(words: &[OsString]) -> Result<(), Stop> {
    let Arguments { command, solve } = match Arguments::try_parse_from(words) {
        Ok(arguments) => arguments,
        Err(error) => return print_usage(error, words),
    };
    match command.unwrap_or(Command::Solve(solve)) {
        Command::Solve(arguments) => solve::run(&arguments),
        Command::Show(arguments) => show::run(&arguments),
        Command::Check(arguments) => check::run(&arguments),
        Command::Validate(arguments) => validate::run(&arguments),
        Command::Gen(arguments) => generate::run(&arguments),
        Command::Judge(arguments) => run_judge(&arguments, words),
        Command::Audit(arguments) => audit::run(&arguments),
        Command::Compare(arguments) => compare::run(&arguments),
        Command::Package(arguments) => package::run(&arguments),
        Command::Init(init::Arguments { folder, update: true, .. }) => {
            init::update(&folder, assignment_in(&folder)?)
        }
        Command::Init(arguments) => init::run(&arguments),
        Command::Grade(arguments) => run_grade(&arguments, words),
        Command::Formats => formats::run(),
        Command::Completions { shell } => print_completions(shell),
    }
}

fn run_judge(typed: &judge::Arguments, words: &[OsString]) -> Result<(), Stop> {
    let Some(assignment) = assignment_in(Path::new(""))? else { return judge::run(typed, None) };
    // The folder may be a stranger's, so only the user can lift the confinement, or say where to write.
    let assignment = assignment.without(&["no-isolate", "save", "junit"]);
    judge::run(&assignment.arguments(after_the_command(words))?, Some(assignment.rule))
}

fn run_grade(typed: &grade::Arguments, words: &[OsString]) -> Result<(), Stop> {
    match typed.starter.as_deref().map(assignment_in).transpose()?.flatten() {
        Some(found) => grade::run(&found.arguments(after_the_command(words))?, found.rule),
        None => grade::run(typed, Rule::USUAL),
    }
}

fn assignment_in(folder: &Path) -> Result<Option<Assignment>, Stop> {
    let commands = [judge::Arguments::augment_args, grade::Arguments::augment_args];
    let commands = commands.map(|add_options| add_options(clap::Command::new("")));
    let known = Vec::from_iter(commands.iter().flat_map(|it| it.get_arguments().cloned()));
    Assignment::in_folder(folder, &known)
}

fn after_the_command(words: &[OsString]) -> Vec<OsString> {
    words[2..].to_vec()
}

/// Prints the help, the version or a usage error.
fn print_usage(error: clap::Error, words: &[OsString]) -> Result<(), Stop> {
    // The text quotes the arguments, and those could act on a terminal. So it is made again from
    // arguments in which such characters are escaped.
    let safe = words.iter().map(|word| one_line(&word.to_string_lossy()));
    let error = Arguments::try_parse_from(safe).err().unwrap_or(error);
    let printed = error.print().and_then(|()| std::io::stdout().flush());
    if error.use_stderr() { Err(Stop::NOT_DONE) } else { Ok(printed?) }
}

fn print_completions(shell: Shell) -> Result<(), Stop> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "firenet", &mut script);
    Ok(std::io::stdout().write_all(&script)?)
}
