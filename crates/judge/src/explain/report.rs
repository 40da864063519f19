//! All that the judge found, as data. The exit status, the text, JSON, JUnit and CSV are each a
//! function of it.

use firenet_problem::mistakes::Mistake;
use firenet_problem::test::Test;
use firenet_problem::verdict::Verdict;
use firenet_program::execution::Limits;

use super::counterexample::{Counterexample, examine};
use super::explanation::Explanation;
use super::hazards::{HazardFound, HazardSearch};
use super::repair::RepairSearch;
use super::score::Score;
use crate::error::ToolchainError;
use crate::language::{Hint, LimitSource, Note, Refusal, Warning};
use crate::trial::{Coverage, Executor, FailedTest, Options, Trial};

/// The name under which `--save` writes the failing input.
pub const SAVED_INPUT: &str = "failure.in";

#[derive(Debug)]
pub struct Report {
    pub outcome: Outcome,
    pub hints: Vec<Hint>,
    pub notes: Vec<Note>,
    pub warnings: Vec<Warning>,
    pub explanation: Explanation,
    pub repair: RepairSearch,
    /// If the options asked for one, and it could be measured.
    pub score: Option<Score>,
    /// Shell commands that rebuild the submission and execute it on [`SAVED_INPUT`].
    pub commands: Vec<String>,
    /// Why its temporary files could not all be removed.
    pub left_behind: Option<ToolchainError>,
}

/// The verdict, and what it rests on.
#[derive(Debug)]
pub enum Outcome {
    Accepted(Tested),
    Rejected(Tested, Box<Counterexample>),
    CompileError { compiler_output: Vec<u8> },
}

/// What a program was tried on, and under which limits.
#[derive(Debug)]
pub struct Tested {
    pub coverage: Coverage,
    pub limits: Limits,
    /// The MiB that it was allowed on top of the memory limit, for its runtime.
    pub footprint: u64,
    /// `None` if the user gave both the time and the memory.
    pub limit_source: Option<LimitSource>,
}

impl Report {
    pub(crate) fn compile_error(refusal: Refusal, options: &Options<'_>) -> Self {
        Self {
            outcome: Outcome::CompileError { compiler_output: refusal.compiler_output },
            hints: refusal.hints,
            notes: Vec::new(),
            warnings: Vec::new(),
            explanation: Explanation::NONE,
            repair: RepairSearch::NotMade { is_possible: false },
            score: options.scored.map(Score::zero),
            commands: Vec::new(),
            left_behind: None,
        }
    }

    /// The verdict of a trial, with its failure shrunk. It is not explained or scored yet.
    pub(crate) fn on_trial(executor: &Executor<'_>, trial: Trial) -> Self {
        let Executor { program, limits, limit_source, .. } = *executor;
        let footprint = program.footprint();
        let mut notes = program.notes().to_vec();
        notes.extend(trial.coverage.denial.clone().map(Note::Denied));
        let tested = Tested { coverage: trial.coverage, limits, footprint, limit_source };
        let mut hints = Vec::new();
        let outcome = match trial.failed {
            None => Outcome::Accepted(tested),
            Some(failed) => {
                let counterexample = examine(executor, failed);
                hints = program.hints(&counterexample.failed.failure.execution);
                Outcome::Rejected(tested, Box::new(counterexample))
            }
        };
        Self {
            outcome,
            hints,
            notes,
            warnings: program.warnings().to_vec(),
            explanation: Explanation::NONE,
            repair: RepairSearch::NotMade { is_possible: false },
            score: None,
            commands: program.commands(SAVED_INPUT, limits),
            left_behind: None,
        }
    }

    pub fn verdict(&self) -> Verdict {
        match &self.outcome {
            Outcome::Accepted(_) => Verdict::Accepted,
            Outcome::Rejected(_, counterexample) => counterexample.failed.failure.verdict,
            Outcome::CompileError { .. } => Verdict::CompileError,
        }
    }

    /// What decides the exit status. Under `--strict`, a hazard fails too.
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

    pub fn failed_test(&self) -> Option<&FailedTest> {
        Some(&self.counterexample()?.failed)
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
    pub fn test_to_show(&self) -> Option<&Test> {
        match self.failed_test() {
            Some(failed) => Some(&failed.test),
            None => Some(&self.hazard()?.test),
        }
    }
}
