//! A short cut to [`dense`](super::dense) for narrow boards with no pits and few walls, which
//! peeling does little for. It serves sides from 17 to about 45. With 10% walls, a side of 17
//! takes three times as long without it, and one of 32 a third longer.
//!
//! Each wall ends a row run and begins a column run, so one loop over the walls in reading order
//! builds all the sets, with no branch to mispredict.

use firenet_board::Board;

use super::dense::{Set, largest};

/// The most column runs, counting the empty ones between two walls.
const MAX_RUNS: usize = 256;

/// Walls are listed this many at a time, as a loop that stopped at a row's last would mispredict.
const STRIDE: usize = 4;

/// The size of a largest placement, if the board is of that kind and has at most `most_runs`.
#[inline(always)]
pub fn count(board: &Board, most_runs: usize) -> Option<usize> {
    let (rows, cols) = (board.rows(), board.cols());
    if rows.max(cols) >= 64 {
        return None;
    }
    let (edge, most_runs) = (1_u64 << cols, most_runs.min(MAX_RUNS).min(cols + rows * cols / 6));
    // The column of each wall. The right edge counts as a wall in every row.
    let (mut walls, mut listed) = ([0; MAX_RUNS + 64 + STRIDE], 0);
    for row in 0..rows {
        let mut bits = board.wall_bits(row)[0] | edge;
        let end = listed + bits.count_ones() as usize;
        if bits | board.open_bits(row)[0] != edge | (edge - 1) || cols + end - row - 1 > most_runs {
            return None;
        }
        while listed < end {
            for wall in &mut walls[listed..][..STRIDE] {
                *wall = bits.trailing_zeros() as u8;
                bits &= bits.wrapping_sub(1);
            }
            listed += STRIDE;
        }
        listed = end;
    }
    Some(match cols + listed - rows {
        ..=64 => count_with::<1>(&walls[..listed], cols),
        65..=128 => count_with::<2>(&walls[..listed], cols),
        _ => count_with::<{ MAX_RUNS / 64 }>(&walls[..listed], cols),
    })
}

/// Column runs are numbered as they begin: first those of the top edge, then one for each wall.
#[inline(always)]
fn count_with<const WORDS: usize>(walls: &[u8], cols: usize) -> usize {
    let walls = walls.iter().map(|&col| usize::from(col % 64));
    // For each column, the column runs to its left. What the edge seems to begin is never read.
    let (mut left_of, mut runs) = ([Set::<WORDS>::EMPTY; 65], cols);
    for col in walls.clone() {
        left_of[col + 1] = left_of[col + 1].with(&Set::only(runs), |a, b| a | b);
        runs += usize::from(col < cols);
    }
    // The run that each column is in.
    let (mut current, mut so_far) = (Set::EMPTY, Set::EMPTY);
    for (col, left) in left_of[1..=cols].iter_mut().enumerate() {
        current = current.with(&Set::only(col), |a, b| a | b);
        so_far = so_far.with(left, |a, b| a | b);
        *left = so_far.with(&current, |a, b| a | b);
    }
    left_of[cols + 1] = left_of[cols];

    let mut row_runs = vec![Set::EMPTY; walls.len()];
    let (mut count, mut first, mut next_run) = (0, 0, cols);
    for col in walls {
        let between = |from: usize, to: usize| left_of[to].with(&left_of[from], |a, b| a ^ b);
        row_runs[count] = current.with(&between(first, col), |a, b| a & b);
        count += usize::from(first < col);
        let column = between(col, col + 1);
        let begun = column.with(&Set::only(next_run), |a, b| a & b);
        current = current.with(&column, |a, b| a & !b).with(&begun, |a, b| a | b);
        next_run += usize::from(col < cols);
        first = std::hint::select_unpredictable(col < cols, col + 1, 0);
    }
    largest(&row_runs[..count], runs)
}
