//! A short cut for counts, in place of stages 2 to 6, when peeling leaves few column runs.
//!
//! It numbers the column runs, writes each row run as the [`Set`] of those that it crosses, and
//! hands the sets to [`set_matcher`]. That avoids the graph, whose fixed costs are most of the time
//! on a small board. It serves sides from 17 to about 100, which take 1.6 to 2.3 times as long
//! without it.
//!
//! Building the sets costs a few operations on a set for each run and each column, and a bit flip
//! for each live cell at most.

use firenet_board::Board;

use super::bits::{Carry, ones};
use super::set::Set;
use super::set_matcher;
use crate::tuning::dense::ROW_RUNS_PER_COLUMN_RUN;

/// The most column runs that it can take.
pub const MAX_RUNS: usize = 1024;

/// The first live cell of a column run. A run's number is its place in a list of these.
#[derive(Clone, Copy)]
struct Start {
    row: u16,
    col: u16,
}

/// The size of a largest placement on the live cells, unless they are in more than `max_runs`
/// column runs, or in too many row runs.
#[inline(always)]
pub fn count(board: &Board, live: &[u64], max_runs: usize) -> Option<usize> {
    let starts = column_run_starts(board, live, max_runs.min(MAX_RUNS))?;
    Some(match starts.len().div_ceil(64) {
        ..=2 => count_with::<2>(board, live, &starts),
        3..=4 => count_with::<4>(board, live, &starts),
        5..=8 => count_with::<8>(board, live, &starts),
        9..=12 => count_with::<12>(board, live, &starts),
        _ => count_with::<{ MAX_RUNS / 64 }>(board, live, &starts),
    })
}

/// In reading order. It is `None` if there are too many runs of either kind.
#[inline(always)]
fn column_run_starts(board: &Board, live: &[u64], max_runs: usize) -> Option<Vec<Start>> {
    let words_per_row = board.cols().div_ceil(64);
    let mut starts = Vec::with_capacity(max_runs);
    let mut row_runs = 0;
    // The columns whose run has had a live cell.
    let mut begun = vec![0; words_per_row];
    for (row, live) in live.chunks_exact(words_per_row).enumerate() {
        let mut live_carry = Carry::default();
        let cells = live.iter().zip(board.wall_bits(row));
        for (word, (begun, (&live, &walls))) in begun.iter_mut().zip(cells).enumerate() {
            let after_live = live_carry.after(live, !walls);
            row_runs += (live & !after_live).count_ones() as usize;
            for bit in ones(live & !*begun) {
                starts.push(Start { row: row as u16, col: (64 * word + bit) as u16 });
            }
            *begun = (*begun & !walls) | live;
        }
        if starts.len() > max_runs || row_runs > ROW_RUNS_PER_COLUMN_RUN * max_runs {
            return None;
        }
    }
    Some(starts)
}

#[inline(always)]
fn count_with<const WORDS: usize>(board: &Board, live: &[u64], starts: &[Start]) -> usize {
    set_matcher::count::<WORDS>(&row_runs(board, live, starts), starts.len())
}

/// The column runs that each row run crosses, in reading order.
#[inline(always)]
fn row_runs<const WORDS: usize>(board: &Board, live: &[u64], starts: &[Start]) -> Vec<Set<WORDS>> {
    let words_per_row = board.cols().div_ceil(64);
    let left_of = runs_left_of_each_column(board.cols(), starts);
    // There are about as many row runs as column runs, so this seldom has to grow.
    let mut row_runs = Vec::with_capacity(starts.len() + starts.len() / 4);
    let mut run_in_column = vec![0_u16; board.cols()];
    let mut next_id = 0;
    // The column runs that have a live cell in the current row.
    let mut in_row = Set::<WORDS>::EMPTY;
    let nothing_live = vec![0; words_per_row];
    let mut live_above = nothing_live.as_slice();
    for (row, live) in live.chunks_exact(words_per_row).enumerate() {
        while let Some(start) = starts.get(next_id)
            && usize::from(start.row) == row
        {
            run_in_column[usize::from(start.col)] = next_id as u16;
            next_id += 1;
        }
        for (word, (live, above)) in live.iter().zip(live_above).enumerate() {
            for bit in ones(live ^ above) {
                in_row.flip(run_in_column[64 * word + bit].into());
            }
        }
        live_above = live;
        split_at_walls(in_row, live, board.wall_bits(row), &left_of, &mut row_runs);
    }
    row_runs
}

/// For each column, and for the right edge, all the column runs to its left.
#[inline(always)]
fn runs_left_of_each_column<const WORDS: usize>(cols: usize, starts: &[Start]) -> Vec<Set<WORDS>> {
    let mut left_of = vec![Set::EMPTY; cols + 1];
    for (id, start) in starts.iter().enumerate() {
        left_of[usize::from(start.col) + 1].flip(id);
    }
    let mut so_far = Set::EMPTY;
    for runs in &mut left_of {
        so_far = so_far.or(runs);
        *runs = so_far;
    }
    left_of
}

/// Shares out the column runs that have a live cell in a row among that row's runs.
#[inline(always)]
fn split_at_walls<const WORDS: usize>(
    in_row: Set<WORDS>,
    live: &[u64],
    walls: &[u64],
    left_of: &[Set<WORDS>],
    row_runs: &mut Vec<Set<WORDS>>,
) {
    let mut rest = in_row;
    let mut live_carry = Carry::default();
    for (word, (&live, &walls)) in live.iter().zip(walls).enumerate() {
        let after_live = live_carry.after(live, !walls);
        for bit in ones(walls & after_live) {
            let left_of_wall = &left_of[64 * word + bit];
            row_runs.push(rest.and(left_of_wall));
            rest = rest.without(left_of_wall);
        }
    }
    if live_carry.goes_on() {
        row_runs.push(rest);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn count_open(text: &str, max_runs: usize) -> Option<usize> {
        let board: Board = text.parse().unwrap();
        let open: Vec<_> =
            (0..board.rows()).flat_map(|row| board.open_bits(row)).copied().collect();
        count(&board, &open, max_runs)
    }

    #[test]
    fn column_runs_are_limited() {
        assert_eq!(count_open("... ...", 3), Some(2));
        assert_eq!(count_open("... ...", 2), None);
    }

    #[test]
    fn row_runs_are_limited() {
        // Four column runs, and two row runs a row, of which the second goes on into another word.
        let row = format!("..{}.{}. ", "X".repeat(58), "*".repeat(9));
        assert_eq!(count_open(&row.repeat(4), 4), Some(4));
        assert_eq!(count_open(&row.repeat(5), 4), None);

        // A wall that begins a word separates two row runs.
        let row = format!("{}.X. ", "*".repeat(63));
        assert_eq!(count_open(&row.repeat(2), 2), Some(2));
        assert_eq!(count_open(&row.repeat(3), 2), None);
    }
}
