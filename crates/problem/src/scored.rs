//! The boards on which everyone in a class is scored.

use std::collections::{HashMap, HashSet};

use firenet_board::Board;
use firenet_parser::Format;
use firenet_solver::Solver;

use crate::plan::contest_files;
use crate::size::{Size, rank};
use crate::user_tests::UserTest;

pub struct ScoredBoards {
    /// Smallest first, so that a program that is too slow for the large ones has credit for the rest.
    pub boards: Vec<Board>,
    /// On how many the best guess is right. A guess is one number for all, or each board's side.
    pub by_guessing: usize,
}

impl ScoredBoards {
    /// The distinct boards of the user's tests, or else of the contest-sized files.
    pub fn new(format: &'static Format, tests: Option<&[UserTest]>) -> Self {
        let mut boards: Vec<_> = match tests {
            Some(tests) => tests.iter().flat_map(|file| file.test.boards.clone()).collect(),
            None => contest_files(format).into_iter().flat_map(|file| file.boards).collect(),
        };
        let mut seen = HashSet::new();
        boards.retain(|board| seen.insert(board.clone()));
        boards.sort_by_key(rank);
        Self { by_guessing: right_by_guessing(&boards), boards }
    }
}

#[derive(PartialEq, Eq, Hash)]
enum Guess {
    Always(usize),
    Rows,
    Columns,
    ShorterSide,
    LongerSide,
}

fn right_by_guessing(boards: &[Board]) -> usize {
    let mut times_right = HashMap::new();
    for board in boards {
        let answer = Solver::new().count(board);
        for (guess, number) in [
            (Guess::Always(answer), answer),
            (Guess::Rows, board.rows()),
            (Guess::Columns, board.cols()),
            (Guess::ShorterSide, Size::of(board).shorter_side()),
            (Guess::LongerSide, Size::of(board).longer_side()),
        ] {
            *times_right.entry(guess).or_default() += usize::from(number == answer);
        }
    }
    times_right.into_values().max().unwrap_or_default()
}
