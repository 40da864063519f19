//! All that the judge found, as data. The exit status, the text, JSON, JUnit and CSV are each a
//! function of it.

use super::counterexample::{Counterexample, examine};
use super::explanation::Explanation;
use super::hazards::{HazardFound, HazardSearch};
use super::score::Score;
use crate::cases::{Test, Verdict};
use crate::error::Error;
use crate::language::{Hint, Note, Refusal, Warning, Whose};
use crate::mistakes::Mistake;
use crate::process::Limits;
use crate::trial::{Coverage, Executor, Found, Options, Trial};

pub const SAVED_INPUT: &str = "failure.in";

#[derive(Debug)]
pub struct Report {
    pub outcome: Outcome,
    pub hints: Vec<Hint>,
    pub notes: Vec<Note>,
    pub warnings: Vec<Warning>,
    pub explanation: Explanation,
    /// If the options asked for one, and it could be measured.
    pub score: Option<Score>,
    /// Shell commands that rebuild the submission and execute it on [`SAVED_INPUT`].
    pub commands: Vec<String>,
    /// Why its temporary files could not all be removed.
    pub left_behind: Option<Error>,
}

/// The verdict, and what it rests on.
#[derive(Debug)]
pub enum Outcome {
    Accepted(Tested),
    Rejected(Tested, Box<Counterexample>),
    CompileError { words: Vec<u8> },
}

/// What a program was tried on, and under which limits.
#[derive(Debug)]
pub struct Tested {
    pub coverage: Coverage,
    pub limits: Limits,
    /// Whose limits those are, unless the user gave both.
    pub whose: Option<Whose>,
}

impl Report {
    pub(crate) fn compile_error(refusal: Refusal, options: &Options<'_>) -> Self {
        Self {
            outcome: Outcome::CompileError { words: refusal.words },
            hints: refusal.hints,
            notes: Vec::new(),
            warnings: Vec::new(),
            explanation: Explanation::NONE,
            score: options.scored.map(|boards| Score::of(0, boards)),
            commands: Vec::new(),
            left_behind: None,
        }
    }

    /// The verdict of a trial, with its failure shrunk. It is not explained or scored yet.
    pub(crate) fn on_trial(executor: &Executor<'_>, trial: Trial) -> Self {
        let Executor { program, limits, whose, .. } = *executor;
        let tested = Tested { coverage: trial.coverage, limits, whose };
        let mut hints = Vec::new();
        let outcome = match trial.found {
            None => Outcome::Accepted(tested),
            Some(found) => {
                let counterexample = examine(executor, found);
                hints = program.hints(&counterexample.found.failure.execution);
                Outcome::Rejected(tested, Box::new(counterexample))
            }
        };
        Self {
            outcome,
            hints,
            notes: program.notes().to_vec(),
            warnings: program.warnings().to_vec(),
            explanation: Explanation::NONE,
            score: None,
            commands: program.commands(SAVED_INPUT, limits),
            left_behind: None,
        }
    }

    pub fn verdict(&self) -> Verdict {
        match &self.outcome {
            Outcome::Accepted(_) => Verdict::Accepted,
            Outcome::Rejected(_, counterexample) => counterexample.found.failure.verdict,
            Outcome::CompileError { .. } => Verdict::CompileError,
        }
    }

    /// What decides the exit status. Strictly, a hazard fails too.
    pub fn passes(&self, is_strict: bool) -> bool {
        self.verdict() == Verdict::Accepted && !(is_strict && self.hazard().is_some())
    }

    /// `None` if it did not compile.
    pub fn coverage(&self) -> Option<&Coverage> {
        match &self.outcome {
            Outcome::Accepted(tested) | Outcome::Rejected(tested, _) => Some(&tested.coverage),
            Outcome::CompileError { .. } => None,
        }
    }

    pub fn counterexample(&self) -> Option<&Counterexample> {
        match &self.outcome {
            Outcome::Rejected(_, counterexample) => Some(counterexample),
            _ => None,
        }
    }

    pub fn found(&self) -> Option<&Found> {
        self.counterexample().map(|counterexample| &counterexample.found)
    }

    pub fn hazard(&self) -> Option<&HazardFound> {
        match &self.explanation.hazards {
            HazardSearch::Found(found) => Some(found),
            _ => None,
        }
    }

    /// The known mistake that it answers as.
    pub fn mistake(&self) -> Option<&'static Mistake> {
        self.explanation.diagnosis.as_ref()?.same_as
    }

    /// The input that it fails on, or else the one that shows a hazard.
    pub fn telling_test(&self) -> Option<&Test> {
        self.found().map(|found| &found.test).or(self.hazard().map(|found| &found.test))
    }
}
