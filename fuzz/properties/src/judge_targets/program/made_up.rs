//! A program with some faults, and the sandbox around it. Its time is only a number.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::Duration;

use firenet_board::Board;
use firenet_problem::verdict::Verdict;
use firenet_program::execution::{Ending, Execute, ExecuteError, Execution, Limits, Request};

use super::faults::{Deed, Fault, hash};
use super::statement::{Statement, answer, greedy_answer};

pub const LIMITS: Limits = Limits::new(Duration::from_secs(1), 32);

/// Only a program that never ends exceeds these.
pub const AMPLE: Limits = Limits::new(Duration::from_secs(1 << 30), 1 << 30);

/// What it prints over and over, when it floods.
pub const FLOOD: &str = "again";

/// One execution in so many is unlucky.
const UNLUCKY_ONE_IN: u64 = 3;

pub struct MadeUp<'a> {
    pub statement: Statement,
    pub faults: &'a [Fault],
    /// By the hash of the input.
    executions_so_far: Mutex<HashMap<u64, u64>>,
    history: Mutex<Vec<Done>>,
}

/// What it did with some boards.
pub struct Done {
    pub boards: Vec<Board>,
    /// Those that it printed, in whatever way.
    pub answers: Vec<i64>,
    pub verdict: Verdict,
    pub execution: Execution,
}

/// All that an execution depends on, beside its boards.
#[derive(Clone, Copy)]
pub struct Setting {
    pub limits: Limits,
    pub is_unlucky: bool,
    pub has_spaced_cells: bool,
}

impl Setting {
    pub fn under(limits: Limits) -> Self {
        Self { limits, is_unlucky: false, has_spaced_cells: false }
    }
}

impl Execute for MadeUp<'_> {
    fn execute(&self, request: Request<'_>) -> Result<Execution, ExecuteError> {
        let is_spaced = |pair: &[u8]| pair[0] == b' ' && b".Xo#*".contains(&pair[1]);
        let setting = Setting {
            limits: request.limits,
            is_unlucky: self.is_unlucky(request.input),
            has_spaced_cells: request.input.windows(2).any(is_spaced),
        };
        let done = self.given(&self.statement.read(request.input), setting);
        let execution = done.execution.clone();
        self.history.lock().unwrap().push(done);
        Ok(execution)
    }
}

impl<'a> MadeUp<'a> {
    pub fn new(statement: Statement, faults: &'a [Fault]) -> Self {
        Self { statement, faults, executions_so_far: Mutex::default(), history: Mutex::default() }
    }

    /// The judge's executions since this was last called.
    pub fn take_history(&self) -> Vec<Done> {
        std::mem::take(&mut self.history.lock().unwrap())
    }

    pub fn repeats_itself(&self) -> bool {
        !self.faults.iter().any(Fault::is_by_chance)
    }

    pub fn goes_by_the_board(&self) -> bool {
        self.faults.iter().all(Fault::goes_by_the_board)
    }

    pub fn has(&self, deed: Deed) -> bool {
        self.faults.iter().any(|fault| fault.does == deed)
    }

    /// On a lucky execution, with as much time and memory as it likes.
    pub fn at_ease(&self, boards: &[Board]) -> Done {
        self.given(boards, Setting::under(AMPLE))
    }

    fn is_unlucky(&self, input: &[u8]) -> bool {
        let input = hash(1, input.iter().map(|&byte| byte.into()));
        let mut executions_so_far = self.executions_so_far.lock().unwrap();
        let count = executions_so_far.entry(input).or_default();
        *count += 1;
        hash(input, [*count].into_iter()).is_multiple_of(UNLUCKY_ONE_IN)
    }

    pub fn given(&self, boards: &[Board], setting: Setting) -> Done {
        let mut execution = Execution { limits: setting.limits, ..Execution::default() };
        let mut answers = Vec::new();
        for index in 0..boards.len() {
            match self.work_on(&boards[..=index], setting, &mut execution) {
                Ok(answer) => answers.push(answer),
                Err(ending) => {
                    execution.ending = ending;
                    break;
                }
            }
        }
        let output = String::from_utf8_lossy(&execution.stdout);
        let verdict = match execution.ending {
            Ending::Exited(0) => self.statement.verdict_on(boards, &output),
            Ending::CpuLimit | Ending::WallLimit => Verdict::TimeLimit,
            Ending::MemoryLimit => Verdict::MemoryLimit,
            Ending::OutputLimit => Verdict::OutputLimit,
            _ => Verdict::RuntimeError,
        };
        Done { boards: boards.into(), answers, verdict, execution }
    }

    /// Prints its answer to the last of the boards, unless it ends first.
    fn work_on(
        &self,
        so_far: &[Board],
        Setting { limits, is_unlucky, has_spaced_cells }: Setting,
        execution: &mut Execution,
    ) -> Result<i64, Ending> {
        let (board, earlier) = so_far.split_last().expect("a board");
        let mut given = answer(board);
        let (mut before, mut after) = ("", "\n");
        for fault in self.faults.iter().filter(|it| it.shows_on(board, earlier, is_unlucky)) {
            match fault.does {
                Deed::Adds(more) => given += more,
                Deed::Negates => given = -given,
                Deed::Prints(number) => given = number,
                Deed::TakesEachFreeCell => given = greedy_answer(board),
                Deed::CrashesUnlessCellsAreSpaced if has_spaced_cells || board.cols() == 1 => {}
                Deed::Crashes | Deed::CrashesUnlessCellsAreSpaced => {
                    return Err(Ending::Signalled(11));
                }
                Deed::Ends => return Err(Ending::Exited(0)),
                Deed::Hangs => execution.cpu = Duration::MAX,
                Deed::Sleeps => {
                    execution.slept = limits.wall - execution.cpu;
                    return Err(Ending::WallLimit);
                }
                Deed::Floods => {
                    let lines = format!("\n{FLOOD}").repeat(2000);
                    execution.stdout.extend(lines.bytes());
                    return Err(Ending::OutputLimit);
                }
                Deed::TakesMs(time) => execution.cpu += Duration::from_millis(time),
                Deed::LeaksMib(size) => execution.memory += size << 20,
                Deed::EndsItsLineInSpaces => after = " \t\r\n",
                Deed::Indents => before = " ",
                Deed::LeavesOutTheLineEnd => after = "",
                Deed::Prompts => before = "Answer: ",
            }
            if execution.cpu > limits.cpu {
                execution.cpu = limits.cpu;
                return Err(Ending::CpuLimit);
            } else if execution.memory > limits.memory {
                return Err(Ending::MemoryLimit);
            }
        }
        let label = self.statement.label(earlier.len());
        execution.stdout.extend(format!("{label}{before}{given}{after}").bytes());
        Ok(given)
    }
}

impl Done {
    pub fn has_passed(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    /// Each board that it answered, with that answer.
    pub fn answered(&self) -> impl Iterator<Item = (&Board, i64)> {
        self.boards.iter().zip(self.answers.iter().copied())
    }

    pub fn has_every_number_right(&self) -> bool {
        self.answers.iter().copied().eq(self.boards.iter().map(answer))
    }
}
