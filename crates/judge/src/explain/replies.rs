//! A program's answer to each board, right or wrong. Diagnosis and partial credit rest on these.

use std::time::Duration;

use firenet_board::Board;
use firenet_parser::Answers;

use crate::cases::{CONTEST_BOARDS, Failure, Test, Verdict};
use crate::error::Error;
use crate::process::Cancel;
use crate::trial::Executor;

/// Boards go unasked once time-outs have taken this much longer than the limit.
const MOST_TIME_LOST: Duration = Duration::from_secs(10);

/// An execution counts for at least this. A program that prints one line and ends costs the judge
/// far more than it takes itself, and would be asked about thousands of boards one by one.
const LEAST_CHARGE: Duration = Duration::from_millis(4);

#[derive(Clone, Debug)]
pub struct Reply {
    pub board: Board,
    /// The proved answer.
    pub right: i64,
    /// The number that it printed, if it printed one and ended well.
    pub given: Option<i64>,
    /// A right number is not enough where a label or a placement goes with it.
    pub is_right: bool,
}

/// Collects replies for at most some of the program's own time.
pub struct Asker<'a> {
    executor: &'a Executor<'a>,
    most_time: Duration,
    time_lost: Duration,
    pub time_taken: Duration,
    pub replies: Vec<Reply>,
}

impl<'a> Asker<'a> {
    pub fn new(executor: &'a Executor<'a>, most_time: Duration) -> Self {
        let no_time = Duration::ZERO;
        Self { executor, most_time, time_lost: no_time, time_taken: no_time, replies: Vec::new() }
    }

    /// Asks about the boards in one file. If the output cannot be told apart by board, as after a
    /// crash, it asks about them in parts, and at last one by one.
    pub fn ask(&mut self, boards: &[Board], stop: Cancel<'_>) -> Result<(), Error> {
        let executor = self.executor;
        let limit = executor.limits.cpu;
        if self.time_taken > self.most_time || self.time_lost > limit + MOST_TIME_LOST {
            return Ok(());
        }
        let test = Test::new(executor.options.format, boards.to_vec());
        let tried = match boards {
            [_] => executor.try_without_suspicion(&test, limit, stop)?,
            _ => executor.try_test(&test, stop)?,
        };
        self.time_taken += tried.execution().own_time().max(LEAST_CHARGE);
        if tried.verdict() == Verdict::TimeLimit {
            self.time_lost += tried.execution().own_time();
        }
        if let Some(replies) = read_replies(test, tried.failure()) {
            self.replies.extend(replies);
            return Ok(());
        }
        boards
            .chunks(boards.len().div_ceil(CONTEST_BOARDS))
            .try_for_each(|part| self.ask(part, stop))
    }
}

/// `None` if there are several boards, and the output does not have an answer's words for each.
pub fn read_replies(test: Test, failure: Option<&Failure>) -> Option<Vec<Reply>> {
    let output = match failure {
        None | Some(Failure { verdict: Verdict::PresentationError, .. }) => &test.expected[..],
        Some(Failure { mismatch: Some(_), execution, .. }) => &execution.stdout,
        Some(_) => &[],
    };
    let expected = String::from_utf8_lossy(&test.expected);
    let output = String::from_utf8_lossy(output);
    let due: Vec<_> = expected.split_ascii_whitespace().collect();
    let printed: Vec<_> = output.split_ascii_whitespace().collect();
    let is_aligned = printed.len() == due.len();
    if !is_aligned && test.boards.len() > 1 {
        return None;
    }
    let words_each = due.len().checked_div(test.boards.len())?;
    let has_placement = test.format.answers == Answers::Placement;
    let reply = |(index, board): (usize, Board)| {
        let words = index * words_each..(index + 1) * words_each;
        // A placement follows its count, and a label comes before it.
        let count_at = if has_placement { words.start } else { words.end - 1 };
        let count = |all: &[&str]| all.get(count_at)?.parse().ok();
        Reply {
            board,
            right: count(&due).unwrap_or_default(),
            given: count(&printed).filter(|_| is_aligned || has_placement),
            is_right: is_aligned && due[words.clone()] == printed[words],
        }
    };
    Some(test.boards.into_iter().enumerate().map(reply).collect())
}
