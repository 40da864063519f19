//! What the judge found, as data. Putting it into words is for the caller.

use super::counterexample::{Counterexample, examine};
use crate::Error;
use crate::cases::Verdict;
use crate::language::Program;
use crate::process::Allowance;
use crate::trial::{Coverage, Executor, Options, Trial};

#[derive(Debug)]
pub struct Report {
    pub limits: Allowance,
    pub coverage: Coverage,
    pub counterexample: Option<Counterexample>,
}

impl Report {
    pub fn verdict(&self) -> Verdict {
        self.counterexample.as_ref().map_or(Verdict::Accepted, |found| found.failure.verdict)
    }
}

/// Tries a program until it fails or nothing is left to try, and shrinks a failure.
pub fn judge(program: &Program, options: Options<'_>) -> Result<Report, Error> {
    let executor = Executor::new(program, options);
    let mut trial = Trial::new(&executor);
    let counterexample =
        trial.first_failure()?.map(|found| examine(&executor, found)).transpose()?;
    Ok(Report { limits: executor.allowance, coverage: trial.coverage, counterexample })
}
