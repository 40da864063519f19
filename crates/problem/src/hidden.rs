//! What a student may be shown when the tests are the teacher's own.

use std::collections::HashSet;

use firenet_board::Board;
use firenet_parser::Format;

use crate::plan::first_files;
use crate::size::Size;
use crate::small::{SMALL_SIDE, SmallBoards};
use crate::test::Test;
use crate::user_tests::UserTest;

pub struct HiddenTests<'a> {
    tests: &'a [UserTest],
    /// Their boards, but for those that anyone knows.
    secret: HashSet<&'a Board>,
}

impl<'a> HiddenTests<'a> {
    pub fn new(format: &'static Format, tests: &'a [UserTest]) -> Self {
        let mut secret: HashSet<_> = tests.iter().flat_map(|file| &file.test.boards).collect();
        let first_boards = first_files(format).into_iter().flat_map(|file| file.boards);
        for known in first_boards.chain([SmallBoards::simplest()]) {
            secret.remove(&known);
        }
        Self { tests, secret }
    }

    /// Whether an input is a whole test, or has one of the secret boards. A large board counts as
    /// one, since it was cut from one and may be nearly all of it.
    pub fn are_given_away_by(&self, input: &Test) -> bool {
        let is_secret =
            |board| self.secret.contains(board) || Size::of(board).longer_side() > SMALL_SIDE;
        input.boards.iter().any(is_secret)
            || self.tests.iter().any(|file| file.test.boards == input.boards)
    }
}
