//! Confirming a suspected time-out, and finding the board that causes it.

use std::time::Duration;

use firenet_board::Board;
use firenet_problem::plan::{CONTEST_BOARDS, Origin};
use firenet_problem::size::rank;
use firenet_problem::small::SmallBoards;
use firenet_problem::test::Test;
use firenet_problem::verdict::Verdict;

use super::budget::Budget;
use super::executor::Executor;
use super::tried::{Failure, Tried};
use crate::error::ToolchainError;

/// The submission's own time for trying, one by one, the boards of a file that timed out.
const SEARCH_TIME: Duration = Duration::from_secs(15);

/// An input on which the program failed.
#[derive(Clone, Debug)]
pub struct FailedTest {
    pub test: Test,
    pub failure: Failure,
    /// The part of the plan in which it first failed.
    pub origin: Origin,
    /// Set after a time-out that no board causes alone.
    pub slowest: Option<Slowest>,
}

/// The board of a file that takes the longest alone.
#[derive(Clone, Copy, Debug)]
pub struct Slowest {
    pub index: usize,
    pub time: Duration,
}

/// The execution that settles a suspected time-out.
pub struct Confirmation {
    /// The file, or one board that exceeds the limit alone.
    pub test: Test,
    pub tried: Tried,
    pub slowest: Option<Slowest>,
}

/// Tries a file again, alone and under the whole limit. Its boards come first, one by one, so that
/// the user waits out the limit only once.
pub fn confirm(
    executor: &Executor<'_>,
    test: Test,
    origin: &Origin,
) -> Result<Confirmation, ToolchainError> {
    let limit = executor.limits.cpu;
    let mut budget = Budget::new(SEARCH_TIME);
    let mut times = Vec::new();
    for Suspect { board, index } in suspects(&test, origin) {
        let single = Test::new(test.format, vec![board]);
        let tried = executor.try_alone_for(limit, &single)?;
        if tried.verdict() == Verdict::TimeLimit {
            return Ok(Confirmation { test: single, tried, slowest: None });
        }
        if let Some(index) = index
            && let Tried::Passed(execution) = &tried
        {
            times.push(Slowest { index, time: execution.cpu });
        }
        budget.spend(tried.execution().own_time());
        if budget.is_spent() {
            break;
        }
    }
    let tried = executor.try_alone_for(limit, &test)?;
    let has_passed_each_board = times.len() == test.boards.len();
    let mut slowest = None;
    if has_passed_each_board && tried.verdict() == Verdict::TimeLimit {
        slowest = times.into_iter().max_by_key(|board| board.time);
    }
    Ok(Confirmation { test, tried, slowest })
}

/// A board that may exceed the time limit alone.
struct Suspect {
    board: Board,
    /// Its place in the file, if it comes from there.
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
