//! The files that a program is given, in their order. They depend on nothing but the format and the
//! user's tests: no clock and no program has a say.

use firenet_board::Board;
use firenet_parser::Format;

use super::contest::{SEED, seeded_contest_files};
use super::densities::coarse_densities;
use super::draw::RandomBoards;
use super::file::{Origin, OwnFile, contest_sized};
use super::orders::mixed_files;
use super::sweep::sweep_files;
use crate::size::Size;
use crate::small::{SMALL_SIDE, SmallBoards};
use crate::test::Test;
use crate::user_tests::UserTest;

/// The boards of the long file. They overflow an array of 1,024 with a little to spare.
const LONG_FILE: usize = 1100;

/// A file of the plan. Its answers are not proved until it is made [into a test](Self::into_test).
pub enum PlannedFile<'a> {
    Users(&'a UserTest),
    Own(OwnFile),
}

impl PlannedFile<'_> {
    pub fn origin(&self) -> Origin {
        match self {
            Self::Users(file) => Origin::User(file.path.clone()),
            Self::Own(file) => file.origin.clone(),
        }
    }

    pub fn boards(&self) -> &[Board] {
        match self {
            Self::Users(file) => &file.test.boards,
            Self::Own(file) => &file.boards,
        }
    }

    pub fn into_test(self, format: &'static Format) -> Test {
        match self {
            Self::Users(file) => file.test.clone(),
            Self::Own(file) => Test::new(format, file.boards),
        }
    }
}

pub struct Plan<'a> {
    /// What every program is given, the most telling first.
    pub opening: Vec<PlannedFile<'a>>,
    /// What follows, to its end or for as long as a budget lasts. Nothing is drawn until it is asked for.
    pub sweep: Box<dyn Iterator<Item = PlannedFile<'a>> + 'a>,
}

/// The user's tests, if there are any, take the place of all others.
pub fn plan<'a>(format: &'static Format, tests: Option<&'a [UserTest]>) -> Plan<'a> {
    if let Some(tests) = tests {
        let opening = tests.iter().map(PlannedFile::Users).collect();
        return Plan { opening, sweep: Box::new(std::iter::empty()) };
    }
    let opening = opening(format, SEED).into_iter().map(PlannedFile::Own).collect();
    let in_the_sweep = |boards| PlannedFile::Own(OwnFile { origin: Origin::Sweep, boards });
    Plan { opening, sweep: Box::new(sweep_files(format).map(in_the_sweep)) }
}

/// The files that come before the sweep.
pub fn opening(format: &'static Format, seed: u64) -> Vec<OwnFile> {
    let mut files = seeded_contest_files(format, seed);
    let mut add = |origin, boards| files.push(OwnFile { origin, boards });
    for boards in contest_sized(coarse_densities(format), format) {
        add(Origin::Densities, boards);
    }
    for boards in mixed_files(format) {
        add(Origin::Orders, boards);
    }
    if format.most_boards() >= LONG_FILE {
        add(Origin::LongFile, long_file(format));
    }
    files
}

/// Up to half of it is the very smallest boards: in the main format, every one up to 3 × 3.
fn long_file(format: &'static Format) -> Vec<Board> {
    let mut random = RandomBoards::new(format, 9);
    let smallest = SmallBoards::of(format).boards().take(LONG_FILE / 2);
    let mut boards: Vec<_> = smallest.take_while(|board| board.rows() < SMALL_SIDE).collect();
    boards.resize_with(LONG_FILE, || random.scatter(Size::square(SMALL_SIDE)));
    random.shuffled(boards)
}
