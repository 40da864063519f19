//! `firenet audit`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, anyhow, bail};
use clap::Args;
use firenet_judge::{
    Build, BuildOptions, Cancel, Found, Options, Signal, Submission, UserTest, Verdict,
};
use firenet_parser::Format;

use crate::input::suggest_format;
use crate::options::{FormatArgument, cores};
use crate::render::audit::{Against, report};
use crate::render::{audit_json, causes, message, progress};
use crate::stop::{Outcome, Stop, print_finding};

#[derive(Args)]
pub struct Arguments {
    /// A folder of tests, or one input file
    tests: PathBuf,
    #[command(flatten)]
    format: FormatArgument,
    /// A wrong program of your own, which the tests must reject; may be repeated
    #[arg(long, value_name = "SUBMISSION")]
    against: Vec<PathBuf>,
    /// Print a line of JSON
    #[arg(long)]
    json: bool,
}

/// The own time of a program in which the judge looks for an input that catches it, if the tests do not.
const BUDGET: Duration = Duration::from_secs(20);

pub fn run(arguments: &Arguments) -> Outcome {
    let format = arguments.format.format;
    let audit = firenet_judge::audit(&arguments.tests, format)?;
    if let ([], [(path, _), ..]) = (&audit.tests[..], &audit.invalid[..]) {
        let input = std::fs::read(path).unwrap_or_default();
        suggest_format(&input, true, false, format).inspect(|hint| message::warning(hint));
    }
    let programs = try_programs(&arguments.against, &audit.tests, format)?;
    let findings = audit.findings() + programs.iter().filter(|program| program.passes).count();
    let render = if arguments.json { audit_json::line } else { report };
    print_finding(&render(&audit, &programs, format, findings))?;
    if findings > 0 { Err(Stop::WRONG) } else { Ok(()) }
}

fn try_programs(
    paths: &[PathBuf],
    tests: &[UserTest],
    format: &'static Format,
) -> Outcome<Vec<Against>> {
    if paths.is_empty() {
        return Ok(Vec::new());
    }
    let signal = Signal::catch().context("cannot catch Ctrl-C")?;
    let against = |path: &PathBuf| {
        let tried = try_program(path, tests, format, &|| signal.caught().is_some());
        if let Some(number) = signal.caught() {
            return Err(Stop::Status(128 + number));
        }
        Ok(tried.map_err(|error| anyhow!("cannot try {}: {error}", path.display()))?)
    };
    paths.iter().map(against).collect()
}

fn try_program(
    path: &Path,
    tests: &[UserTest],
    format: &'static Format,
    cancel: Cancel<'_>,
) -> anyhow::Result<Against> {
    const NOT_COMPILED: &str = "the submission does not compile";
    let in_words = |error| anyhow!(causes::error(&error));
    let bar = progress::bar(&path.to_string_lossy(), "compiling", 1);
    let submission = Submission::Path(path.into());
    let built = firenet_judge::build(&submission, &BuildOptions::default(), cancel);
    let Build::Ready(program) = built.map_err(in_words)? else { bail!(NOT_COMPILED) };
    let failure_on = |tests| -> anyhow::Result<Option<Found>> {
        let progress = &|progress| progress::show(&bar, progress);
        let options = Options {
            tests,
            budget: BUDGET,
            jobs: cores(),
            cancel,
            progress,
            ..Options::new(format)
        };
        let report = firenet_judge::verdict_on(&program, options).map_err(in_words)?;
        if report.verdict() == Verdict::CompileError {
            bail!(NOT_COMPILED);
        }
        Ok(report.found().cloned())
    };
    let caught = failure_on(Some(tests))?;
    let passes = caught.is_none();
    Ok(Against {
        path: path.into(),
        passes,
        failure: if passes { failure_on(None)? } else { caught },
    })
}
