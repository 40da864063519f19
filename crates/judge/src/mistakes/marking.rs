//! Searches that try every placement, but lose track of which cells are under fire.

use firenet_board::{Axis, Board, Cell};

use super::crossings::Crossings;
use super::mistake::{Mistake, Outcome, row};

pub fn rows() -> Vec<Vec<Mistake>> {
    vec![
        row(
            "undo-erases-marks",
            "When it takes a blockhouse back, it clears every cell that this one fired on, even \
             those that an earlier blockhouse still fires on. Here such a cell then looks free, so \
             two blockhouses that hit each other are counted.",
        )
        .by(|board| search(board, undoing_too_much)),
        row(
            "marking-stops-early",
            "When it marks the cells that a blockhouse fires on, it stops at one that is marked \
             already, as if that were a wall. Here a cell beyond it then looks free, so two \
             blockhouses that hit each other are counted.",
        )
        .by(|board| search(board, stopping_at_marks)),
        row(
            "looks-one-cell-away",
            "It keeps blockhouses off neighbouring cells only, but a shot goes on until it meets a \
             wall. Here it counts two that hit each other from further apart.",
        )
        .by(|board| search(board, looking_next_door)),
        row(
            "check-stops-short-of-the-edge",
            "When it looks back for another blockhouse, it stops before the first row or column, \
             as a loop with `> 0` for `>= 0` does. Here it misses one that stands there, and \
             counts two that hit each other.",
        )
        .by_each(&[&[Axis::Row, Axis::Column][..], &[Axis::Row], &[Axis::Column]], stopping_short),
    ]
}

/// A set of open cells, by their places in reading order.
type Cells = u32;

/// The searches take exponential time, so they are followed only this far: a million steps at most.
const MOST_OPEN_CELLS: usize = 20;

/// What a blockhouse on one cell fires on.
#[derive(Clone, Copy, Default)]
struct Fire {
    along_row: Cells,
    along_column: Cells,
    next_door: Cells,
}

/// Finds the most blockhouses that can be added on the cells `ahead`, given those `marked`.
type Search = fn(fire: &[Fire], ahead: Cells, marked: &mut Cells) -> Cells;

fn search(board: &Board, method: Search) -> Outcome {
    if board.count(Cell::Open) > MOST_OPEN_CELLS {
        return Outcome::Unknown;
    }
    let cells = Crossings::of(board).cells;
    let mut fire = vec![Fire::default(); cells.len()];
    for (from, fire) in cells.iter().zip(&mut fire) {
        for (index, to) in cells.iter().enumerate().filter(|(_, to)| to.at != from.at) {
            let apart = from.at.row().abs_diff(to.at.row()) + from.at.col().abs_diff(to.at.col());
            fire.along_row |= Cells::from(from.row_run == to.row_run) << index;
            fire.along_column |= Cells::from(from.column_run == to.column_run) << index;
            fire.next_door |= Cells::from(apart == 1) << index;
        }
    }
    let best = method(&fire, (1 << cells.len()) - 1, &mut 0);
    let chosen = cells.iter().enumerate().filter(|(index, _)| best >> index & 1 == 1);
    Outcome::Placement(chosen.map(|(_, cell)| cell.at).collect())
}

/// Tries a blockhouse on each unmarked cell in turn. `then` is given the cell and those after it.
fn best_choice(
    mut ahead: Cells,
    marked: &mut Cells,
    then: impl Fn(usize, Cells, &mut Cells) -> Cells,
) -> Cells {
    let mut best: Cells = 0;
    while ahead & !*marked != 0 {
        let cell = (ahead & !*marked).trailing_zeros() as usize;
        ahead &= !1 << cell;
        let placement = 1 << cell | then(cell, ahead, marked);
        if placement.count_ones() > best.count_ones() {
            best = placement;
        }
    }
    best
}

fn undoing_too_much(fire: &[Fire], ahead: Cells, marked: &mut Cells) -> Cells {
    best_choice(ahead, marked, |cell, ahead, marked| {
        let hit = fire[cell].along_row | fire[cell].along_column;
        *marked |= hit;
        let rest = undoing_too_much(fire, ahead, marked);
        *marked &= !hit;
        rest
    })
}

fn stopping_at_marks(fire: &[Fire], ahead: Cells, marked: &mut Cells) -> Cells {
    best_choice(ahead, marked, |cell, ahead, &mut marked| {
        let up_to_a_mark = |line: Cells| {
            let (ray, stops) = (line & ahead, line & ahead & marked);
            ray & !stops & stops.wrapping_sub(1)
        };
        let hit = up_to_a_mark(fire[cell].along_row) | up_to_a_mark(fire[cell].along_column);
        stopping_at_marks(fire, ahead, &mut (marked | hit))
    })
}

fn looking_next_door(fire: &[Fire], ahead: Cells, marked: &mut Cells) -> Cells {
    best_choice(ahead, marked, |cell, ahead, &mut marked| {
        looking_next_door(fire, ahead, &mut (marked | fire[cell].next_door))
    })
}

/// A line that is never looked at might as well have a wall after it.
fn stopping_short(board: &Board, along: &[Axis]) -> Outcome {
    let [extra_col, extra_row] = [Axis::Row, Axis::Column].map(|axis| along.contains(&axis));
    let original = |index: usize, has_extra: bool| match index {
        1.. if has_extra => Some(index - 1).filter(|&index| index > 0),
        _ => Some(index),
    };
    let (rows, cols) =
        (board.rows() + usize::from(extra_row), board.cols() + usize::from(extra_col));
    Outcome::solving(rows, cols, |row, col| {
        let at = original(row, extra_row).zip(original(col, extra_col));
        at.map_or(Cell::Wall, |(row, col)| board.cell(row, col))
    })
}
