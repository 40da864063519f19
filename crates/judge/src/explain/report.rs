//! What the judge found, as data. Putting it into words is for the caller.

use super::counterexample::Counterexample;
use super::diagnosis::Diagnosis;
use super::hazards::Hazards;
use super::score::Score;
use crate::Error;
use crate::cases::{Test, Verdict};
use crate::language::{Crash, Finding, Hint, Note, Warning, Whose};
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

impl Examined {
    /// The hazard, with the input that shows it.
    pub fn hazard(&self) -> Option<(&Finding, &Test)> {
        let Hazards::Found { finding, test } = &self.hazards else { return None };
        Some((finding, test))
    }

    /// The input that it fails on, or else the one that shows a hazard.
    pub fn telling_test(&self) -> Option<&Test> {
        let failed = self.report.found().map(|found| &found.test);
        failed.or(self.hazard().map(|(_, test)| test))
    }
}
