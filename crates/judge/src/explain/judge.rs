//! From a submission to all that can be said of it.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use super::counterexample::examine;
use super::diagnosis::diagnose;
use super::hazards::find_hazard;
use super::report::{Examined, Report, SAVED_INPUT};
use super::score::{Score, score};
use crate::Error;
use crate::cases::Verdict;
use crate::language::{BuildOptions, Program};
use crate::trial::{Executor, Options, Progress, first_failure, now};

/// For diagnosis and hazards, side by side. With what follows from their results it stays under 3 s.
const EXPLAINING_TIME: Duration = Duration::from_millis(2400);

#[derive(Clone, Debug)]
pub enum Submission {
    /// Source, a folder of it, or an executable.
    Path(PathBuf),
    Command(OsString, Vec<OsString>),
}

/// Builds and judges a submission, hands the report to `on_verdict`, and goes on to explain it.
pub fn judge(
    submission: &Submission,
    build: &BuildOptions,
    options: Options<'_>,
    on_verdict: &dyn Fn(&Report),
) -> Result<Examined, Error> {
    let program = match submission {
        Submission::Path(path) => Program::from_file(path, build, options.cancel)?,
        Submission::Command(program, arguments) => {
            Program::from_command(program, arguments, build)?
        }
    };
    let is_over = AtomicBool::new(false);
    let examined = thread::scope(|scope| {
        // The build that finds hazards is made meanwhile, so that nobody need wait for it.
        scope.spawn(|| drop(program.inspector(&|| is_over.load(Relaxed) || (options.cancel)())));
        let executor = Executor::new(&program, options);
        let report = reach_verdict(&executor).inspect(on_verdict);
        let examined = report.and_then(|report| explain(&executor, report));
        is_over.store(true, Relaxed);
        examined
    })?;
    Ok(Examined { left_behind: program.close().err(), ..examined })
}

/// The verdict alone, on a program that is built already.
pub fn verdict_on(program: &Program, options: Options<'_>) -> Result<Report, Error> {
    reach_verdict(&Executor::new(program, options))
}

fn reach_verdict(executor: &Executor<'_>) -> Result<Report, Error> {
    let (coverage, found) = first_failure(executor)?;
    let counterexample = found.map(|found| examine(executor, *found)).transpose()?;
    let failed = counterexample.as_ref().map(|it| &it.found.failure.execution);
    let hints = failed.map(|execution| executor.program.hints(execution)).unwrap_or_default();
    let Options { time_limit, memory_limit, .. } = executor.options;
    let whose = (time_limit.is_none() || memory_limit.is_none()).then_some(executor.whose);
    Ok(Report { allowance: executor.allowance, whose, coverage, counterexample, hints })
}

fn explain(executor: &Executor<'_>, report: Report) -> Result<Examined, Error> {
    let (program, options, found) = (executor.program, executor.options, report.found());
    (options.progress)(Progress::Explaining);
    let time =
        if options.is_thorough { options.budget.max(EXPLAINING_TIME) } else { EXPLAINING_TIME };
    let wrong = report.counterexample.as_ref().filter(|_| report.verdict() == Verdict::WrongAnswer);
    let (crash, diagnosis, hazards) = thread::scope(|scope| {
        let hazards = scope.spawn(|| find_hazard(executor, found, time));
        let diagnosis = wrong.map(|wrong| diagnose(executor, wrong, now() + time));
        let crash = found
            .and_then(|it| program.crash(&it.test.input, &it.failure.execution, options.cancel));
        (crash, diagnosis, hazards.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    });
    let score = match (options.scored, found) {
        (None, _) => None,
        // The stages tried all of these boards.
        (Some(boards), None) => Some(Score { right: boards.len(), not_reached: 0 }),
        (Some(boards), Some(_)) => Some(score(executor, boards)?),
    };
    Ok(Examined {
        report,
        crash,
        diagnosis: diagnosis.transpose()?,
        hazards: hazards?,
        warnings: program.warnings().to_vec(),
        notes: program.notes().to_vec(),
        score,
        commands: program.commands(SAVED_INPUT),
        left_behind: None,
    })
}
