//! From a failure to one that stands. A time-out must happen again, under the whole limit, with
//! nothing else running.

use std::time::{Duration, Instant};

use super::executor::Executor;
use crate::Error;
use crate::cases::{CONTEST_FILE, Failure, Origin, SmallBoards, Test, Verdict, rank};
use crate::process::Execution;

/// How long the boards of a file that timed out are tried one by one.
const SEARCH_TIME: Duration = Duration::from_secs(15);

/// An input on which the program failed.
#[derive(Clone, Debug)]
pub struct Found {
    pub test: Test,
    pub failure: Failure,
    /// Where it first failed.
    pub origin: Origin,
    /// After a time-out that no board causes alone: the index of the slowest, and its time.
    pub slowest: Option<(usize, Duration)>,
    /// Whether a smaller board than its first was seen to fail with another verdict.
    pub has_lesser_failure: bool,
}

pub enum Confirmed {
    Passes(Execution),
    Fails(Box<Found>),
}

pub fn confirm(
    executor: &Executor<'_>,
    origin: Origin,
    test: &Test,
    failure: Failure,
) -> Result<Confirmed, Error> {
    let fails = |test: &Test, failure, slowest| {
        Confirmed::Fails(Box::new(Found {
            test: test.clone(),
            failure,
            origin: origin.clone(),
            slowest,
            has_lesser_failure: false,
        }))
    };
    if failure.verdict != Verdict::TimeLimit {
        return Ok(fails(test, failure, None));
    }
    let (started, mut times) = (Instant::now(), Vec::new());
    for (index, single) in single_boards(test, &origin) {
        match executor.try_alone(&single)? {
            Ok(execution) => times.extend(index.map(|index| (index, execution.cpu))),
            Err(failure) if failure.verdict == Verdict::TimeLimit => {
                return Ok(fails(&single, failure, None));
            }
            Err(_) => {}
        }
        if started.elapsed() > SEARCH_TIME {
            break;
        }
    }
    let all_timed = times.len() == test.boards.len();
    let slowest = times.into_iter().max_by_key(|&(_, time)| time).filter(|_| all_timed);
    Ok(match executor.try_alone(test)? {
        Ok(execution) => Confirmed::Passes(execution),
        Err(failure) if failure.verdict == Verdict::TimeLimit => fails(test, failure, slowest),
        Err(failure) => fails(test, failure, None),
    })
}

/// The boards that may time out alone, smallest first, each with its index in the file. A user's
/// tests decide the verdict, so to those the simplest board is not added.
fn single_boards(test: &Test, origin: &Origin) -> impl Iterator<Item = (Option<usize>, Test)> {
    let are_few = (2..=CONTEST_FILE.0).contains(&test.boards.len());
    let mut boards: Vec<_> = (0..).map(Some).zip(test.boards.clone()).filter(|_| are_few).collect();
    boards.extend((!matches!(origin, Origin::User(_))).then(|| (None, SmallBoards::simplest())));
    boards.sort_by_key(|(_, board)| rank(board));
    let format = test.format;
    boards.into_iter().map(move |(index, board)| (index, Test::new(format, vec![board])))
}
