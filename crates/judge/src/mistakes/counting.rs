//! Formulas that stand in for a search.

use firenet_board::{Board, Cell};

use super::crossings::Crossings;
use super::mistake::{Mistake, Outcome, row};
use super::orientation::Orientation;

pub fn rows() -> Vec<Vec<Mistake>> {
    vec![
        row(
            "cells-minus-pairs",
            "It counts the open cells, and takes one off for each pair of neighbours. That says \
             nothing of which cells can hold blockhouses together, and here it is not the size of \
             a largest placement.",
        )
        .by(cells_minus_pairs),
        row(
            "every-open-cell",
            "It counts every open cell, as does a search whose check never fires, such as one that \
             places in any order but looks only up and to the left. Here some of those cells fire \
             on each other.",
        )
        .by(|board| Outcome::count(board.count(Cell::Open))),
        row(
            "one-direction-only",
            "It counts a blockhouse for each stretch between walls in one direction, along the \
             rows or along the columns. Here those cannot all be placed, since some would hit each \
             other in the other direction.",
        )
        .turned(Orientation::AXES)
        .by(|board| Outcome::count(Crossings::of(board).row_runs)),
        row(
            "fewer-of-the-two-run-counts",
            "It counts the stretches between walls along the rows and along the columns, and \
             prints the smaller number. That is only an upper bound: here some stretches compete \
             for too few that cross them, so not all can hold a blockhouse.",
        )
        .by(|board| {
            let Crossings { row_runs, column_runs, .. } = Crossings::of(board);
            Outcome::count(row_runs.min(column_runs))
        }),
    ]
}

fn cells_minus_pairs(board: &Board) -> Outcome {
    let open = |row, col| i64::from(board.cell(row, col) == Cell::Open);
    let cells = (0..board.rows()).flat_map(|row| (0..board.cols()).map(move |col| (row, col)));
    let worth = |(row, col)| open(row, col) * (1 - open(row + 1, col) - open(row, col + 1));
    Outcome::Count(cells.map(worth).sum())
}
