//! What the boards that a program gets wrong have in common.

use firenet_board::{Board, Cell};

use super::replies::Reply;
use crate::mistakes::Crossings;

/// Something measured that points towards a cause. A count is of the boards that it rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    /// It is right on the counterexample's mirror image, left to right or top to bottom.
    RightWhenMirrored,
    RightWhenTransposed,
    RightOnSquares(usize),
    RightWithoutWalls(usize),
    RightWithoutPits(usize),
    /// It is right on all `boards` that have fewer than `least`, and mostly wrong from there on.
    WrongOnlyFrom {
        measure: Measure,
        least: usize,
        boards: usize,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    /// Of the row runs and the column runs, whichever are more.
    Runs,
    /// The longer one.
    Side,
    Cells,
}

/// That a kind of board has no wrong answer means something only if, at the rate among the other
/// boards, this many would be expected. By chance that happens less than one time in a hundred.
const EXPECTED_WRONG: f64 = 5.0;

/// A threshold below this tells nothing: every wrong method is right on the very smallest boards.
const LEAST_THRESHOLD: [(Measure, usize); 3] =
    [(Measure::Runs, 9), (Measure::Side, 5), (Measure::Cells, 17)];

pub fn facts(replies: &[Reply]) -> impl Iterator<Item = Fact> {
    let right_on = |is_of_kind: fn(&Board) -> bool| {
        Split::of(replies.iter().map(|reply| (is_of_kind(&reply.board), reply.is_right))).evidence()
    };
    let facts = [
        right_on(|board| board.rows() == board.cols()).map(Fact::RightOnSquares),
        right_on(|board| board.count(Cell::Wall) == 0).map(Fact::RightWithoutWalls),
        right_on(|board| board.count(Cell::Pit) == 0).map(Fact::RightWithoutPits),
        threshold(replies),
    ];
    facts.into_iter().flatten()
}

/// The measure that best parts the wrong boards from the right ones, if one does it well.
fn threshold(replies: &[Reply]) -> Option<Fact> {
    let split_by = |(measure, lowest): (Measure, usize)| {
        let wrong = replies.iter().filter(|reply| !reply.is_right);
        let least =
            wrong.map(|reply| measure.of(&reply.board)).min().filter(|&least| least >= lowest)?;
        let split =
            Split::of(replies.iter().map(|it| (measure.of(&it.board) < least, it.is_right)));
        let fact = Fact::WrongOnlyFrom { measure, least, boards: split.evidence()? };
        (split.rate_outside() >= 0.5).then_some((split.rate_outside(), fact))
    };
    let splits = LEAST_THRESHOLD.into_iter().filter_map(split_by);
    splits.rev().max_by(|left, right| left.0.total_cmp(&right.0)).map(|(_, fact)| fact)
}

impl Measure {
    pub fn of(self, board: &Board) -> usize {
        match self {
            Self::Runs => {
                let crossings = Crossings::of(board);
                crossings.row_runs.max(crossings.column_runs)
            }
            Self::Side => board.rows().max(board.cols()),
            Self::Cells => board.rows() * board.cols(),
        }
    }
}

/// Boards counted by whether they are of some kind, and then by whether the answer was right.
struct Split([[usize; 2]; 2]);

impl Split {
    fn of(boards: impl Iterator<Item = (bool, bool)>) -> Self {
        let mut counts = [[0; 2]; 2];
        boards.for_each(|(is_inside, is_right)| {
            counts[usize::from(is_inside)][usize::from(is_right)] += 1
        });
        Self(counts)
    }

    fn rate_outside(&self) -> f64 {
        let [wrong, right] = self.0[0];
        wrong as f64 / (wrong + right).max(1) as f64
    }

    /// How many boards are of the kind, if all were right and that is unlikely to be chance. The
    /// main format has only four boards without walls, so a few count where most others are wrong.
    fn evidence(&self) -> Option<usize> {
        let ([wrong, right], rate) = (self.0[1], self.rate_outside());
        let is_telling = right as f64 * rate >= EXPECTED_WRONG || right >= 4 && rate >= 0.75;
        (wrong == 0 && is_telling).then_some(right)
    }
}
