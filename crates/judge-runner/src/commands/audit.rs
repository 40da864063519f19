//! `firenet audit`.

use std::path::{Path, PathBuf};

use anyhow::{anyhow, bail};
use clap::Args;
use firenet_judge::options::Options;
use firenet_parser::Format;
use firenet_problem::user_tests::UserTest;
use firenet_sandbox::interrupt::Interrupt;
use firenet_toolchains::building::{Submission, build};
use firenet_toolchains::options::BuildOptions;
use firenet_toolchains::program::Build;

use crate::input::suggest_format_for;
use crate::options::{FormatArgument, cores};
use crate::render::audit::{AuditReport, WrongProgram};
use crate::render::{audit_json, message, progress};
use crate::stages::{Settings, verdict_on};
use crate::stop::{Stop, print_result};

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

pub fn run(arguments: &Arguments) -> Result<(), Stop> {
    let format = arguments.format.format;
    let audit = firenet_problem::audit::audit(&arguments.tests, format)?;
    if audit.tests.is_empty()
        && let Some(first) = audit.invalid.first()
        && let Some(suggestion) = suggest_format_for(&first.path, format)
    {
        message::warning(&suggestion);
    }
    let programs = try_programs(&arguments.against, &audit.tests, format)?;
    let report = AuditReport { audit, programs, format };
    print_result(&if arguments.json { audit_json::line(&report) } else { report.text() })?;
    if report.things_to_mend() > 0 { Err(Stop::WRONG) } else { Ok(()) }
}

fn try_programs(
    paths: &[PathBuf],
    tests: &[UserTest],
    format: &'static Format,
) -> Result<Vec<WrongProgram>, Stop> {
    if paths.is_empty() {
        return Ok(Vec::new());
    }
    let interrupt = Interrupt::catch()?;
    let cancel = &|| interrupt.has_come();
    let options = Options { jobs: cores(), cancel, ..Options::new(format) };
    let mut programs = Vec::new();
    for path in paths {
        let tried = try_program(path, tests, options);
        interrupt.check()?;
        programs.push(tried.map_err(|error| anyhow!("cannot try {}: {error}", path.display()))?);
    }
    Ok(programs)
}

/// Tries the user's tests, and if the program passes them, the judge's own boards.
fn try_program(
    path: &Path,
    tests: &[UserTest],
    options: Options<'_>,
) -> anyhow::Result<WrongProgram> {
    let bar = progress::Bar::new(&path.to_string_lossy(), "compiling", 1);
    let options = Options { progress: &|progress| bar.show(progress), ..options };
    let usual = BuildOptions::default();
    let built = build(&Submission::Path(path.into()), &usual, options.cancel)?;
    let Build::Ready(program) = built else { bail!("the submission does not compile") };
    let first_failure = |tests| {
        let report = verdict_on(&program, Settings::new(Options { tests, ..options }, &usual));
        report.map(|report| report.failed_test().cloned())
    };
    let mut failed = first_failure(Some(tests))?;
    if failed.is_none() {
        failed = first_failure(None)?;
    }
    Ok(WrongProgram { path: path.into(), failed })
}
