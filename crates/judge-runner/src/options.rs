//! The options that several commands share.

use std::num::NonZeroUsize;

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use firenet_parser::Format;

#[derive(Args)]
pub struct FormatArgument {
    /// How boards and answers are written; see `firenet formats`
    #[arg(long, value_name = "F", default_value = "firenet", ignore_case = true, value_parser = problem_parser().map(|problem| problem.format))]
    pub format: &'static Format,
}

/// A format, with the name or alias that was typed for it.
#[derive(Clone)]
pub struct Problem {
    pub name: String,
    pub format: &'static Format,
}

pub fn problem_parser() -> impl TypedValueParser<Value = Problem> {
    let names =
        Format::ALL.iter().map(|format| PossibleValue::new(format.name).aliases(format.aliases));
    let problem = |name: String| {
        Format::named(&name).map(|format| Problem { name, format }).ok_or("unknown format")
    };
    PossibleValuesParser::new(names).try_map(problem)
}

/// What `--threads` and `--jobs` default to.
pub fn cores() -> NonZeroUsize {
    std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

/// Parses `--threads` and `--jobs`.
pub fn thread_count(text: &str) -> Result<NonZeroUsize, &'static str> {
    let count = text.parse().ok().filter(|count: &NonZeroUsize| count.get() <= 1024);
    count.ok_or("expected a whole number from 1 to 1024")
}
