//! `cargo xtask judge`: executes our own binary, or a submission, on each fixture.

mod expectations;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::Args;
use firenet::{JunitCase, JunitFailure};
use firenet_parser::Format;
use firenet_program::execution::{Cancel, Execution, Limits, Request};
use firenet_sandbox::interrupt::Interrupt;
use firenet_text::printable::printable;
use firenet_toolchains::building::Submission;
use firenet_toolchains::error::ToolchainError;
use firenet_toolchains::options::BuildOptions;
use firenet_toolchains::program::{Build, Program};
use firenet_toolchains::remarks::Refusal;

use crate::fixtures::{self, Fixture};
use crate::project;

#[derive(Args)]
pub struct Arguments {
    /// Only the fixtures whose names contain this
    filter: Option<String>,
    /// The folder of fixtures [default: the project's]
    #[arg(long, value_name = "DIR")]
    fixtures: Option<PathBuf>,
    /// Also write a JUnit XML report to this file
    #[arg(long, value_name = "OUT")]
    junit: Option<PathBuf>,
    /// Judge this source or executable instead, on the fixtures that its statement allows
    #[arg(long, value_name = "FILE")]
    submission: Option<PathBuf>,
    /// The submission's format
    #[arg(long, value_name = "F", default_value = "firenet", requires = "submission", value_parser = parse_format)]
    format: &'static Format,
}

fn parse_format(name: &str) -> Result<&'static Format> {
    Format::named(name).context("see `firenet formats`")
}

/// Our own binary is unoptimised here, so its limits are generous: 5 s and 1024 MiB.
const OWN_LIMITS: Limits = Limits::new(Duration::from_secs(5), 1024);

/// Gives whether every fixture was passed.
pub fn run(arguments: &Arguments) -> Result<bool> {
    let fixtures = chosen_fixtures(arguments)?;
    let interrupt = Interrupt::catch()?;
    let cancel = || interrupt.has_come();

    let subject = match &arguments.submission {
        None => Subject::OwnBinary(project::quickly_built_binary()?),
        Some(path) => {
            let submission = Submission::Path(path.clone());
            let built =
                firenet_toolchains::building::build(&submission, &BuildOptions::default(), &cancel);
            match built? {
                Build::Ready(program) => Subject::Submission(program),
                Build::Refused(refusal) => {
                    println!("CE   {}\n{}", path.display(), refusal_in_words(&refusal));
                    return Ok(false);
                }
            }
        }
    };

    let cases = try_fixtures(&subject, &fixtures, &cancel)?;
    let failed = cases.iter().filter(|case| case.failure.is_some()).count();
    println!("{} passed, {failed} failed", cases.len() - failed);
    if let Some(path) = &arguments.junit {
        firenet::write_junit(path, "fixtures", &cases)?;
    }
    Ok(failed == 0)
}

fn chosen_fixtures(arguments: &Arguments) -> Result<Vec<Fixture>> {
    let default_folder = project::root().join("fixtures");
    let mut fixtures = fixtures::load(arguments.fixtures.as_ref().unwrap_or(&default_folder))?;
    if let Some(filter) = &arguments.filter {
        fixtures.retain(|fixture| fixture.name.contains(filter));
    }
    if arguments.submission.is_some() {
        fixtures.retain(|fixture| fixture.format == arguments.format && fixture.is_valid());
    }
    ensure!(!fixtures.is_empty(), "no fixture was found to run");
    Ok(fixtures)
}

/// Prints each result as soon as it is known.
fn try_fixtures(
    subject: &Subject,
    fixtures: &[Fixture],
    cancel: Cancel<'_>,
) -> Result<Vec<JunitCase>, ToolchainError> {
    let mut cases: Vec<JunitCase> = Vec::new();
    for fixture in fixtures {
        let execution = subject.execute(fixture, cancel)?;
        let time = execution.wall;
        let memory = execution.memory;
        let has_passed_a_file = cases.iter().any(|case| case.failure.is_none());
        let failure = subject.find_failure(fixture, execution, has_passed_a_file, cancel)?;
        let case = JunitCase { name: fixture.name.clone(), time, failure };
        print_case(&case, memory);
        cases.push(case);
    }
    Ok(cases)
}

fn print_case(case: &JunitCase, memory: u64) {
    let verdict = case.failure.as_ref().map_or("AC", |failure| &failure.kind);
    let milliseconds = project::milliseconds(case.time);
    // A program that is both small and quick is over before its memory can be measured.
    let mib = if memory == 0 { "-".to_owned() } else { format!("{:.1}", project::mib(memory)) };
    println!("{verdict:4} {:48} {milliseconds:7.1} ms {mib:>6} MiB", case.name);
    if let Some(failure) = &case.failure {
        for line in failure.explanation.lines() {
            println!("     {line}");
        }
    }
}

/// The program that is being judged.
enum Subject {
    OwnBinary(PathBuf),
    Submission(Box<Program>),
}

impl Subject {
    fn execute(&self, fixture: &Fixture, cancel: Cancel<'_>) -> Result<Execution, ToolchainError> {
        match self {
            Self::OwnBinary(binary) => {
                let format_flag = format!("--format={}", fixture.format.name);
                let arguments = [format_flag.into(), fixture.path.clone().into()];
                let options = BuildOptions::default();
                let program = Program::from_command(binary.as_os_str(), &arguments, &options)?;
                program.execute(Request { cancel, ..Request::new(b"", OWN_LIMITS) })
            }
            Self::Submission(program) => program.execute(request_for(program, fixture, cancel)),
        }
    }

    /// Only our own binary has to give a fixture's error message and warnings.
    fn find_failure(
        &self,
        fixture: &Fixture,
        execution: Execution,
        has_passed_a_file: bool,
        cancel: Cancel<'_>,
    ) -> Result<Option<JunitFailure>, ToolchainError> {
        match self {
            Self::OwnBinary(_) => Ok(expectations::check_all(fixture, execution).err()),
            Self::Submission(program) => {
                let checked = expectations::check_status_and_answers(fixture, execution.clone());
                if checked.is_err() {
                    let request = request_for(program, fixture, cancel);
                    program.rule_out_the_machine(request, &execution, has_passed_a_file)?;
                }
                Ok(checked.err())
            }
        }
    }
}

fn request_for<'a>(program: &Program, fixture: &'a Fixture, cancel: Cancel<'a>) -> Request<'a> {
    let stated = firenet::stated_limits(program, fixture.format, fixture.format.name);
    Request { cancel, ..Request::new(&fixture.input, Limits::new(stated.time, stated.memory_mib)) }
}

fn refusal_in_words(refusal: &Refusal) -> String {
    let mut text = printable(&refusal.compiler_output);
    for hint in &refusal.hints {
        text += &firenet::hint(hint);
        text.push('\n');
    }
    text
}
