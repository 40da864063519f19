//! A program's answer to each board, right or wrong. The diagnosis rests on these.

use std::time::Duration;

use firenet_board::Board;
use firenet_parser::Answers;
use firenet_problem::plan::CONTEST_BOARDS;
use firenet_problem::test::Test;
use firenet_problem::verdict::Verdict;
use firenet_program::execution::{Cancel, ExecuteError};

use crate::executor::Executor;
use crate::tried::Tried;

/// An execution counts for at least this, since a quick one costs the judge more than the program.
const LEAST_CHARGE: Duration = Duration::from_millis(4);

/// Asking again about a part of a file counts for this much more. Otherwise a program that prints
/// one line and ends would be asked about many hundreds of boards, one by one.
const CHARGE_FOR_A_PART: Duration = Duration::from_millis(30);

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

/// The replies that a program has given so far.
pub struct Replies<'a> {
    executor: &'a Executor<'a>,
    /// No more boards are asked about after this much of the program's own time.
    most_time: Duration,
    pub time_taken: Duration,
    pub replies: Vec<Reply>,
}

impl<'a> Replies<'a> {
    pub fn new(executor: &'a Executor<'a>, most_time: Duration) -> Self {
        Self { executor, most_time, time_taken: Duration::ZERO, replies: Vec::new() }
    }

    /// Asks about the boards in one file. If the output cannot be told apart by board, as after a
    /// crash, it asks about them in parts, and at last one by one.
    ///
    /// A wrong answer in a long file may come from the file's length, and not from its board. So
    /// such boards are asked about again in short files, and only those replies count.
    pub fn ask(&mut self, boards: &[Board], stop: Cancel<'_>) -> Result<(), ExecuteError> {
        let executor = self.executor;
        let limit = executor.limits.cpu;
        if self.time_taken > self.most_time {
            return Ok(());
        }
        let test = Test::new(executor.options.format, boards.to_vec());
        let tried = match boards {
            [_] => executor.try_for(limit, &test, stop)?,
            _ => executor.try_test(&test, stop)?,
        };
        self.time_taken += tried.execution.own_time().max(LEAST_CHARGE);
        if let Some(replies) = read_replies(&test, &tried) {
            if boards.len() <= CONTEST_BOARDS {
                self.replies.extend(replies);
                return Ok(());
            }
            let mut to_ask_again = Vec::new();
            for reply in replies {
                if reply.is_right {
                    self.replies.push(reply);
                } else {
                    to_ask_again.push(reply.board);
                }
            }
            return to_ask_again.chunks(CONTEST_BOARDS).try_for_each(|short| self.ask(short, stop));
        }
        for part in boards.chunks(boards.len().div_ceil(CONTEST_BOARDS)) {
            self.ask(part, stop)?;
            self.time_taken += CHARGE_FOR_A_PART;
        }
        Ok(())
    }
}

/// The reply to each board of a test that was tried. `None` if there are
/// several boards, and the output does not have as many words as the right one.
pub fn read_replies(test: &Test, tried: &Tried) -> Option<Vec<Reply>> {
    let expected = String::from_utf8_lossy(&test.expected);
    let output = String::from_utf8_lossy(match tried.verdict {
        // Right answers count as the expected output, in whatever layout or placement they came.
        Verdict::Accepted | Verdict::PresentationError => &test.expected,
        Verdict::WrongAnswer => &tried.execution.stdout,
        // What it printed before it crashed or exceeded a limit counts as nothing.
        _ => &[],
    });
    let due: Vec<_> = expected.split_ascii_whitespace().collect();
    let printed: Vec<_> = output.split_ascii_whitespace().collect();
    let is_aligned = printed.len() == due.len();
    if !is_aligned && test.boards.len() > 1 {
        return None;
    }
    let words_each = due.len().checked_div(test.boards.len())?;
    let has_placement = test.format.answers == Answers::Placement;
    let mut replies = Vec::new();
    for (index, board) in test.boards.iter().enumerate() {
        let words = index * words_each..(index + 1) * words_each;
        // A placement follows its count, and a label such as `Case :1` comes before it.
        let place_of_count = if has_placement { words.start } else { words.end - 1 };
        let count_in = |all: &[&str]| all.get(place_of_count)?.parse().ok();
        replies.push(Reply {
            board: board.clone(),
            right: count_in(&due).unwrap_or_default(),
            // A wrong placement has another length, but its count is still the first word.
            given: if is_aligned || has_placement { count_in(&printed) } else { None },
            is_right: is_aligned && due[words.clone()] == printed[words],
        });
    }
    Some(replies)
}
