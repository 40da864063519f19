//! `firenet audit`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, anyhow};
use clap::Args;
use firenet_judge::{BuildOptions, Cancel, Error, Found, Options, Program, Signal, UserTest};
use firenet_parser::Format;

use crate::input::suggest_format;
use crate::options::{FormatArgument, cores};
use crate::render::audit::{Against, report};
use crate::render::{audit_json, message, progress};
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

/// How long the judge looks for an input that catches a program that the tests let pass.
const BUDGET: Duration = Duration::from_secs(20);

pub fn run(arguments: &Arguments) -> Outcome {
    let format = arguments.format.format;
    let audit = firenet_judge::audit(&arguments.tests, format).map_err(anyhow::Error::new)?;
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
) -> Result<Against, Error> {
    let bar = progress::bar(&path.to_string_lossy(), "compiling", 1);
    let program = Program::from_file(path, &BuildOptions::default(), cancel)?;
    let failure_on = |tests| -> Result<Option<Found>, Error> {
        let progress = &|progress| progress::show(&bar, progress);
        let options = Options {
            tests,
            budget: BUDGET,
            jobs: cores(),
            cancel,
            progress,
            ..Options::new(format)
        };
        Ok(firenet_judge::verdict_on(&program, options)?.counterexample.map(|least| least.found))
    };
    let caught = failure_on(Some(tests))?;
    let passes = caught.is_none();
    Ok(Against {
        path: path.into(),
        passes,
        failure: if passes { failure_on(None)? } else { caught },
    })
}
