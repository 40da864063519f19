//! The judge behind `firenet judge` and `cargo xtask judge`.
//!
//! This crate serves those two programs. Its Rust interface may change with them, and so is left
//! out of the documentation; scripts should use `firenet judge --json`. It gives values, and the
//! sentences about them are the binary's.
//!
//! `docs/languages.md` says what differs between systems, and what isolation stops.

#![doc(hidden)]

// The layers. Each imports only from those above it.

pub mod error;

pub mod language;

pub mod trial;

pub mod explain;

mod doubts;
pub mod groups;

use firenet_problem::plan::plan;
use firenet_program::execute::Cancel;
use firenet_sandbox::error::SandboxError;

use doubts::rule_out_doubts;
use error::ToolchainError;
use explain::{Report, explain, repair, score};
use language::{Build, Program, Submission, build};
use trial::{Executor, FailedTest, Options, try_files};

/// Builds and judges a submission. `on_verdict` gets the report as soon as its verdict is known,
/// before it is explained. After that, the only error is [`ToolchainError::Sandbox(SandboxError::Interrupted)`].
pub fn judge(
    submission: &Submission,
    options: Options<'_>,
    on_verdict: &dyn Fn(&Report),
) -> Result<Report, ToolchainError> {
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
        report.explanation = explain(&executor, report.counterexample());
        report.score = score(&executor, report.verdict());
        if let Some(counterexample) = report.counterexample() {
            report.repair = repair(&executor, submission, counterexample);
        }
        unless_cancelled(report, options.cancel)
    })?;
    report.left_behind = program.close().err();
    Ok(report)
}

/// The report on a program that is built already, with no explanation and no score.
pub fn verdict_on(program: &Program, options: Options<'_>) -> Result<Report, ToolchainError> {
    reach_verdict(&Executor::new(program, options))
}

fn reach_verdict(executor: &Executor<'_>) -> Result<Report, ToolchainError> {
    let Executor { program, options, limits, .. } = *executor;
    let trial = try_files(executor, plan(options.format, options.tests))?;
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
) -> Result<(), ToolchainError> {
    match options.scored {
        Some(_) => rule_out_doubts(submission, report, options.build),
        None => Ok(()),
    }
}

/// Shrinking and explaining stop quietly when they are cancelled, so their report may be partial.
fn unless_cancelled(report: Report, cancel: Cancel<'_>) -> Result<Report, ToolchainError> {
    if cancel() { Err(ToolchainError::Sandbox(SandboxError::Interrupted)) } else { Ok(report) }
}
