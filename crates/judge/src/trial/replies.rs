//! A program's answer to each board, right or wrong. Diagnosis and partial credit rest on these.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use firenet_board::Board;
use firenet_parser::Answers;

use super::executor::Executor;
use crate::cases::{CONTEST_FILE, Failure, Test, Verdict};
use crate::{Cancel, Error};

/// Boards go unasked once time-outs have taken this much longer than the limit.
const MOST_TIME_LOST: Duration = Duration::from_secs(10);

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

pub struct Interview<'a> {
    executor: &'a Executor<'a>,
    time_lost: Mutex<Duration>,
}

impl<'a> Interview<'a> {
    pub fn new(executor: &'a Executor<'a>) -> Self {
        Self { executor, time_lost: Mutex::default() }
    }

    /// Asks about the boards in one file. If the output cannot be told apart by board, as after a
    /// crash, it asks about them in parts, and at last one by one.
    pub fn ask(&self, boards: &[Board], stop: Cancel<'_>) -> Result<Vec<Reply>, Error> {
        let time_lost = || self.time_lost.lock().unwrap_or_else(PoisonError::into_inner);
        let (executor, limit) = (self.executor, self.executor.allowance.cpu);
        if *time_lost() > limit + MOST_TIME_LOST {
            return Ok(Vec::new());
        }
        let test = Test::new(executor.options.format, boards.to_vec());
        let failure = match boards {
            [_] => executor.try_test(&test, limit, stop)?.err(),
            _ => executor.try_at_leisure(&test, stop)?.err(),
        };
        if let Some(Failure { verdict: Verdict::TimeLimit, execution, .. }) = &failure {
            *time_lost() += execution.wall;
        }
        if let Some(replies) = read_replies(test, failure.as_ref()) {
            return Ok(replies);
        }
        let parts = boards.chunks(boards.len().div_ceil(CONTEST_FILE.0));
        Ok(parts.map(|part| self.ask(part, stop)).collect::<Result<Vec<_>, _>>()?.concat())
    }
}

/// `None` if there are several boards, and the output does not have an answer's words for each.
pub fn read_replies(test: Test, failure: Option<&Failure>) -> Option<Vec<Reply>> {
    let failure = failure.filter(|failure| failure.verdict != Verdict::PresentationError);
    let printed = match failure {
        None => &test.expected[..],
        Some(Failure { mismatch: Some(_), execution, .. }) => &execution.stdout,
        Some(_) => &[],
    };
    let texts = [&test.expected[..], printed].map(String::from_utf8_lossy);
    let [due, printed] = texts.each_ref().map(|text| Vec::from_iter(text.split_ascii_whitespace()));
    let (each, has_placement) =
        (due.len().checked_div(test.boards.len())?, test.format.answers == Answers::Placement);
    let is_aligned = printed.len() == due.len();
    if !is_aligned && test.boards.len() > 1 {
        return None;
    }
    let reply = |(board, start): (Board, usize)| {
        let (words, count) =
            (start..start + each, if has_placement { 0 } else { start + each - 1 });
        let number = |words: &[&str]| words.get(count)?.parse().ok();
        let is_same = is_aligned && due[words.clone()] == printed[words];
        let given = number(&printed).filter(|_| is_aligned || has_placement);
        Reply { board, right: number(&due).unwrap_or_default(), given, is_right: is_same }
    };
    Some(test.boards.into_iter().zip((0..).step_by(each)).map(reply).collect())
}
