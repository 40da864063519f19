//! Partial credit: how many of one fixed set of boards a program gets right.

use std::collections::HashSet;

use firenet_board::Board;

use crate::Error;
use crate::cases::{contest_files, contest_sized, rank};
use crate::trial::{Executor, Interview, Options};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score {
    pub right: usize,
    /// Boards that were not tried, as it had timed out on too many others.
    pub not_reached: usize,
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

pub fn score(executor: &Executor<'_>, boards: &[Board]) -> Result<Score, Error> {
    let (interview, mut score) =
        (Interview::new(executor), Score { right: 0, not_reached: boards.len() });
    for file in contest_sized(boards.iter().cloned(), executor.options.format) {
        let replies = interview.ask(&file, &|| false)?;
        score.right += replies.iter().filter(|reply| reply.is_right).count();
        score.not_reached -= replies.len();
    }
    Ok(score)
}
