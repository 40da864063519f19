//! The files that a program is given, in their order. They depend on nothing but the format and the
//! user's tests: no clock and no program has a say.

use firenet_board::Board;
use firenet_parser::Format;

use super::contest::contest_files;
use super::densities::coarse_densities;
use super::draw::Pen;
use super::file::{Origin, contest_sized};
use super::orders::mixed_files;
use super::small::{SMALL_SIDE, SmallBoards};
use super::sweep::sweep_files;
use super::test::Test;
use super::user_tests::UserTest;

/// The boards of the long file. They overflow an array of 1,024 with a little to spare.
const LONG_FILE: usize = 1100;

/// Its answers are proved only when it is wanted.
pub enum PlannedFile<'a> {
    Users(&'a UserTest),
    Own { origin: Origin, boards: Vec<Board> },
}

impl PlannedFile<'_> {
    pub fn origin(&self) -> Origin {
        match self {
            Self::Users(file) => Origin::User(file.path.clone()),
            Self::Own { origin, .. } => origin.clone(),
        }
    }

    pub fn boards(&self) -> &[Board] {
        match self {
            Self::Users(file) => &file.test.boards,
            Self::Own { boards, .. } => boards,
        }
    }

    pub fn into_test(self, format: &'static Format) -> Test {
        match self {
            Self::Users(file) => file.test.clone(),
            Self::Own { boards, .. } => Test::new(format, boards),
        }
    }
}

pub struct Plan<'a> {
    /// What every program is given, the most telling first.
    pub opening: Vec<PlannedFile<'a>>,
    /// What follows for as long as the budget lasts. Nothing is drawn until it is asked for.
    pub sweep: Box<dyn Iterator<Item = PlannedFile<'a>> + 'a>,
}

/// The user's tests, if there are any, take the place of all others.
pub fn plan<'a>(format: &'static Format, tests: Option<&'a [UserTest]>) -> Plan<'a> {
    if let Some(tests) = tests {
        let opening = tests.iter().map(PlannedFile::Users).collect();
        return Plan { opening, sweep: Box::new(std::iter::empty()) };
    }
    let from = |origin: Origin| move |boards| PlannedFile::Own { origin: origin.clone(), boards };
    let contest = contest_files(format).into_iter().map(|(origin, boards)| from(origin)(boards));
    let densities = contest_sized(coarse_densities(format), format).map(from(Origin::Densities));
    let orders = mixed_files(format).into_iter().map(from(Origin::Orders));
    let long = long_file(format).map(from(Origin::LongFile));
    Plan {
        opening: contest.chain(densities).chain(orders).chain(long).collect(),
        sweep: Box::new(sweep_files(format).map(from(Origin::Sweep))),
    }
}

/// Up to half of it is the very smallest boards: in the main format, every one up to 3 × 3.
fn long_file(format: &'static Format) -> Option<Vec<Board>> {
    if format.most_boards() < LONG_FILE {
        return None;
    }
    let mut pen = Pen::new(format, 9);
    let smallest = SmallBoards::of(format).boards().take(LONG_FILE / 2);
    let mut boards: Vec<_> = smallest.take_while(|board| board.rows() < SMALL_SIDE).collect();
    boards.resize_with(LONG_FILE, || pen.scatter((SMALL_SIDE, SMALL_SIDE)));
    Some(pen.shuffled(boards))
}
