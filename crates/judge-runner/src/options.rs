//! The options that several commands share.

use std::num::NonZeroUsize;
use std::time::Duration;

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

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds: &f64| (0.0..=1e6).contains(seconds));
    let seconds = seconds.ok_or("expected seconds, from 0 to 1000000")?;
    // `-0` is within that range.
    Ok(Duration::from_secs_f64(seconds.abs()))
}

pub fn time_limit(text: &str) -> Result<Duration, &'static str> {
    let limit = seconds(text).ok().filter(|limit| !limit.is_zero());
    limit.ok_or("expected seconds, above 0 and up to 1000000")
}

pub fn memory_limit_parser() -> impl TypedValueParser<Value = u64> {
    clap::value_parser!(u64).range(1..=1 << 20)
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

pub fn points(text: &str) -> Result<f64, &'static str> {
    let points = text.parse().ok().filter(|points| (1.0..=1e6).contains(points));
    points.ok_or("expected a number from 1 to 1000000")
}
