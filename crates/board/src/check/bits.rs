//! The checks' fast paths, 64 cells at a time. They only say yes or no: the walk says what is wrong.

use std::hint::select_unpredictable;

use crate::{Axis, Board, Cell, Position, Run};

/// Whether `check_placement` has nothing to report.
pub fn is_legal(board: &Board, placement: &[Position]) -> bool {
    let width = board.cols().div_ceil(64);
    let mut occupied = vec![0; board.rows() * width];
    for at in placement {
        if at.row() >= board.rows() || at.col() >= board.cols() {
            return false;
        }
        occupied[at.row() * width + at.col() / 64] |= 1 << (at.col() % 64);
    }
    let (mut count, mut faults, mut from_above) = (0, 0, vec![0; width]);
    for (row, occupied) in occupied.chunks_exact(width).enumerate() {
        let (open, walls, mut from_left) = (board.open_bits(row), board.wall_bits(row), 0);
        for (word, &occupied) in occupied.iter().enumerate() {
            let fire = spread_right(occupied | from_left, walls[word]);
            faults |= occupied & (!open[word] | from_above[word] | fire << 1 | from_left);
            (from_left, from_above[word]) =
                (fire >> 63, from_above[word] & !walls[word] | occupied);
            count += occupied.count_ones() as usize;
        }
    }
    // A cell that is listed twice is counted once.
    faults == 0 && count == placement.len()
}

/// Whether `check_cover` has nothing to report.
///
/// If a listed run starts where a true run starts, and ends where one ends, it is at least as long
/// as the true run from that start. So the listed lengths add up to the cells of those true runs
/// only if every run is exact and none is repeated.
pub fn is_cover(board: &Board, cover: &[Run]) -> bool {
    let width = board.cols().div_ceil(64);
    // The first cells of the row runs and of the column runs.
    let (mut starts, mut listed_cells) = (vec![[0; 2]; board.rows() * width], 0);
    for run in cover {
        let is_row = run.axis() == Axis::Row;
        let at = |step| select_unpredictable(is_row, (run.line(), step), (step, run.line()));
        let is_wall = |(row, col)| board.cell(row, col) == Cell::Wall;
        if run.first() > run.last() || is_wall(at(run.last())) || !is_wall(at(run.last() + 1)) {
            return false;
        }
        let (row, col) = at(run.first());
        starts[row * width + col / 64][usize::from(!is_row)] |= 1 << (col % 64);
        listed_cells += (run.last() - run.first()) as u64 + 1;
    }
    let (mut cells, mut faults) = (0, 0);
    let (mut by_columns, mut walls_above) = (vec![0; width], &vec![u64::MAX; width][..]);
    for (row, starts) in starts.chunks_exact(width).enumerate() {
        let (open, walls) = (board.open_bits(row), board.wall_bits(row));
        let (mut from_left, mut wall_on_left) = (0, 1);
        for (word, &[across, down]) in starts.iter().enumerate() {
            let beyond = !(u64::MAX >> (64 * word + 64).saturating_sub(board.cols()));
            let walls = walls[word] | beyond;
            let by_rows = spread_right(across | from_left, walls);
            by_columns[word] = by_columns[word] & !walls | down;
            faults |= across & (walls | !(walls << 1 | wall_on_left));
            faults |= down & (walls | !walls_above[word]);
            faults |= open[word] & !(by_rows | by_columns[word]);
            cells += u64::from(by_rows.count_ones() + by_columns[word].count_ones());
            (from_left, wall_on_left) = (by_rows >> 63, walls >> 63);
        }
        walls_above = walls;
    }
    faults == 0 && cells == listed_cells
}

/// The cells from each of `cells` to the next wall on its right. Each step doubles the range.
fn spread_right(cells: u64, walls: u64) -> u64 {
    let (mut reached, mut passable) = (cells & !walls, !walls);
    for range in [1, 2, 4, 8, 16, 32] {
        reached |= reached << range & passable;
        passable &= passable << range;
    }
    reached
}
