//! The judge behind `firenet judge` and `cargo xtask judge`.
//!
//! This crate serves those two programs. Its Rust interface may change with them, and so is left
//! out of the documentation; scripts should use `firenet judge --json`. It gives values, and the
//! sentences about them are the binary's.
//!
//! `docs/languages.md` says what differs between systems, and what isolation stops.

#![doc(hidden)]

// The layers. Each imports only from those above it.
mod printable;

mod error;

mod process;

mod language;

mod mistakes;

mod cases;

mod trial;

mod explain;

mod class;

mod package;

pub use cases::{
    Audit, Duplicate, Extreme, Failure, Flaw, InvalidFile, Mismatch, NamedFile, Origin, Passing,
    PlannedFile, Rank, ScoredBoards, Size, SmallBoards, Strength, Test, Tried, UserTest, Verdict,
    audit, compare, decode_output, input_files, load_tests, plan, rank, shape_of, suite,
    tested_side, write_proved_answer,
};
pub use class::{
    Gradebook, HiddenTests, Identity, Listed, Mark, Roster, Student, Work, groups, is_work, is_zip,
    labels,
};
pub use error::{Denial, Error, NoIsolation};
pub use explain::{
    Attempt, Counterexample, Diagnosis, Dress, Explanation, Fact, HazardFound, HazardSearch, Hunk,
    Measure, Observation, Outcome, Patch, Pattern, Repair, RepairSearch, Report, SAVED_INPUT,
    Score, Shrunk, Spacing, Tested, shrink,
};
pub use language::{
    Array, Build, BuildOptions, Check, Crash, Hazard, HazardKind, Hint, LimitSource, NamedFiles,
    NotChecked, NotEditable, Note, Place, Program, Protection, Reach, Refusal, RunWith,
    SourceInMemory, Submission, Warning, build, is_source,
};
pub use mistakes::{Answered, Mistake, Orientation, catalogue, recognise};
pub use package::{LEAST_MIB_FOR_JAVA, PackageOptions, Spec, package};
pub use printable::printable;
pub use process::{Bounds, Cancel, Ending, Execution, Limits, Signal, check_isolation};
use trial::Executor;
pub use trial::{Coverage, Extent, FailedTest, Options, Progress, Slowest, TimeLeft, in_order};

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
            check_it_can_be_scored(submission, &report, &options)?;
            on_verdict(&report);
            return Ok(report);
        }
    };
    let mut report = program.while_making_checking_builds(options.cancel, || {
        let executor = Executor::new(&program, options);
        let mut report = reach_verdict(&executor)?;
        check_it_can_be_scored(submission, &report, &options)?;
        on_verdict(&report);
        report.explanation = explain::explain(&executor, report.counterexample());
        report.score = explain::score(&executor, report.verdict());
        if let Some(counterexample) = report.counterexample() {
            report.repair = explain::repair(&executor, submission, counterexample);
        }
        unless_cancelled(report, options.cancel)
    })?;
    report.left_behind = program.close().err();
    Ok(report)
}

/// The report on a program that is built already, with no explanation and no score.
pub fn verdict_on(program: &Program, options: Options<'_>) -> Result<Report, Error> {
    reach_verdict(&Executor::new(program, options))
}

fn reach_verdict(executor: &Executor<'_>) -> Result<Report, Error> {
    let Executor { program, options, limits, .. } = *executor;
    let trial = trial::try_files(executor, plan(options.format, options.tests))?;
    if let Some(FailedTest { test, failure, .. }) = &trial.failed {
        let execution = &failure.execution;
        let has_passed_a_file = trial.coverage.files > 0;
        program.rule_out_capped_stack(&test.input, execution, options.cancel)?;
        program.rule_out_the_machine(execution, has_passed_a_file, limits, options.cancel)?;
    }
    unless_cancelled(Report::on_trial(executor, trial), options.cancel)
}

/// A score is held against a student, so it needs more certainty than a verdict does.
fn check_it_can_be_scored(
    submission: &Submission,
    report: &Report,
    options: &Options<'_>,
) -> Result<(), Error> {
    match options.scored {
        Some(_) => class::rule_out_doubts(submission, report, options.build),
        None => Ok(()),
    }
}

/// Shrinking and explaining stop quietly when they are cancelled, so their report may be partial.
fn unless_cancelled(report: Report, cancel: Cancel<'_>) -> Result<Report, Error> {
    if cancel() { Err(Error::Interrupted) } else { Ok(report) }
}
