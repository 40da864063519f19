//! Partial credit: how many of one fixed set of boards a program gets right.

use std::collections::HashSet;
use std::time::Duration;

use firenet_board::Board;

use super::replies::Asker;
use crate::cases::{contest_files, contest_sized, rank};
use crate::trial::{Executor, Options};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score {
    pub right: usize,
    /// How many boards all submissions are scored on.
    pub out_of: usize,
    /// Boards that were not tried, as it had timed out on too many others.
    pub not_reached: usize,
}

impl Score {
    pub(super) fn of(right: usize, boards: &[Board]) -> Self {
        Self { right, out_of: boards.len(), not_reached: 0 }
    }
}

/// The distinct boards of the user's tests or of the contest-sized files, smallest first, so that
/// a program that is too slow for the large ones has its credit for the rest.
pub fn scored_boards(options: Options<'_>) -> Vec<Board> {
    let mut boards: Vec<_> = match options.tests {
        Some(tests) => tests.iter().flat_map(|file| file.test.boards.clone()).collect(),
        None => contest_files(options.format).into_iter().flat_map(|(_, boards)| boards).collect(),
    };
    let mut seen = HashSet::new();
    boards.retain(|board| seen.insert(board.clone()));
    boards.sort_by_key(rank);
    boards
}

/// `None` if the options ask for none, or if it could not be measured.
pub fn score(executor: &Executor<'_>, is_accepted: bool) -> Option<Score> {
    let boards = executor.options.scored?;
    if is_accepted {
        // The trial had all of these boards.
        return Some(Score::of(boards.len(), boards));
    }
    let mut asker = Asker::new(executor, Duration::MAX);
    for file in contest_sized(boards.iter().cloned(), executor.options.format) {
        asker.ask(&file, &|| false).ok()?;
    }
    let right = asker.replies.iter().filter(|reply| reply.is_right).count();
    Some(Score { not_reached: boards.len() - asker.replies.len(), ..Score::of(right, boards) })
}
