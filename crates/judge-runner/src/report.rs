//! All that was found about one submission, as data. The exit status, the text, JSON, JUnit and CSV are each a
//! function of it.

use std::path::PathBuf;

use firenet_classroom::error::DownloadError;
use firenet_classroom::record::Boards;
use firenet_classroom::work::UnreadFile;
use firenet_judge::counterexample::Counterexample;
use firenet_judge::explanation::Explanation;
use firenet_judge::hazards::{HazardFound, HazardSearch};
use firenet_judge::score::Score;
use firenet_judge::trial::Coverage;
use firenet_judge::tried::FailedTest;
use firenet_problem::mistakes::Mistake;
use firenet_problem::test::Test;
use firenet_problem::verdict::Verdict;
use firenet_program::execution::{ExecuteError, Limits};
use firenet_repair::search::{Evidence, RepairSearch};
use firenet_toolchains::error::ToolchainError;
use firenet_toolchains::remarks::{Crash, Hint, Note, Profile, Warning};

use crate::limits::LimitSource;

/// The name under which `--save` writes the failing input.
pub const SAVED_INPUT: &str = "failure.in";

#[derive(Debug)]
pub struct Report {
    pub outcome: Outcome,
    pub hints: Vec<Hint>,
    pub notes: Vec<Note>,
    pub warnings: Vec<Warning>,
    pub crash: Option<Crash>,
    /// After a time-out.
    pub profile: Option<Profile>,
    pub explanation: Explanation,
    pub repair: RepairSearch,
    /// If the options asked for one, and it could be measured.
    pub score: Option<Score>,
    /// Shell commands that rebuild the submission and execute it on `SAVED_INPUT`.
    pub commands: Vec<String>,
    /// Why its temporary files could not all be removed.
    pub left_behind: Option<ToolchainError>,
}

/// Why a submission has no verdict.
#[derive(Debug, thiserror::Error)]
pub enum NotJudged {
    #[error(transparent)]
    Download(#[from] DownloadError),
    #[error(transparent)]
    Toolchain(#[from] ToolchainError),
    #[error(transparent)]
    Execute(#[from] ExecuteError),
    #[error("no submission: nothing new was handed in")]
    NothingNew,
    #[error("it has no source of its own to build")]
    NoSource,
    #[error("the program that is meant may be in a file that was not used")]
    MayBeUnread,
    #[error("it has several programs, and nothing says which is meant: {}", entries(.0))]
    SeveralPrograms(Vec<Rival>),
    #[error("it has no source file {0}, which was named as its entry")]
    NoSuchEntry(PathBuf),
}

/// One of a student's several programs.
#[derive(Debug)]
pub struct Rival {
    pub entry: PathBuf,
    /// Its verdict's code and its boards. `None` if it has no score, or was not tried.
    pub result: Option<(&'static str, Boards)>,
}

/// What came of a student's files, beside the verdict.
#[derive(Default)]
pub struct HandedIn {
    pub unread: Vec<UnreadFile>,
    /// The entries of its programs, if it has several and they all earn the same.
    pub alike: Vec<PathBuf>,
    /// Whether each program that was tried got a score.
    pub is_settled: bool,
}

fn entries(rivals: &[Rival]) -> String {
    const MOST_NAMED: usize = 5;
    let named = rivals.iter().take(MOST_NAMED).map(|rival| rival.entry.to_string_lossy());
    Vec::from_iter(named).join(", ") + if rivals.len() > MOST_NAMED { ", and more" } else { "" }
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
    /// A report with nothing but its verdict.
    pub fn of(outcome: Outcome) -> Self {
        Self {
            outcome,
            hints: Vec::new(),
            notes: Vec::new(),
            warnings: Vec::new(),
            crash: None,
            profile: None,
            explanation: Explanation::NONE,
            repair: RepairSearch::NotMade { could_help: false },
            score: None,
            commands: Vec::new(),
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

    /// `None` if it did not compile.
    pub fn coverage(&self) -> Option<&Coverage> {
        match &self.outcome {
            Outcome::Accepted(tested) | Outcome::Rejected(tested, _) => Some(&tested.coverage),
            Outcome::CompileError { .. } => None,
        }
    }

    pub fn compiler_output(&self) -> Option<&[u8]> {
        match &self.outcome {
            Outcome::CompileError { compiler_output } => Some(compiler_output),
            _ => None,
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

    /// What a search for a repair can go by. `None` unless it was rejected.
    pub fn evidence(&self) -> Option<Evidence<'_>> {
        let slow_lines = self.profile.iter().flat_map(|profile| &profile.lines);
        let mut places = Vec::from_iter(slow_lines.map(|slow| &slow.place));
        places.extend(self.crash.as_ref().and_then(|crash| crash.place.as_ref()));
        places.extend(self.hazard().and_then(|found| found.hazard.place.as_ref()));
        let counterexample = self.counterexample()?;
        Some(Evidence { counterexample, mistake: self.mistake(), hints: &self.hints, places })
    }

    /// The input that it fails on, or else the one that shows a hazard.
    pub fn test_to_show(&self) -> Option<&Test> {
        match self.failed_test() {
            Some(failed) => Some(&failed.test),
            None => Some(&self.hazard()?.test),
        }
    }
}
