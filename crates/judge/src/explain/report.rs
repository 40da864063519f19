//! What the judge found, as data. Putting it into words is for the caller.

use super::counterexample::Counterexample;
use super::diagnosis::Diagnosis;
use super::hazards::Hazards;
use super::score::Score;
use crate::Error;
use crate::cases::Verdict;
use crate::language::{Crash, Hint, Note, Warning, Whose};
use crate::process::Allowance;
use crate::trial::{Coverage, Found};

/// The verdict, and what it rests on.
#[derive(Debug)]
pub struct Report {
    pub allowance: Allowance,
    /// Whose limits those are, unless the user gave both.
    pub whose: Option<Whose>,
    pub coverage: Coverage,
    pub counterexample: Option<Counterexample>,
    pub hints: Vec<Hint>,
}

impl Report {
    pub fn found(&self) -> Option<&Found> {
        self.counterexample.as_ref().map(|counterexample| &counterexample.found)
    }

    pub fn verdict(&self) -> Verdict {
        self.found().map_or(Verdict::Accepted, |found| found.failure.verdict)
    }
}

/// A report, and all that was learnt after it. None of that changes the verdict.
#[derive(Debug)]
pub struct Examined {
    pub report: Report,
    pub crash: Option<Crash>,
    pub diagnosis: Option<Diagnosis>,
    pub hazards: Hazards,
    pub warnings: Vec<Warning>,
    pub notes: Vec<Note>,
    pub score: Option<Score>,
    /// Shell commands that rebuild the submission and execute it on [`SAVED_INPUT`].
    pub commands: Vec<String>,
    /// Why its temporary files could not all be removed.
    pub left_behind: Option<Error>,
}

pub const SAVED_INPUT: &str = "failure.in";
