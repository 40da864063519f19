//! What the judge found, as data. Putting it into words is for the caller.

use std::time::Duration;

use crate::{Allowance, Failure, Test};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    PresentationError,
    TimeLimit,
    MemoryLimit,
    RuntimeError,
    OutputLimit,
    CompileError,
}

impl Verdict {
    /// Its short name, such as `WA`.
    pub fn code(self) -> &'static str {
        self.names().0
    }

    /// Its long name, such as `wrong answer`.
    pub fn meaning(self) -> &'static str {
        self.names().1
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Accepted => ("AC", "accepted"),
            Self::WrongAnswer => ("WA", "wrong answer"),
            Self::PresentationError => ("PE", "presentation error"),
            Self::TimeLimit => ("TLE", "time limit exceeded"),
            Self::MemoryLimit => ("MLE", "memory limit exceeded"),
            Self::RuntimeError => ("RE", "runtime error"),
            Self::OutputLimit => ("OLE", "output limit exceeded"),
            Self::CompileError => ("CE", "compile error"),
        }
    }
}

/// The outcome for one program.
#[derive(Debug)]
pub struct Report {
    pub limits: Allowance,
    pub coverage: Coverage,
    /// The most processor time on a contest-sized or a user's file.
    pub slowest: Duration,
    /// The most resident bytes on such a file.
    pub memory: u64,
    pub counterexample: Option<Counterexample>,
}

impl Report {
    pub fn verdict(&self) -> Verdict {
        self.counterexample.as_ref().map_or(Verdict::Accepted, |found| found.failure.verdict)
    }
}

/// What the program got right, up to its first failure.
#[derive(Clone, Copy, Debug, Default)]
pub struct Coverage {
    /// Distinct boards, in both stages.
    pub boards: usize,
    /// Contest-sized files, or the user's.
    pub files: usize,
    /// Boards of the sweep's first part, which has every small board.
    pub small: usize,
    /// How many that part has. 0 if there was no sweep.
    pub small_total: usize,
    /// That part has every board of up to this many cells whose sides are at most 4.
    pub small_cells: usize,
    /// Shapes and random boards, which follow where the statement allows larger boards.
    pub larger: usize,
    pub larger_total: usize,
}

impl Coverage {
    /// Whether it got every board that the statement allows right.
    pub fn is_exhaustive(&self) -> bool {
        self.small_total > 0 && self.small == self.small_total && self.larger_total == 0
    }
}

/// An input on which the program failed.
#[derive(Debug)]
pub struct Counterexample {
    pub test: Test,
    pub failure: Failure,
    pub pattern: Pattern,
    /// The test on which it first failed, such as `the traps`.
    pub origin: String,
}

/// What the failure depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    /// One board, and every smaller board was tried without this verdict.
    SmallestBoard,
    /// One board.
    OneBoard,
    /// A few boards, none of which fails alone.
    AfterOtherBoards,
    /// Many boards: it passes shorter files.
    LongFile,
    /// Chance: it failed `failed` of `runs` runs on this same input.
    Sometimes { failed: usize, runs: usize },
    /// How the user's file is written: the same boards pass in the statement's spelling.
    Spelling,
    /// Not known, as the input was not shrunk, or not fully.
    Unknown,
}
