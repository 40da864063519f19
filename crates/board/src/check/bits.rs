//! The checks' fast paths, 64 cells at a time. They only say yes or no: the walk says what is
//! wrong.
//!
//! A word holds a bit for each of 64 cells of a row, with the leftmost cell lowest. So `<< 1` moves
//! every cell one place to the right, and `>> 63` gives what moves into the next word.

use std::hint::select_unpredictable;

use crate::{Axis, Board, Cell, Position, Run};

/// Whether `check_placement` has nothing to report.
pub fn is_legal(board: &Board, placement: &[Position]) -> bool {
    let words_per_row = board.cols().div_ceil(64);
    let mut occupied = vec![0; board.rows() * words_per_row];
    for at in placement {
        if at.row() >= board.rows() || at.col() >= board.cols() {
            return false;
        }
        occupied[at.row() * words_per_row + at.col() / 64] |= 1 << (at.col() % 64);
    }

    let mut occupied_cells = 0;
    let mut faults = 0;
    let mut hit_from_above = vec![0; words_per_row];
    for (row, occupied) in occupied.chunks_exact(words_per_row).enumerate() {
        let open = board.open_bits(row);
        let walls = board.wall_bits(row);
        let mut entering_shot = 0;
        for (word, &occupied) in occupied.iter().enumerate() {
            let shots = spread_right(occupied | entering_shot, walls[word]);
            let hit_from_left = (shots << 1) | entering_shot;
            faults |= occupied & (!open[word] | hit_from_above[word] | hit_from_left);
            occupied_cells += occupied.count_ones() as usize;
            entering_shot = shots >> 63;
            hit_from_above[word] = (hit_from_above[word] & !walls[word]) | occupied;
        }
    }
    // The two counts differ if a cell is listed twice.
    faults == 0 && occupied_cells == placement.len()
}

/// The first cells of the listed runs, among 64 cells of a row.
type Starts = [u64; 2];
const ROW_RUNS: usize = 0;
const COLUMN_RUNS: usize = 1;

/// Whether `check_cover` has nothing to report.
///
/// If a listed run starts where a true run starts, and ends where one ends, it is at least as long
/// as the true run from that start. So the listed lengths add up to the cells of those true runs
/// only if every run is exact and none is repeated.
pub fn is_cover(board: &Board, cover: &[Run]) -> bool {
    let words_per_row = board.cols().div_ceil(64);
    let mut starts = vec![Starts::default(); board.rows() * words_per_row];
    let mut listed_cells = 0;
    for run in cover {
        let is_row = run.axis() == Axis::Row;
        let cell_at = |step| select_unpredictable(is_row, (run.line(), step), (step, run.line()));
        let is_wall = |step| {
            let (row, col) = cell_at(step);
            board.cell(row, col) == Cell::Wall
        };
        if run.first() > run.last() || is_wall(run.last()) || !is_wall(run.last() + 1) {
            return false;
        }
        let (row, col) = cell_at(run.first());
        let kind = if is_row { ROW_RUNS } else { COLUMN_RUNS };
        starts[row * words_per_row + col / 64][kind] |= 1 << (col % 64);
        listed_cells += (run.last() - run.first()) as u64 + 1;
    }
    cells_in_true_runs(board, &starts) == Some(listed_cells)
}

/// The total length of the runs that begin at `starts`. It is `None` if no run begins at one of
/// them, or if an open cell is in none of those runs.
fn cells_in_true_runs(board: &Board, starts: &[Starts]) -> Option<u64> {
    let words_per_row = board.cols().div_ceil(64);
    let mut cells = 0;
    let mut faults = 0;
    let mut in_column_run = vec![0; words_per_row];
    let top_edge = vec![u64::MAX; words_per_row];
    let mut walls_above = top_edge.as_slice();
    for (row, starts) in starts.chunks_exact(words_per_row).enumerate() {
        let open = board.open_bits(row);
        let row_walls = board.wall_bits(row);
        let mut entering_run = 0;
        // The left edge counts as a wall.
        let mut entering_wall = 1;
        for (word, starts) in starts.iter().enumerate() {
            let spare_bits = (64 * word + 64).saturating_sub(board.cols());
            let off_board = !(u64::MAX >> spare_bits);
            let walls = row_walls[word] | off_board;

            let true_row_starts = !walls & ((walls << 1) | entering_wall);
            let true_column_starts = !walls & walls_above[word];
            faults |= starts[ROW_RUNS] & !true_row_starts;
            faults |= starts[COLUMN_RUNS] & !true_column_starts;

            let in_row_run = spread_right(starts[ROW_RUNS] | entering_run, walls);
            in_column_run[word] = (in_column_run[word] & !walls) | starts[COLUMN_RUNS];
            faults |= open[word] & !(in_row_run | in_column_run[word]);
            cells += u64::from(in_row_run.count_ones() + in_column_run[word].count_ones());

            entering_run = in_row_run >> 63;
            entering_wall = walls >> 63;
        }
        walls_above = row_walls;
    }
    (faults == 0).then_some(cells)
}

/// The cells from each of `cells` up to the next wall on its right. Each step doubles the range.
fn spread_right(cells: u64, walls: u64) -> u64 {
    let mut reached = cells & !walls;
    // The cells that a shot from `range` places to their left would reach.
    let mut passable = !walls;
    for range in [1, 2, 4, 8, 16, 32] {
        reached |= (reached << range) & passable;
        passable &= passable << range;
    }
    reached
}
