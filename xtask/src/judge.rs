//! `cargo xtask judge`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use firenet::{JunitCase, JunitFailure};
use firenet_judge::{
    Build, BuildOptions, Cancel, Ending, Error, Execution, Failure, Limits, Program, Refusal,
    Submission, Test, Tried, printable,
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

/// For our own binary.
const OWN_LIMITS: Limits = Limits::new(Duration::from_secs(5), 1024);

/// The most rows and columns of a board that are drawn.
const DRAWN_SIDE: usize = 100;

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
        Some(path) => {
            let submission = Submission::Path(path.clone());
            let built = firenet_judge::build(&submission, &BuildOptions::default(), &cancel);
            match built.map_err(project::in_words)? {
                Build::Ready(program) => Subject::Submission(program),
                Build::Refused(refusal) => {
                    println!("CE   {}\n{}", path.display(), refusal_in_words(&refusal));
                    return Ok(false);
                }
            }
        }
    };
    let mut cases: Vec<JunitCase> = Vec::new();
    for fixture in &fixtures {
        let run = subject.run(fixture, &cancel).map_err(project::in_words)?;
        let Execution { wall: time, memory, .. } = run;
        let has_passed_a_file = cases.iter().any(|case| case.failure.is_none());
        let failure =
            subject.examine(fixture, run, has_passed_a_file).map_err(project::in_words)?;
        let verdict = failure.as_ref().map_or("AC", |failure| failure.kind);
        // A program that is both small and quick is over before it can be measured.
        let memory =
            if memory == 0 { "-".to_owned() } else { format!("{:.1}", project::mib(memory)) };
        println!(
            "{verdict:4} {:48} {:7.1} ms {memory:>6} MiB",
            fixture.name,
            time.as_secs_f64() * 1e3
        );
        for line in failure.iter().flat_map(|failure| failure.explanation.lines()) {
            println!("     {line}");
        }
        cases.push(JunitCase { name: fixture.name.clone(), time, failure });
    }
    let failed = cases.iter().filter(|case| case.failure.is_some()).count();
    println!("{} passed, {failed} failed", cases.len() - failed);
    if let Some(path) = &arguments.junit {
        std::fs::File::create(path)
            .and_then(|file| firenet::write_junit(file, "fixtures", &cases))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(failed == 0)
}

enum Subject {
    Own(PathBuf),
    Submission(Box<Program>),
}

impl Subject {
    fn run(&self, fixture: &Fixture, cancel: Cancel<'_>) -> Result<Execution, Error> {
        match self {
            Self::Own(binary) => {
                let arguments = [
                    format!("--format={}", fixture.format.name).into(),
                    fixture.path.clone().into(),
                ];
                Program::from_command(binary.as_os_str(), &arguments, &BuildOptions::default())?
                    .execute(b"", OWN_LIMITS, cancel)
            }
            Self::Submission(program) => {
                let (limits, _) = program.limits(fixture.format, fixture.format.name);
                program.execute(&fixture.input, limits, cancel)
            }
        }
    }

    fn examine(
        &self,
        fixture: &Fixture,
        run: Execution,
        has_passed_a_file: bool,
    ) -> Result<Option<JunitFailure>, Error> {
        let Self::Submission(program) = self else { return Ok(examine(fixture, run, true)) };
        if run.has_died()
            && let Some(refusal) = program.late_refusal(&run, has_passed_a_file)?
        {
            return Ok(failure("CE", refusal_in_words(&refusal)));
        }
        Ok(examine(fixture, run, false))
    }
}

fn refusal_in_words(refusal: &Refusal) -> String {
    let hints = refusal.hints.iter().map(|hint| firenet::hint(hint) + "\n");
    printable(&refusal.words) + &String::from_iter(hints)
}

fn failure(kind: &'static str, explanation: impl Into<String>) -> Option<JunitFailure> {
    Some(JunitFailure { kind, explanation: explanation.into() })
}

fn examine(fixture: &Fixture, mut run: Execution, checks_messages: bool) -> Option<JunitFailure> {
    if fixture.answers.is_none() && fixture.error.is_none() {
        return failure("FAIL", "it has no expectation: add a .ans or a .err file");
    }
    let said = printable(&run.stderr);
    match (&fixture.error, run.ending) {
        (Some(_), Ending::Exited(0)) => return failure("FAIL", "it should have been refused"),
        (Some(_), Ending::Exited(1)) => run.ending = Ending::Exited(0),
        _ => {}
    }
    let expected = fixture.answers.clone().unwrap_or_default();
    let test =
        Test { format: fixture.format, boards: fixture.boards(), input: Vec::new(), expected };
    if let Tried::Failed(failed) = test.judge(run) {
        return failure(failed.verdict.code(), explain(&test, &failed));
    }
    if checks_messages { examine_messages(fixture, &said) } else { None }
}

fn examine_messages(fixture: &Fixture, said: &str) -> Option<JunitFailure> {
    let error = String::from_utf8_lossy(fixture.error.as_deref().unwrap_or_default());
    let warnings = String::from_utf8_lossy(fixture.warnings.as_deref().unwrap_or_default());
    let warnings_given = said.lines().filter(|line| line.starts_with("warning:")).count();
    if let Some(missing) = error.lines().chain(warnings.lines()).find(|&it| !said.contains(it)) {
        failure(
            "FAIL",
            format!("standard error lacks `{}`:\n{said}", printable(missing.as_bytes())),
        )
    } else if warnings_given != warnings.lines().count() {
        failure("FAIL", format!("there are warnings that no .warn file lists:\n{said}"))
    } else {
        None
    }
}

fn explain(test: &Test, failure: &Failure) -> String {
    let Some(mismatch) = &failure.mismatch else {
        let stderr = &failure.execution.stderr;
        return format!(
            "{}\n{}",
            firenet::ending(failure.execution.ending),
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
        mismatch.flaw.as_ref().map(firenet::flaw).unwrap_or_default()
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
            examine(&fixture, run, true).map_or("AC", |failure| failure.kind)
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
