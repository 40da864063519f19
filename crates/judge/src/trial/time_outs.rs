//! Confirming a suspected time-out, and finding the board that causes it.
//!
//! A file's first execution runs beside others and may be stopped early, so a time-out there is only
//! a suspicion. The verdict comes from a second execution, alone and under the whole limit.

use std::time::Duration;

use firenet_board::Board;
use firenet_problem::plan::{CONTEST_BOARDS, Origin};
use firenet_problem::size::rank;
use firenet_problem::small::SmallBoards;
use firenet_problem::test::Test;
use firenet_problem::verdict::Verdict;
use firenet_program::execution::ExecuteError;

use crate::budget::Budget;
use crate::executor::Executor;
use crate::tried::{Slowest, Tried};

/// How much of the program's own time may go into trying a file's boards one by one.
const SEARCH_TIME: Duration = Duration::from_secs(15);

/// What the second execution showed.
pub struct Confirmation {
    /// What was tried: the whole file, or a board that failed alone.
    pub test: Test,
    pub tried: Tried,
    pub slowest: Option<Slowest>,
}

/// Tries each board of the file alone, and then the whole file. If one board exceeds the limit, the
/// file is not tried: the user then waits out the limit only once, and is shown that board.
pub fn confirm(
    executor: &Executor<'_>,
    test: Test,
    origin: &Origin,
) -> Result<Confirmation, ExecuteError> {
    let limit = executor.limits.cpu;
    let mut budget = Budget::new(SEARCH_TIME);
    let mut times = Vec::new();
    let mut other_failure = None;
    for Suspect { board, index } in suspects(&test, origin) {
        let single = Test::new(test.format, vec![board]);
        let tried = executor.try_alone_for(limit, &single)?;
        if tried.verdict == Verdict::TimeLimit {
            return Ok(Confirmation { test: single, tried, slowest: None });
        }
        budget.spend(tried.execution.own_time());
        if !tried.has_passed() {
            other_failure.get_or_insert(Confirmation { test: single, tried, slowest: None });
        } else if let Some(index) = index {
            times.push(Slowest { index, time: tried.execution.cpu });
        }
        if budget.is_spent() {
            break;
        }
    }
    let tried = executor.try_alone_for(limit, &test)?;
    // The file's pass does not undo a failure that was seen on the way.
    if let Some(failure) = other_failure.filter(|_| tried.has_passed()) {
        return Ok(failure);
    }
    let has_passed_each_board = times.len() == test.boards.len();
    let mut slowest = None;
    if has_passed_each_board && tried.verdict == Verdict::TimeLimit {
        slowest = times.into_iter().max_by_key(|board| board.time);
    }
    Ok(Confirmation { test, tried, slowest })
}

/// A board that may exceed the time limit alone.
struct Suspect {
    board: Board,
    /// The board's index in the file. `None` for the simplest board, which shows a program that hangs
    /// on any input.
    index: Option<usize>,
}

/// The boards to try alone, smallest first.
fn suspects(test: &Test, origin: &Origin) -> Vec<Suspect> {
    let mut suspects = Vec::new();
    // With a user's tests, only their boards may decide the verdict.
    if !matches!(origin, Origin::User(_)) {
        suspects.push(Suspect { board: SmallBoards::simplest(), index: None });
    }
    if (2..=CONTEST_BOARDS).contains(&test.boards.len()) {
        for (index, board) in test.boards.iter().enumerate() {
            suspects.push(Suspect { board: board.clone(), index: Some(index) });
        }
    }
    suspects.sort_by_key(|suspect| rank(&suspect.board));
    suspects
}
