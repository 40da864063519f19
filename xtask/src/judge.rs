//! `cargo xtask judge`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use firenet_judge::{
    Allowance, Allowed, BuildOptions, Ending, Error, Execution, Failure, JunitCase, Program,
    Refusal, Test, printable,
};
use firenet_parser::Format;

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
    #[arg(long, value_name = "F", default_value = "firenet", requires = "submission", value_parser = format)]
    format: &'static Format,
}

/// For our own binary: the time and the MiB.
const OWN_LIMITS: (Duration, u64) = (Duration::from_secs(5), 1024);

/// The most rows and columns of a board that are drawn.
const DRAWN_SIDE: usize = 100;

/// A verdict's short name, and what went wrong.
type Rejection = (&'static str, String);

pub fn run(arguments: &Arguments) -> Result<bool> {
    let mut fixtures =
        fixtures::load(arguments.fixtures.as_ref().unwrap_or(&project::root().join("fixtures")))?;
    fixtures
        .retain(|fixture| fixture.name.contains(arguments.filter.as_deref().unwrap_or_default()));
    if arguments.submission.is_some() {
        fixtures.retain(|fixture| fixture.format == arguments.format && fixture.is_valid());
    }
    ensure!(!fixtures.is_empty(), "no fixture was found to run");
    let signal = firenet_judge::Signal::catch()?;
    let cancel = || signal.caught().is_some();
    let subject = match &arguments.submission {
        None => Subject::Own(project::quickly_built_binary()?),
        Some(path) => match Program::from_file(path, &BuildOptions::default(), &cancel) {
            Err(Error::Compile(Refusal { words, .. })) => {
                println!("CE   {}\n{}", path.display(), printable(&words));
                return Ok(false);
            }
            program => Subject::Submission(Box::new(program?)),
        },
    };
    let mut cases = Vec::new();
    for fixture in &fixtures {
        let run = subject.run(fixture, &cancel)?;
        let (time, memory) = (run.wall, run.memory);
        let rejection = examine(fixture, run, matches!(subject, Subject::Own(_)));
        let verdict = rejection.as_ref().map_or("AC", |rejection| rejection.0);
        // A program that is both small and quick is over before it can be measured.
        let memory =
            if memory == 0 { "-".to_owned() } else { format!("{:.1}", project::mib(memory)) };
        println!(
            "{verdict:4} {:48} {:7.1} ms {memory:>6} MiB",
            fixture.name,
            time.as_secs_f64() * 1e3
        );
        rejection
            .iter()
            .flat_map(|rejection| rejection.1.lines())
            .for_each(|line| println!("     {line}"));
        let failure = rejection.map(|(verdict, explanation)| (verdict.to_owned(), explanation));
        cases.push(JunitCase { name: fixture.name.clone(), time, failure });
    }
    let failed = cases.iter().filter(|case| case.failure.is_some()).count();
    println!("{} passed, {failed} failed", cases.len() - failed);
    if let Some(path) = &arguments.junit {
        std::fs::File::create(path)
            .and_then(|file| firenet_judge::write_junit(file, "fixtures", &cases))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(failed == 0)
}

enum Subject {
    Own(PathBuf),
    Submission(Box<Program>),
}

impl Subject {
    fn run(
        &self,
        fixture: &Fixture,
        cancel: firenet_judge::Cancel<'_>,
    ) -> Result<Execution, Error> {
        match self {
            Self::Own(binary) => {
                let arguments = [
                    format!("--format={}", fixture.format.name).into(),
                    fixture.path.clone().into(),
                ];
                Program::from_command(binary.as_os_str(), &arguments, &BuildOptions::default())?
                    .execute(b"", Allowance::new(OWN_LIMITS.0, OWN_LIMITS.1), cancel)
            }
            Self::Submission(program) => {
                let Allowed { time, memory, .. } =
                    program.allowed(fixture.format, fixture.format.name);
                program.execute(&fixture.input, Allowance::new(time, memory), cancel)
            }
        }
    }
}

fn examine(fixture: &Fixture, mut run: Execution, checks_messages: bool) -> Option<Rejection> {
    if fixture.answers.is_none() && fixture.error.is_none() {
        return Some(("FAIL", "it has no expectation: add a .ans or a .err file".to_owned()));
    }
    let said = printable(&run.stderr);
    match (&fixture.error, run.ending) {
        (Some(_), Ending::Exited(0)) => {
            return Some(("FAIL", "it should have been refused".to_owned()));
        }
        (Some(_), Ending::Exited(1)) => run.ending = Ending::Exited(0),
        _ => {}
    }
    let expected = fixture.answers.clone().unwrap_or_default();
    let test =
        Test { format: fixture.format, boards: fixture.boards(), input: Vec::new(), expected };
    if let Some(failure) = test.failure(run) {
        return Some((failure.verdict.code(), explain(&test, &failure)));
    }
    let [error, warnings] = [&fixture.error, &fixture.warnings]
        .map(|file| String::from_utf8_lossy(file.as_deref().unwrap_or_default()));
    if !checks_messages {
        None
    } else if let Some(missing) =
        error.lines().chain(warnings.lines()).find(|&line| !said.contains(line))
    {
        Some(("FAIL", format!("standard error lacks `{}`:\n{said}", printable(missing.as_bytes()))))
    } else {
        let given = said.lines().filter(|line| line.starts_with("warning:")).count();
        (given != warnings.lines().count())
            .then(|| ("FAIL", format!("there are warnings that no .warn file lists:\n{said}")))
    }
}

fn explain(test: &Test, failure: &Failure) -> String {
    let Some(mismatch) = &failure.mismatch else {
        let stderr = &failure.execution.stderr;
        return format!(
            "{}\n{}",
            failure.execution.ending,
            printable(&stderr[stderr.len().saturating_sub(1000)..])
        );
    };
    let mut text = format!("board {} of {}:\n", mismatch.board + 1, test.boards.len());
    match test.boards.get(mismatch.board) {
        Some(board) if board.rows().max(board.cols()) <= DRAWN_SIDE => {
            text.extend(board.to_string().lines().map(|row| format!("  {row}\n")))
        }
        Some(board) => {
            text += &format!("  ({} × {}, too large to draw)\n", board.rows(), board.cols())
        }
        None => {}
    }
    let [expected, actual] = [&mismatch.expected, &mismatch.actual]
        .map(|words| printable(&words[..words.len().min(200)]));
    text + &format!(
        "expected: {expected}\nactual:   {actual}\n{}",
        mismatch.reason.as_deref().unwrap_or_default()
    )
}

fn format(name: &str) -> Result<&'static Format> {
    let Some(format) = Format::named(name) else { bail!("see `firenet formats`") };
    Ok(format)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn refusals_and_warnings_must_be_the_expected_ones() {
        let verdict = |error: Option<&str>, warnings: Option<&str>, status, stderr: &str| {
            let (name, path, input, stdout) = Default::default();
            let (error, warnings, answers) =
                (error.map(Vec::from), warnings.map(Vec::from), Some(Vec::new()));
            let fixture =
                Fixture { name, path, format: Format::FIRENET, input, answers, error, warnings };
            let run = Execution {
                ending: Ending::Exited(status),
                stdout,
                stderr: stderr.into(),
                ..Execution::default()
            };
            examine(&fixture, run, true).map_or("AC", |rejection| rejection.0)
        };
        assert_eq!(verdict(Some("too long\n"), None, 1, "error: too long"), "AC");
        assert_eq!(verdict(Some("too long\n"), None, 1, "error: too short"), "FAIL");
        assert_eq!(verdict(Some("too long\n"), None, 0, "error: too long"), "FAIL");
        assert_eq!(verdict(Some("too long\n"), None, 101, "error: too long"), "RE");
        assert_eq!(verdict(None, Some("title\n"), 0, "warning: title"), "AC");
        assert_eq!(verdict(None, Some("title\n"), 0, ""), "FAIL");
        assert_eq!(verdict(None, None, 0, "warning: title"), "FAIL");
    }
}
