//! Counting the right answers that partial credit is given for.

use std::collections::BTreeSet;
use std::time::Duration;

use firenet_board::{Board, Cell};
use firenet_problem::plan::contest_sized;
use firenet_problem::scored::ScoredBoards;
use firenet_problem::size::Size;
use firenet_problem::test::Test;
use firenet_problem::verdict::Verdict;
use firenet_program::execution::{Ending, ExecuteError};
use firenet_solver::Solver;

use crate::answers::{AnswerPlaces, Printed};
use crate::budget::Budget;
use crate::executor::Executor;

/// No more boards are asked about once time-outs have taken this much more than one time limit.
const MOST_TIME_LOST: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score {
    pub is_accepted: bool,
    pub right: usize,
    /// How many boards all submissions are scored on.
    pub out_of: usize,
    /// On how many of those the best guess is right.
    pub by_guessing: usize,
    /// Boards that were not tried, as it had timed out on too many others.
    pub not_reached: usize,
    /// Whether some boards were asked about again, each after an easy one.
    pub has_pairs: bool,
}

impl Score {
    /// The score of a program that is right on no board.
    pub fn zero(scored: &ScoredBoards) -> Self {
        Self {
            is_accepted: false,
            right: 0,
            out_of: scored.boards.len(),
            by_guessing: scored.by_guessing,
            not_reached: 0,
            has_pairs: false,
        }
    }
}

/// `None` if it could not be measured. The trial must have had all the `scored` boards.
pub fn score(executor: &Executor<'_>, scored: &ScoredBoards, verdict: Verdict) -> Option<Score> {
    let zero = Score::zero(scored);
    if verdict == Verdict::Accepted {
        return Some(Score { is_accepted: true, right: zero.out_of, ..zero });
    }
    let mut answering = Answering {
        executor,
        for_time_outs: Budget::new(executor.limits.cpu + MOST_TIME_LOST),
        files: Vec::new(),
        pairs: Vec::new(),
    };
    for file in contest_sized(scored.boards.iter().cloned(), executor.options.format) {
        answering.ask(file).ok()?;
    }
    let in_files: usize = answering.files.iter().map(Printed::boards).sum();
    let all_printed = answering.files.iter().chain(&answering.pairs);
    let all_places: BTreeSet<_> = all_printed.flat_map(Printed::possible_places).collect();
    Some(Score {
        right: all_places.iter().map(|places| answering.boards_right(places)).max().unwrap_or(0),
        not_reached: zero.out_of - in_files - answering.pairs.len(),
        has_pairs: !answering.pairs.is_empty(),
        ..zero
    })
}

/// What a program has printed for the scored boards.
struct Answering<'a> {
    executor: &'a Executor<'a>,
    for_time_outs: Budget,
    files: Vec<Printed>,
    /// Each is an easy board, and then the one that counts. Alone, that one would earn credit for
    /// a program that answers only the first board of a file.
    pairs: Vec<Printed>,
}

impl Answering<'_> {
    /// If the output cannot be matched to the boards, as after a crash, each is asked about in a pair.
    fn ask(&mut self, boards: Vec<Board>) -> Result<(), ExecuteError> {
        let Some(printed) = self.execute(boards.clone())? else { return Ok(()) };
        if boards.len() == 1 || printed.fits_its_boards() {
            self.files.push(printed);
            return Ok(());
        }
        for board in boards {
            let pair = self.execute(vec![easy_board_before(&board), board])?;
            self.pairs.extend(pair);
        }
        Ok(())
    }

    /// `None` once time-outs have cost too much.
    fn execute(&mut self, boards: Vec<Board>) -> Result<Option<Printed>, ExecuteError> {
        if self.for_time_outs.is_spent() {
            return Ok(None);
        }
        let test = Test::new(self.executor.options.format, boards);
        let mut execution = self.executor.execute_for_output(&test)?;
        match execution.ending {
            Ending::CpuLimit | Ending::WallLimit => self.for_time_outs.spend(execution.own_time()),
            // Memory is sampled, so it is chance how much is printed after the limit is exceeded.
            Ending::MemoryLimit => execution.stdout.clear(),
            _ => {}
        }
        Ok(Some(Printed::new(test, &execution.stdout)))
    }

    fn boards_right(&self, places: &AnswerPlaces) -> usize {
        let in_files = self.files.iter().flat_map(|file| file.are_right(places));
        let in_pairs = self.pairs.iter().flat_map(|pair| pair.are_right(places).into_iter().nth(1));
        in_files.chain(in_pairs).filter(|&is_right| is_right).count()
    }
}

/// An open square with another answer, so that repeating an answer earns nothing.
fn easy_board_before(board: &Board) -> Board {
    let side = if Solver::new().count(board) == 3 { 2 } else { 3 };
    Size::square(side).board(|_, _| Cell::Open)
}
