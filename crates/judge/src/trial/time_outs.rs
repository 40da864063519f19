//! From a time-out to one that stands, and to the board that causes it.

use std::time::Duration;

use super::budget::Budget;
use super::executor::Executor;
use crate::cases::{CONTEST_BOARDS, Failure, Origin, SmallBoards, Test, Tried, Verdict, rank};
use crate::error::Error;

/// For trying the boards of a file that timed out one by one.
const SEARCH_TIME: Duration = Duration::from_secs(15);

/// An input on which the program failed.
#[derive(Clone, Debug)]
pub struct Found {
    pub test: Test,
    pub failure: Failure,
    /// Where it first failed.
    pub origin: Origin,
    /// After a time-out that no board causes alone.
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
) -> Result<Confirmation, Error> {
    let limit = executor.limits.cpu;
    let mut budget = Budget::new(SEARCH_TIME);
    let mut times = Vec::new();
    for index in suspects(&test, origin) {
        let board = index.map_or_else(SmallBoards::simplest, |index| test.boards[index].clone());
        let single = Test::new(test.format, vec![board]);
        let tried = executor.try_alone(&single, limit)?;
        if tried.verdict() == Verdict::TimeLimit {
            return Ok(Confirmation { test: single, tried, slowest: None });
        }
        if let (Some(index), Tried::Passed(execution)) = (index, &tried) {
            times.push(Slowest { index, time: execution.cpu });
        }
        budget.spend(tried.execution().own_time());
        if budget.is_spent() {
            break;
        }
    }
    let tried = executor.try_alone(&test, limit)?;
    let is_known = times.len() == test.boards.len() && tried.verdict() == Verdict::TimeLimit;
    let slowest = times.into_iter().max_by_key(|board| board.time).filter(|_| is_known);
    Ok(Confirmation { test, tried, slowest })
}

/// The indices of the boards to try alone, smallest first. `None` is the simplest of all boards,
/// which is not added to a user's tests, as those decide the verdict.
fn suspects(test: &Test, origin: &Origin) -> Vec<Option<usize>> {
    let mut suspects = Vec::new();
    if !matches!(origin, Origin::User(_)) {
        suspects.push(None);
    }
    if (2..=CONTEST_BOARDS).contains(&test.boards.len()) {
        let mut indices: Vec<_> = (0..test.boards.len()).collect();
        indices.sort_by_key(|&index| rank(&test.boards[index]));
        suspects.extend(indices.into_iter().map(Some));
    }
    suspects
}
