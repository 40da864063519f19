//! Matchings that leave some of the runs out.

use firenet_board::{Board, Cell};

use super::crossings::{Crossing, Crossings};
use super::mistake::{Conclusion, Mistake, Needs, entry};
use super::orientation::Orientation;

pub fn entries() -> Vec<Vec<Mistake>> {
    let too_few = entry(
        "room-for-too-few-runs",
        "The method has room for only so many stretches between walls, and leaves out the rest. \
         This board has more: a chequered one has a stretch each way for every second cell.",
    );
    // Numbering from 1 wastes a place.
    let capacities = ARRAY_SIZES.iter().flat_map(|&size| [size - 1, size]);
    let with_capacity = |capacity| {
        let fits = move |cell: &Crossing| cell.row_run.max(cell.column_run) < capacity;
        too_few.needing(Needs::MoreRunsThan(capacity)).by(move |board| keeping(board, fits))
    };
    vec![
        capacities.flat_map(with_capacity).collect(),
        entry(
            "loops-over-lines-not-runs",
            "The method matches only as many stretches between walls as the board has lines. Here \
             walls cut the lines into more stretches than that, and the last are never matched.",
        )
        .turned(Orientation::AXES)
        .by_each(&[ShortLoops::Outer, ShortLoops::Both], looping_over_lines),
    ]
}

/// The sizes that people give an array, and the ranges of small integer types.
const ARRAY_SIZES: [usize; 13] =
    [5, 7, 50, 100, 128, 200, 256, 500, 1000, 2000, 5000, 10_000, 32_768];

/// Which of the loops over the runs stop at the board's side.
#[derive(Clone, Copy)]
enum ShortLoops {
    Outer,
    Both,
}

fn looping_over_lines(board: &Board, loops: ShortLoops) -> Conclusion {
    keeping(board, |cell| match loops {
        ShortLoops::Outer => cell.row_run < board.rows(),
        ShortLoops::Both => cell.row_run < board.rows() && cell.column_run < board.cols(),
    })
}

/// The right answer if only these open cells can hold a blockhouse.
fn keeping(board: &Board, is_kept: impl Fn(&Crossing) -> bool) -> Conclusion {
    let mut is_lost = vec![false; board.rows() * board.cols()];
    for cell in Crossings::of(board).cells {
        is_lost[cell.at.row() * board.cols() + cell.at.col()] = !is_kept(&cell);
    }
    Conclusion::solving(board.rows(), board.cols(), |row, col| {
        if is_lost[row * board.cols() + col] { Cell::Pit } else { board.cell(row, col) }
    })
}
