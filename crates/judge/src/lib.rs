//! The judge behind `firenet judge` and `cargo xtask judge`.
//!
//! This crate serves those two programs. Its Rust interface may change with them, and so is left
//! out of the documentation; scripts should use `firenet judge --json`. It gives values, and the
//! sentences about them are the binary's.
//!
//! Running a program works on Linux only. `docs/languages.md` says what isolation stops.

#![doc(hidden)]

// The layers. Each imports only from those above it.
mod error;

mod process;

mod language;

mod mistakes;

mod cases;

mod trial;

mod explain;

mod class;

mod package;

mod printable;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub use cases::{
    Audit, Extreme, Failure, Flaw, Mismatch, Origin, Passing, PlannedFile, SmallBoards, Test,
    Tried, UserTest, Verdict, audit, compare, decode_output, input_files, load_tests, plan, rank,
    shape_of, suite, tested_side, write_proved_answer,
};
pub use class::{groups, roster};
pub use error::Error;
pub use explain::{
    Attempt, Counterexample, Diagnosis, Explanation, Fact, HazardFound, HazardSearch, Measure,
    Outcome, Pattern, Report, SAVED_INPUT, Score, Shrunk, Tested, scored_boards, shrink,
};
pub use language::{
    Array, Build, BuildOptions, Check, Crash, Hazard, HazardKind, Hint, NamedFiles, NotChecked,
    Note, Place, Program, Reach, Refusal, Submission, Warning, Whose, build,
};
pub use mistakes::{Answered, Mistake, Orientation, catalogue, recognise};
pub use package::package;
pub use printable::printable;
pub use process::{Cancel, Ending, Execution, Limits, Signal, check_isolation};
use trial::Executor;
pub use trial::{Coverage, Extent, Found, Options, Progress, Slowest, in_order};

/// Builds and judges a submission. `on_verdict` gets the report as soon as its verdict is known,
/// before it is explained. After that, the only error is [`Error::Interrupted`].
pub fn judge(
    submission: &Submission,
    options: Options<'_>,
    on_verdict: &dyn Fn(&Report),
) -> Result<Report, Error> {
    let program = match build(submission, options.build, options.cancel)? {
        Build::Ready(program) => program,
        Build::Refused(refusal) => {
            let report = Report::compile_error(refusal, &options);
            on_verdict(&report);
            return Ok(report);
        }
    };
    let report = while_making_checking_builds(&program, options.cancel, || {
        let executor = Executor::new(&program, options);
        let mut report = reach_verdict(&executor)?;
        on_verdict(&report);
        if report.verdict() != Verdict::CompileError {
            report.explanation = explain::explain(&executor, report.counterexample());
            report.score = explain::score(&executor, report.verdict() == Verdict::Accepted);
        }
        if (options.cancel)() { Err(Error::Interrupted) } else { Ok(report) }
    })?;
    Ok(Report { left_behind: program.close().err(), ..report })
}

/// The report on a program that is built already, with no explanation and no score.
pub fn verdict_on(program: &Program, options: Options<'_>) -> Result<Report, Error> {
    reach_verdict(&Executor::new(program, options))
}

fn reach_verdict(executor: &Executor<'_>) -> Result<Report, Error> {
    let options = executor.options;
    let trial = trial::try_files(executor, plan(options.format, options.tests))?;
    if let Some(found) = &trial.found {
        executor.program.check_stack(
            &found.test.input,
            &found.failure.execution,
            options.cancel,
        )?;
        let has_passed_a_file = trial.coverage.files > 0;
        let refusal = executor.program.late_refusal(&found.failure.execution, has_passed_a_file)?;
        if let Some(refusal) = refusal {
            return Ok(Report::compile_error(refusal, &options));
        }
    }
    let report = Report::on_trial(executor, trial);
    if (options.cancel)() { Err(Error::Interrupted) } else { Ok(report) }
}

/// The builds that find hazards are made during the trial, so that nobody need wait for them.
fn while_making_checking_builds<T>(
    program: &Program,
    cancel: Cancel<'_>,
    work: impl FnOnce() -> T,
) -> T {
    let is_over = AtomicBool::new(false);
    std::thread::scope(|scope| {
        scope.spawn(|| program.checker(&|| is_over.load(Relaxed) || cancel()).is_ok());
        let result = work();
        is_over.store(true, Relaxed);
        result
    })
}
