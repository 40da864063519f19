//! One input file, and what becomes of a program that is given it.

use firenet_board::Board;
use firenet_parser::{Format, Writer};
use firenet_program::execution::{Ending, Execution};

use super::answers::write_proved_answer;
use super::compare::{Mismatch, compare};
use super::verdict::Verdict;

/// An input file with its right output.
#[derive(Clone, Debug)]
pub struct Test {
    pub format: &'static Format,
    pub boards: Vec<Board>,
    pub input: Vec<u8>,
    pub expected: Vec<u8>,
}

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

impl Test {
    /// Writes the boards as the format's judge would, and proves each answer.
    ///
    /// # Panics
    /// If the format cannot hold the boards, or if the solver fails its proof: no verdict is better
    /// than a wrong one.
    pub fn new(format: &'static Format, boards: Vec<Board>) -> Self {
        Self::write(format, boards).expect("the boards suit the format")
    }

    fn write(format: &'static Format, boards: Vec<Board>) -> std::io::Result<Self> {
        let mut input = Writer::new(Vec::new(), format, boards.len())?;
        let mut expected = Vec::new();
        for (board, number) in boards.iter().zip(1..) {
            input.board(board, &[])?;
            write_proved_answer(&mut expected, format, number, board)?;
        }
        Ok(Self { format, boards, input: input.finish()?, expected })
    }

    /// Judges an execution of a program on this input.
    pub fn judge(&self, execution: Execution) -> Tried {
        let verdict = match execution.ending {
            Ending::Exited(0) => return self.judge_output(execution),
            Ending::Exited(_) | Ending::Signalled(_) | Ending::ThreadLimit(_) => {
                Verdict::RuntimeError
            }
            Ending::CpuLimit | Ending::WallLimit => Verdict::TimeLimit,
            Ending::MemoryLimit => Verdict::MemoryLimit,
            Ending::OutputLimit | Ending::DiskLimit(_) => Verdict::OutputLimit,
        };
        Tried::Failed(Failure { verdict, execution, mismatch: None })
    }

    fn judge_output(&self, execution: Execution) -> Tried {
        let mismatch = compare(self.format, &self.boards, &self.expected, &execution.stdout);
        match &mismatch {
            None => Tried::Passed(execution),
            Some(first) => Tried::Failed(Failure { verdict: first.verdict, execution, mismatch }),
        }
    }
}

impl Tried {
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
