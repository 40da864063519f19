//! Searches that try every placement, but lose track of which cells are under fire.

use firenet_board::{Axis, Board, Cell};

use super::crossings::Crossings;
use super::mistake::{Conclusion, Mistake, entry};

pub fn entries() -> Vec<Vec<Mistake>> {
    vec![
        entry(
            "undo-erases-marks",
            "The method takes a blockhouse back by clearing every cell that it fired on, even \
             those that an earlier blockhouse still fires on. Here such a cell then looks free, so \
             two blockhouses that hit each other are counted.",
        )
        .by(|board| search(board, undoing_too_much)),
        entry(
            "marking-stops-early",
            "The method ends a blockhouse's line of fire at a cell that is under fire already, as \
             if that were a wall. Here a cell beyond it then looks free, so two blockhouses that \
             hit each other are counted.",
        )
        .by(|board| search(board, stopping_at_marks)),
        entry(
            "looks-one-cell-away",
            "The method keeps blockhouses off neighbouring cells only, but a shot goes on until it \
             meets a wall. Here it counts two that hit each other from further apart.",
        )
        .by(|board| search(board, looking_next_door)),
        entry(
            "check-stops-short-of-the-edge",
            "The method overlooks a blockhouse in the first row or column when it checks a cell. \
             Here it counts two that hit each other.",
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
type Backtracking = fn(fire: &[Fire], ahead: Cells, marked: &mut Cells) -> Cells;

fn search(board: &Board, method: Backtracking) -> Conclusion {
    if board.count(Cell::Open) > MOST_OPEN_CELLS {
        return Conclusion::Unknown;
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
    let all_cells = (1 << cells.len()) - 1;
    let mut marked = 0;
    let best = method(&fire, all_cells, &mut marked);
    let chosen = cells.iter().enumerate().filter(|(index, _)| best & (1 << index) != 0);
    Conclusion::Placement(chosen.map(|(_, cell)| cell.at).collect())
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
        let cells_after_it = Cells::MAX << (cell + 1);
        ahead &= cells_after_it;
        let placement = (1 << cell) | then(cell, ahead, marked);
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
            let ray = line & ahead;
            let marks = ray & marked;
            // This is every cell if there is no mark.
            let before_first_mark = !marks & marks.wrapping_sub(1);
            ray & before_first_mark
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

/// A blockhouse in the first column that is never seen along its row might as well have a wall to
/// its right. So this solves the board with a line of walls after that column, or that row, or both.
fn stopping_short(board: &Board, along: &[Axis]) -> Conclusion {
    let rows = with_walls_after_the_first(board.rows(), along.contains(&Axis::Column));
    let cols = with_walls_after_the_first(board.cols(), along.contains(&Axis::Row));
    Conclusion::solving(rows.len(), cols.len(), |row, col| match (rows[row], cols[col]) {
        (Some(row), Some(col)) => board.cell(row, col),
        _ => Cell::Wall,
    })
}

/// The numbers of some lines, and `None` for the line of walls.
fn with_walls_after_the_first(count: usize, has_walls: bool) -> Vec<Option<usize>> {
    let mut lines: Vec<_> = (0..count).map(Some).collect();
    if has_walls {
        lines.insert(1, None);
    }
    lines
}
