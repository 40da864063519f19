//! The verdict on one execution.

use std::time::Duration;

use firenet_problem::compare::{Mismatch, compare};
use firenet_problem::plan::Origin;
use firenet_problem::test::Test;
use firenet_problem::verdict::Verdict;
use firenet_program::execution::{Ending, Execution};

/// What became of a test.
#[derive(Clone, Debug)]
pub enum Tried {
    Passed(Execution),
    Failed(Failure),
}

/// An execution that was not accepted.
#[derive(Clone, Debug)]
pub struct Failure {
    pub verdict: Verdict,
    pub execution: Execution,
    /// Set if the program ended normally and its output is at fault.
    pub mismatch: Option<Mismatch>,
}

impl Tried {
    /// Judges an execution of a program on the test's input.
    pub fn of(test: &Test, execution: Execution) -> Self {
        let verdict = match execution.ending {
            Ending::Exited(0) => return Self::by_output(test, execution),
            Ending::Exited(_) | Ending::Signalled(_) | Ending::ThreadLimit(_) => {
                Verdict::RuntimeError
            }
            Ending::CpuLimit | Ending::WallLimit => Verdict::TimeLimit,
            Ending::MemoryLimit => Verdict::MemoryLimit,
            Ending::OutputLimit | Ending::DiskLimit(_) => Verdict::OutputLimit,
        };
        Self::Failed(Failure { verdict, execution, mismatch: None })
    }

    fn by_output(test: &Test, execution: Execution) -> Self {
        let mismatch = compare(test.format, &test.boards, &test.expected, &execution.stdout);
        match &mismatch {
            None => Self::Passed(execution),
            Some(first) => Self::Failed(Failure { verdict: first.verdict, execution, mismatch }),
        }
    }

    pub fn execution(&self) -> &Execution {
        match self {
            Self::Passed(execution) | Self::Failed(Failure { execution, .. }) => execution,
        }
    }

    pub fn failure(&self) -> Option<&Failure> {
        match self {
            Self::Passed(_) => None,
            Self::Failed(failure) => Some(failure),
        }
    }

    pub fn verdict(&self) -> Verdict {
        self.failure().map_or(Verdict::Accepted, |failure| failure.verdict)
    }
}

/// An input on which the program failed.
#[derive(Clone, Debug)]
pub struct FailedTest {
    pub test: Test,
    pub failure: Failure,
    /// The part of the plan in which it first failed.
    pub origin: Origin,
    /// Set if the file timed out, and each of its boards passed alone.
    pub slowest: Option<Slowest>,
}

/// The board of a file that takes the longest alone.
#[derive(Clone, Copy, Debug)]
pub struct Slowest {
    pub index: usize,
    pub time: Duration,
}
