//! The command line. Each command's own arguments are beside its code.

use std::io::Write;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, CommandFactory, Parser, Subcommand};
use clap_complete::Shell;
use firenet_parser::Format;

use crate::commands::{check, generate, judge, show, solve, validate};
use crate::stop::Outcome;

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
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub solve: solve::Arguments,
}

#[derive(Subcommand)]
pub enum Command {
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
    /// Write a test file
    #[command(
        after_help = "Example:\n  firenet gen random --size 4 --walls 30 --count 20 --seed 7"
    )]
    Gen(generate::Arguments),
    /// Try a solution on every board, and show the smallest that it gets wrong
    #[command(
        after_help = "Examples:\n  firenet judge solution.cpp\n  firenet judge --format zoj1654 -- node robots.js"
    )]
    Judge(judge::Arguments),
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

#[derive(Args)]
pub struct FormatArgument {
    /// How boards and answers are written; see `firenet formats`
    #[arg(long, value_name = "F", default_value = "firenet", ignore_case = true, value_parser = format_parser())]
    pub format: &'static Format,
}

fn format_parser() -> impl TypedValueParser<Value = &'static Format> {
    let names =
        Format::ALL.iter().map(|format| PossibleValue::new(format.name).aliases(format.aliases));
    PossibleValuesParser::new(names).try_map(|name| Format::named(&name).ok_or("unknown format"))
}

pub fn print_completions(shell: Shell) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "firenet", &mut script);
    Ok(std::io::stdout().write_all(&script)?)
}
