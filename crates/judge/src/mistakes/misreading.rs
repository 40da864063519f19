//! A right method, given another board than the one in the input.

use firenet_board::Cell::{Open, Pit, Wall};
use firenet_board::{Board, Cell};

use super::mistake::{Mistake, Needs, Outcome, row};
use super::orientation::Orientation;

pub fn rows() -> Vec<Vec<Mistake>> {
    vec![
        row(
            "walls-ignored",
            "It takes every wall for an open cell, as happens when it looks for the wrong \
             character, such as `x` for `X`. Here the walls change the answer, since they stop \
             shots and hold no blockhouse.",
        )
        .by(|board| taking(board, Open, Pit)),
        row(
            "shots-pass-through-walls",
            "It keeps blockhouses off the walls, but allows only one in each whole row and column. \
             Here more fit, because a wall between two blockhouses stops their shots.",
        )
        .by(|board| taking(board, Pit, Pit)),
        row(
            "pits-taken-for-walls",
            "It lets a pit stop a shot, but only a wall does. Here it counts two blockhouses that \
             hit each other across a pit.",
        )
        .needing(Needs::Pits)
        .by(|board| taking(board, Wall, Wall)),
        row(
            "pits-taken-for-open-cells",
            "It takes a pit for an open cell, but a pit only lets shots pass. Here it counts a \
             blockhouse that stands in one.",
        )
        .needing(Needs::Pits)
        .by(|board| taking(board, Wall, Open)),
        row(
            "pits-and-walls-swapped",
            "It lets shots pass through walls and stop at pits, which is the wrong way round. Here \
             that changes which cells fire on each other, and with them the answer.",
        )
        .needing(Needs::Pits)
        .by(|board| taking(board, Pit, Wall)),
        row(
            "rows-for-columns",
            "A loop runs up to the number of rows where it needs the number of columns, or the \
             reverse. This board is not square, so the loop ends early and misses open cells.",
        )
        .needing(Needs::UnequalSides)
        .turned(Orientation::AXES)
        .by_each(&[Cut::Columns, Cut::Both], cut_to_the_other_side),
        row(
            "sides-read-in-the-wrong-order",
            "It takes the first number for the columns and the second for the rows, and reads the \
             cells one by one. This board is not square, so they land in the wrong places, and it \
             solves another board.",
        )
        .needing(Needs::UnequalSides)
        .by(sides_swapped),
        row(
            "edge-line-skipped",
            "It never puts a blockhouse in one of the outer rows or columns, as when a loop is off \
             by one. Here every largest placement has a blockhouse there.",
        )
        .turned(Orientation::ALL)
        .by(|board| without(board, |row, _| row + 1 == board.rows())),
        row(
            "corner-cell-skipped",
            "It never counts a blockhouse in one corner, as when a search starts one cell late or \
             ends one cell early. Here every largest placement has a blockhouse there.",
        )
        .turned(Orientation::CORNERS)
        .by(|board| without(board, |row, col| (row + 1, col + 1) == (board.rows(), board.cols()))),
    ]
}

#[derive(Clone, Copy, PartialEq)]
enum Cut {
    Columns,
    Both,
}

fn taking(board: &Board, walls_for: Cell, pits_for: Cell) -> Outcome {
    Outcome::solving(board.rows(), board.cols(), |row, col| match board.cell(row, col) {
        Open => Open,
        Wall => walls_for,
        Pit => pits_for,
    })
}

fn cut_to_the_other_side(board: &Board, cut: Cut) -> Outcome {
    without(board, |row, col| col >= board.rows() || cut == Cut::Both && row >= board.cols())
}

fn sides_swapped(board: &Board) -> Outcome {
    Outcome::solving(board.cols(), board.rows(), |row, col| {
        let index = row * board.rows() + col;
        board.cell(index / board.cols(), index % board.cols())
    })
}

/// Only cells at the edge are skipped, so whether they stop shots makes no difference.
fn without(board: &Board, is_skipped: impl Fn(usize, usize) -> bool) -> Outcome {
    let cell = |row, col| if is_skipped(row, col) { Wall } else { board.cell(row, col) };
    Outcome::solving(board.rows(), board.cols(), cell)
}
