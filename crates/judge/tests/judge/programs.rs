//! Made-up programs, and judging them.

use std::time::Duration;

use firenet_board::{Board, Position};
use firenet_judge::counterexample::{Counterexample, examine};
use firenet_judge::executor::Executor;
use firenet_judge::options::Options;
use firenet_judge::trial::{Trial, try_plan};
use firenet_parser::{Format, Reader};
use firenet_problem::answers::write_proved_answer;
use firenet_problem::plan::plan;
use firenet_problem::test::Test;
use firenet_problem::user_tests::UserTest;
use firenet_problem::verdict::Verdict;
use firenet_program::execution::{Ending, Execute, Execution, Limits, Manner, Request};
use firenet_solver::Solver;

pub const MAIN: &Format = Format::FIRENET;
pub const LIMITS: Limits = Limits::new(Duration::from_secs(1), 32);
pub const CRASH: Ending = Ending::Signalled(11);
pub const FOR_EVER: Duration = Duration::from_secs(1_000_000);

/// What a program does about one board. Left as it is, it answers rightly and at once.
pub struct Turn<'a> {
    pub boards: &'a [Board],
    pub index: usize,
    pub manner: Manner,
    pub printed: String,
    pub cpu: Duration,
    pub slept: Duration,
    /// Bytes that it takes, and keeps.
    pub memory: u64,
    /// It ends once it has printed.
    pub ending: Option<Ending>,
}

impl Turn<'_> {
    pub fn board(&self) -> &Board {
        &self.boards[self.index]
    }

    pub fn is_last(&self) -> bool {
        self.index + 1 == self.boards.len()
    }

    pub fn previous(&self) -> Option<&Board> {
        self.boards[..self.index].last()
    }

    pub fn right(&self) -> usize {
        Solver::new().count(self.board())
    }

    pub fn say(&mut self, line: impl std::fmt::Display) {
        self.printed = format!("{line}\n");
    }

    pub fn crash(&mut self) {
        self.printed.clear();
        self.ending = Some(CRASH);
    }
}

/// What a program does, board by board.
pub type Habit<'a> = &'a (dyn Fn(&mut Turn<'_>) + Sync);

pub fn boards_in(input: &[u8], format: &'static Format) -> Vec<Board> {
    Reader::new(input, format).map(Result::unwrap).collect()
}

/// Plays the part of a process and of the sandbox, which stops it at the first limit that it exceeds.
pub fn execute(format: &'static Format, habit: Habit<'_>, request: Request<'_>) -> Execution {
    let Request { limits, manner, .. } = request;
    let mut done = Execution { limits, ..Execution::default() };
    let Ok(boards) = &Reader::new(request.input, format).collect::<Result<Vec<_>, _>>() else {
        return Execution { ending: CRASH, ..done };
    };
    for (index, board) in boards.iter().enumerate() {
        let mut right = Vec::new();
        write_proved_answer(&mut right, format, index as u64 + 1, board).unwrap();
        let printed = String::from_utf8(right).unwrap();
        let none = Duration::ZERO;
        let mut turn = Turn {
            boards,
            index,
            manner,
            printed,
            cpu: none,
            slept: none,
            memory: 0,
            ending: None,
        };
        habit(&mut turn);

        done.cpu += turn.cpu;
        done.slept += turn.slept;
        done.memory += turn.memory;
        if done.cpu > limits.cpu {
            return Execution { cpu: limits.cpu, ending: Ending::CpuLimit, ..done };
        } else if done.own_time() > limits.wall {
            return Execution { slept: limits.wall - done.cpu, ending: Ending::WallLimit, ..done };
        } else if done.memory > limits.memory {
            return Execution { ending: Ending::MemoryLimit, ..done };
        }
        done.stdout.extend(turn.printed.bytes());
        if let Some(ending) = turn.ending {
            return Execution { ending, ..done };
        }
    }
    done
}

pub fn program(format: &'static Format, habit: Habit<'_>) -> impl Execute {
    move |request: Request<'_>| execute(format, habit, request)
}

/// With no time for the sweep.
pub fn brief(format: &'static Format) -> Options<'static> {
    Options { budget: Some(Duration::ZERO), ..Options::new(format) }
}

pub fn trial_of(program: &dyn Execute, options: Options<'_>) -> Trial {
    let executor = Executor::new(program, LIMITS, options);
    try_plan(&executor, plan(options.format, options.tests)).unwrap()
}

pub fn trial(options: Options<'_>, habit: Habit<'_>) -> Trial {
    trial_of(&program(options.format, habit), options)
}

pub fn verdict(options: Options<'_>, habit: Habit<'_>) -> Verdict {
    trial(options, habit).failed.map_or(Verdict::Accepted, |failed| failed.failure.verdict)
}

/// The program must be rejected.
pub fn counterexample_of(executor: &Executor<'_>) -> Counterexample {
    let Options { format, tests, .. } = executor.options;
    examine(executor, try_plan(executor, plan(format, tests)).unwrap().failed.unwrap())
}

pub fn counterexample(options: Options<'_>, habit: Habit<'_>) -> Counterexample {
    counterexample_of(&Executor::new(&program(options.format, habit), LIMITS, options))
}

pub fn format(name: &str) -> &'static Format {
    Format::named(name).unwrap()
}

pub fn board(rows: &str) -> Board {
    rows.parse().unwrap()
}

pub fn boards(all: &[&str]) -> Vec<Board> {
    all.iter().map(|rows| board(rows)).collect()
}

pub fn millis(count: u64) -> Duration {
    Duration::from_millis(count)
}

/// A file of the user's own, in the main format.
pub fn users_test(input: &str) -> UserTest {
    let test = Test { input: input.into(), ..Test::new(MAIN, boards_in(input.as_bytes(), MAIN)) };
    UserTest {
        path: "own.in".into(),
        test,
        warnings: Vec::new(),
        answer_file: None,
        disagreement: None,
    }
}

/// The count of a program that puts a blockhouse on every cell that is still safe, in reading order.
pub fn greedy(board: &Board) -> usize {
    let mut placed = Vec::new();
    for row in 0..board.rows() {
        for col in 0..board.cols() {
            placed.push(Position::new(row, col));
            if firenet_board::check_placement(board, &placed).is_err() {
                placed.pop();
            }
        }
    }
    placed.len()
}
