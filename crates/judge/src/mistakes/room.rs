//! Matchings that leave some of the runs out.

use firenet_board::{Board, Cell};

use super::crossings::{Crossing, Crossings};
use super::mistake::{Mistake, Needs, Outcome, row};
use super::orientation::Orientation;

pub fn rows() -> Vec<Vec<Mistake>> {
    let too_few = row(
        "room-for-too-few-runs",
        "It has room for only so many stretches between walls, and leaves out the rest. This board \
         has more: a chequered one has a stretch each way for every second cell.",
    );
    // Numbering from 1 wastes a place.
    let rooms = ARRAY_SIZES.iter().flat_map(|&size| [size - 1, size]);
    let with_room = |room| {
        let fits = move |cell: &Crossing| cell.row_run.max(cell.column_run) < room;
        too_few.needing(Needs::MoreRunsThan(room)).by(move |board| keeping(board, fits))
    };
    vec![
        rooms.flat_map(with_room).collect(),
        row(
            "loops-over-lines-not-runs",
            "A loop over the stretches between walls runs up to the board's side, not up to the \
             number of stretches. Here walls cut the lines into more stretches than that, and the \
             last are never matched.",
        )
        .turned(Orientation::AXES)
        .by_each(&[false, true], |board, in_both_loops| {
            keeping(board, |cell| {
                cell.row_run < board.rows() && (!in_both_loops || cell.column_run < board.cols())
            })
        }),
    ]
}

/// The sizes that people give an array, and the ranges of small integer types.
const ARRAY_SIZES: [usize; 13] =
    [5, 7, 50, 100, 128, 200, 256, 500, 1000, 2000, 5000, 10_000, 32_768];

/// The right answer if only these open cells can hold a blockhouse.
fn keeping(board: &Board, is_kept: impl Fn(&Crossing) -> bool) -> Outcome {
    let mut is_lost = vec![false; board.rows() * board.cols()];
    for cell in Crossings::of(board).cells {
        is_lost[cell.at.row() * board.cols() + cell.at.col()] = !is_kept(&cell);
    }
    Outcome::solving(board.rows(), board.cols(), |row, col| {
        if is_lost[row * board.cols() + col] { Cell::Pit } else { board.cell(row, col) }
    })
}
