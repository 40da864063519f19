//! The verdict on one execution.

use std::time::Duration;

use firenet_problem::compare::{Mismatch, compare};
use firenet_problem::plan::Origin;
use firenet_problem::test::Test;
use firenet_problem::verdict::Verdict;
use firenet_program::execution::{Ending, Execution};

/// What became of a test.
#[derive(Clone, Debug)]
pub struct Tried {
    pub verdict: Verdict,
    pub execution: Execution,
    /// Set if the program ended normally and its output is at fault.
    pub mismatch: Option<Mismatch>,
}

impl Tried {
    /// Judges an execution of a program on the test's input.
    pub fn of(test: &Test, execution: Execution) -> Self {
        let mut mismatch = None;
        let verdict = match execution.ending {
            Ending::Exited(0) => {
                mismatch = compare(test.format, &test.boards, &test.expected, &execution.stdout);
                mismatch.as_ref().map_or(Verdict::Accepted, |first| first.verdict)
            }
            Ending::Exited(_) | Ending::Signalled(_) | Ending::ThreadLimit(_) => {
                Verdict::RuntimeError
            }
            Ending::CpuLimit | Ending::WallLimit => Verdict::TimeLimit,
            Ending::MemoryLimit => Verdict::MemoryLimit,
            Ending::OutputLimit | Ending::DiskLimit(_) => Verdict::OutputLimit,
        };
        Self { verdict, execution, mismatch }
    }

    pub fn has_passed(&self) -> bool {
        self.verdict == Verdict::Accepted
    }
}

/// An input on which the program failed.
#[derive(Clone, Debug)]
pub struct FailedTest {
    pub test: Test,
    pub failure: Tried,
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
