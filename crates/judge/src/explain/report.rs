//! What the judge found, as data. Putting it into words is for the caller.

use super::counterexample::{Counterexample, examine};
use crate::Error;
use crate::cases::Verdict;
use crate::language::Program;
use crate::process::Allowance;
use crate::trial::{Coverage, Executor, Options, Trial};

#[derive(Debug)]
pub struct Report {
    pub format: &'static firenet_parser::Format,
    pub limits: Allowance,
    pub coverage: Coverage,
    pub counterexample: Option<Counterexample>,
}

impl Report {
    /// Whether it got every board that the statement allows right.
    pub fn is_exhaustive(&self) -> bool {
        self.coverage.swept > 0
            && self.coverage.swept == self.coverage.planned
            && self.format.largest_side == 4
    }

    pub fn verdict(&self) -> Verdict {
        self.counterexample.as_ref().map_or(Verdict::Accepted, |found| found.failure.verdict)
    }
}

/// Tries a program until it fails or nothing is left to try, and shrinks a failure.
pub fn judge(program: &Program, options: Options<'_>) -> Result<Report, Error> {
    let executor = Executor::new(program, options);
    let mut trial = Trial { executor: &executor, coverage: Coverage::default() };
    let counterexample =
        trial.first_failure()?.map(|found| examine(&executor, found)).transpose()?;
    Ok(Report {
        format: options.format,
        limits: executor.allowance,
        coverage: trial.coverage,
        counterexample,
    })
}
