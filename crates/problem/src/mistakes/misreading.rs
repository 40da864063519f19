//! A right method, given another board than the one in the input.

use firenet_board::Cell::{Open, Pit, Wall};
use firenet_board::{Board, Cell};

use super::mistake::{Conclusion, Mistake, Needs, entry};
use super::orientation::Orientation;

pub fn entries() -> Vec<Vec<Mistake>> {
    vec![
        entry(
            "walls-ignored",
            "The method takes every wall for an open cell. Here the walls change the answer, since \
             they stop shots and hold no blockhouse.",
        )
        .by(|board| misread(board, CellMeanings { wall: Open, pit: Pit })),
        entry(
            "shots-pass-through-walls",
            "The method keeps blockhouses off the walls, but allows only one in each whole row and \
             column. Here more fit, because a wall between two blockhouses stops their shots.",
        )
        .by(|board| misread(board, CellMeanings { wall: Pit, pit: Pit })),
        entry(
            "pits-taken-for-walls",
            "The method lets a pit stop a shot, but only a wall does. Here it counts two \
             blockhouses that hit each other across a pit.",
        )
        .needing(Needs::Pits)
        .by(|board| misread(board, CellMeanings { wall: Wall, pit: Wall })),
        entry(
            "pits-taken-for-open-cells",
            "The method takes a pit for an open cell, but a pit only lets shots pass. Here it \
             counts a blockhouse that stands in one.",
        )
        .needing(Needs::Pits)
        .by(|board| misread(board, CellMeanings { wall: Wall, pit: Open })),
        entry(
            "pits-and-walls-swapped",
            "The method lets shots pass through walls and stop at pits, which is the wrong way \
             round. Here that changes which cells fire on each other, and with them the answer.",
        )
        .needing(Needs::Pits)
        .by(|board| misread(board, CellMeanings { wall: Pit, pit: Wall })),
        entry(
            "rows-for-columns",
            "The method covers only as many columns as there are rows, or the reverse. This board \
             is not square, so it misses open cells.",
        )
        .needing(Needs::UnequalSides)
        .turned(Orientation::AXES)
        .by_each(&[Cut::Columns, Cut::Both], cut_to_the_other_side),
        entry(
            "sides-read-in-the-wrong-order",
            "The method takes the first number for the columns and the second for the rows, and \
             reads the cells one by one. This board is not square, so they land in the wrong \
             places, and it solves another board.",
        )
        .needing(Needs::UnequalSides)
        .by(sides_swapped),
        entry(
            "edge-line-skipped",
            "The method never puts a blockhouse in one of the outer rows or columns. Here every \
             largest placement has a blockhouse there.",
        )
        .turned(Orientation::ALL)
        .by(|board| without(board, |row, _| row + 1 == board.rows())),
        entry(
            "corner-cell-skipped",
            "The method never counts a blockhouse in one corner. Here every largest placement has \
             a blockhouse there.",
        )
        .turned(Orientation::CORNERS)
        .by(|board| without(board, |row, col| row + 1 == board.rows() && col + 1 == board.cols())),
    ]
}

#[derive(Clone, Copy, PartialEq)]
enum Cut {
    Columns,
    Both,
}

/// What a method takes a wall and a pit for.
struct CellMeanings {
    wall: Cell,
    pit: Cell,
}

fn misread(board: &Board, meanings: CellMeanings) -> Conclusion {
    Conclusion::solving(board.rows(), board.cols(), |row, col| match board.cell(row, col) {
        Open => Open,
        Wall => meanings.wall,
        Pit => meanings.pit,
    })
}

fn cut_to_the_other_side(board: &Board, cut: Cut) -> Conclusion {
    without(board, |row, col| col >= board.rows() || (cut == Cut::Both && row >= board.cols()))
}

fn sides_swapped(board: &Board) -> Conclusion {
    Conclusion::solving(board.cols(), board.rows(), |row, col| {
        let index = row * board.rows() + col;
        board.cell(index / board.cols(), index % board.cols())
    })
}

/// Only cells at the edge are skipped, so whether they stop shots makes no difference.
fn without(board: &Board, is_skipped: impl Fn(usize, usize) -> bool) -> Conclusion {
    let cell = |row, col| if is_skipped(row, col) { Wall } else { board.cell(row, col) };
    Conclusion::solving(board.rows(), board.cols(), cell)
}
