//! A short cut for counts, in place of all the stages, on a small board with no pits and few walls.
//!
//! Like [`dense`](super::dense), it writes each row run as the [`Set`] of column runs that it
//! crosses, and hands the sets to [`set_matcher`]. It does not peel first, which would find little
//! on such a board. It serves sides from 17 to about 45. With 10% walls, a side of 17 takes three
//! times as long without it, and one of 32 a third longer.
//!
//! Each wall ends a row run and begins a column run, so one loop over the walls in reading order
//! builds all the sets, with no branch to mispredict. That costs a few operations on a set for each
//! wall, row and column.

use std::hint::select_unpredictable;

use firenet_board::Board;

use super::bits::without_lowest;
use super::set::Set;
use super::set_matcher;
use crate::tuning::dense::LEAST_CELLS_PER_WALL;

/// A row and the edge on its right must fit in one word.
const MAX_SIDE: usize = 63;

/// The most column runs, counting the empty ones between two walls.
const MAX_RUNS: usize = 256;

/// Walls are listed this many at a time, as a loop that stopped at a row's last would mispredict.
const WALLS_AT_A_TIME: usize = 4;

/// Space for the wall above each column run, the edge of each row, and writing past the last wall.
const LIST_LENGTH: usize = MAX_RUNS + MAX_SIDE + 1 + WALLS_AT_A_TIME;

/// The size of a largest placement, if the board is of that kind and has at most `max_runs` column
/// runs.
#[inline(always)]
pub fn count(board: &Board, max_runs: usize) -> Option<usize> {
    let rows = board.rows();
    let cols = board.cols();
    if rows.max(cols) > MAX_SIDE {
        return None;
    }
    let max_walls = rows * cols / LEAST_CELLS_PER_WALL;
    let max_runs = max_runs.min(MAX_RUNS).min(cols + max_walls);
    let mut list = [0; LIST_LENGTH];
    let walls = list_walls(board, max_runs, &mut list)?;
    let column_runs = cols + walls.len() - rows;
    Some(match column_runs {
        ..=64 => count_with::<1>(walls, cols),
        65..=128 => count_with::<2>(walls, cols),
        _ => count_with::<{ MAX_RUNS / 64 }>(walls, cols),
    })
}

/// The column of each wall, in reading order. The right edge counts as a wall in every row. It is
/// `None` if the board has a pit, or more than `max_runs` column runs.
#[inline(always)]
fn list_walls<'a>(
    board: &Board,
    max_runs: usize,
    list: &'a mut [u8; LIST_LENGTH],
) -> Option<&'a [u8]> {
    let edge = 1_u64 << board.cols();
    let whole_row = edge | (edge - 1);
    let mut listed = 0;
    for row in 0..board.rows() {
        let mut walls = board.wall_bits(row)[0] | edge;
        let listed_after_row = listed + walls.count_ones() as usize;
        let has_pit = walls | board.open_bits(row)[0] != whole_row;
        let edges = row + 1;
        let column_runs = board.cols() + listed_after_row - edges;
        if has_pit || column_runs > max_runs {
            return None;
        }
        while listed < listed_after_row {
            for col in &mut list[listed..][..WALLS_AT_A_TIME] {
                *col = walls.trailing_zeros() as u8;
                walls = without_lowest(walls);
            }
            listed += WALLS_AT_A_TIME;
        }
        listed = listed_after_row;
    }
    Some(&list[..listed])
}

/// Column runs are numbered as they begin: first those of the top edge, then one for each wall.
#[inline(always)]
fn count_with<const WORDS: usize>(walls: &[u8], cols: usize) -> usize {
    // The remainder changes nothing, but shows the compiler that no index needs checking.
    let walls = walls.iter().map(|&col| usize::from(col % 64));
    let mut left_of = [Set::<WORDS>::EMPTY; MAX_SIDE + 2];
    let top_runs = find_runs_left_of_each_column(walls.clone(), cols, &mut left_of);
    let runs_in_columns = |start: usize, end: usize| left_of[end].without(&left_of[start]);

    let mut row_runs = vec![Set::EMPTY; walls.len()];
    let mut row_run_count = 0;
    let mut row_run_start = 0;
    // The run that each column is in.
    let mut current = top_runs;
    let mut next_id = cols;
    for col in walls {
        // The wall ends a row run. An empty one is not counted, so the next overwrites it.
        row_runs[row_run_count] = current.and(&runs_in_columns(row_run_start, col));
        row_run_count += usize::from(row_run_start < col);

        // It also replaces its column's run with a new one. The edge has no runs to replace.
        let is_on_board = col < cols;
        let in_column = runs_in_columns(col, col + 1);
        let new_run = in_column.and(&Set::only(next_id));
        current = current.without(&in_column).or(&new_run);
        next_id += usize::from(is_on_board);
        row_run_start = select_unpredictable(is_on_board, col + 1, 0);
    }
    set_matcher::count(&row_runs[..row_run_count], next_id)
}

/// Fills `left_of`, which starts empty, with all the column runs to the left of each column, of the
/// edge, and of the place after the edge. Returns the runs that begin at the top of the board.
#[inline(always)]
fn find_runs_left_of_each_column<const WORDS: usize>(
    walls: impl Iterator<Item = usize>,
    cols: usize,
    left_of: &mut [Set<WORDS>; MAX_SIDE + 2],
) -> Set<WORDS> {
    // At first each entry gets only the runs that walls begin in the column just before it.
    let mut next_id = cols;
    for col in walls {
        left_of[col + 1] = left_of[col + 1].or(&Set::only(next_id));
        next_id += usize::from(col < cols);
    }
    let mut top_runs = Set::EMPTY;
    let mut runs_below_walls = Set::EMPTY;
    for (col, runs) in left_of[1..=cols].iter_mut().enumerate() {
        top_runs = top_runs.or(&Set::only(col));
        runs_below_walls = runs_below_walls.or(runs);
        *runs = runs_below_walls.or(&top_runs);
    }
    // The first loop treated the edge like any wall, but it begins no run.
    left_of[cols + 1] = left_of[cols];
    top_runs
}
