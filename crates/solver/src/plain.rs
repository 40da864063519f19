//! The matching method, written to be read. It shares nothing with the fast engine.
//!
//! Walls cut each row and each column into *runs*, and a run holds at most one blockhouse. Each open
//! cell lies in one row run and one column run, so a blockhouse uses up one of each.
//!
//! Take the row runs in turn. If one crosses a free column run at an open cell, put a blockhouse
//! there. If not, take a column run from the row run that holds it, which must then find another,
//! and so on. A chain of such moves that ends at a free column run adds one blockhouse.
//!
//! Each search may look at every cell, so the cost is at most the runs times the cells.

use std::collections::{HashMap, VecDeque};

use firenet_board::{Axis, Board, Cell, Position};

use crate::Solution;

/// The most open cells that it takes on: those of a 300 × 300 board, the largest that a judge sets.
pub const MAX_OPEN_CELLS: usize = 90_000;

/// The board has more than [`MAX_OPEN_CELLS`] open cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the plain engine takes at most {MAX_OPEN_CELLS} open cells, and this board has {0}")]
pub struct TooLarge(usize);

/// An open cell, with the numbers of the two runs that cross there.
#[derive(Clone, Copy)]
pub(crate) struct Crossing {
    pub at: Position,
    pub row_run: usize,
    pub column_run: usize,
}

/// A step of a chain: a row run's blockhouse goes to another cell of that run.
struct Move {
    to: Crossing,
    /// The column run that it leaves, or `None` for the new blockhouse that starts the chain.
    frees: Option<usize>,
}

/// Something for each of some column runs, by the run's number.
type ByColumnRun<T> = HashMap<usize, T>;

/// A largest placement, and the cover that proves it.
pub fn solve(board: &Board) -> Result<Solution, TooLarge> {
    let open_cells = board.count(Cell::Open);
    if open_cells > MAX_OPEN_CELLS {
        return Err(TooLarge(open_cells));
    }
    let row_runs = label_runs(board);
    let mut blockhouses = ByColumnRun::new();
    let mut left_empty = Vec::new();
    for row_run in 0..row_runs.len() {
        let (reached, mut free) = search(&row_runs, &blockhouses, &[row_run]);
        if free.is_none() {
            left_empty.push(row_run);
        }
        // From the chain's end back to its start: each move frees a column run for the one before.
        while let Some(column_run) = free {
            blockhouses.insert(column_run, reached[&column_run].to);
            free = reached[&column_run].frees;
        }
    }

    // Why no more fit. Search from all the empty row runs, which finds no free column run. For each
    // blockhouse, take its column run if the search reached that, and else its row run. An open cell
    // in a row run that was not taken was looked at by the search, so its column run was taken.
    // Thus these runs hold every open cell, and no placement has two blockhouses in one of them.
    let (reached, _) = search(&row_runs, &blockhouses, &left_empty);
    let mut blockhouses: Vec<Crossing> = blockhouses.into_values().collect();
    blockhouses.sort_by_key(|blockhouse| blockhouse.at);
    let (mut placement, mut cover) = (Vec::new(), Vec::new());
    for Crossing { at, column_run, .. } in blockhouses {
        let axis = if reached.contains_key(&column_run) { Axis::Column } else { Axis::Row };
        placement.push(at);
        cover.push(board.run_through(at, axis).expect("an open cell is in a run"));
    }
    Ok(Solution { placement, cover })
}

/// The open cells of each row run, in reading order. A run is numbered at its first open cell.
pub(crate) fn label_runs(board: &Board) -> Vec<Vec<Crossing>> {
    let mut row_runs: Vec<Vec<Crossing>> = Vec::new();
    let mut column_runs = 0;
    let mut runs_from_above = vec![None; board.cols()];
    for row in 0..board.rows() {
        let mut run_from_left = None;
        for (col, run_from_above) in runs_from_above.iter_mut().enumerate() {
            match board.cell(row, col) {
                Cell::Wall => (run_from_left, *run_from_above) = (None, None),
                Cell::Pit => {}
                Cell::Open => {
                    let row_run = *run_from_left.get_or_insert(row_runs.len());
                    let column_run = *run_from_above.get_or_insert(column_runs);
                    row_runs.resize(row_run + 1, Vec::new());
                    column_runs = column_runs.max(column_run + 1);
                    let at = Position::new(row, col);
                    row_runs[row_run].push(Crossing { at, row_run, column_run });
                }
            }
        }
    }
    row_runs
}

/// Looks for a chain from the empty row runs `starts`, shortest first. Gives the move that reached
/// each column run, and the free column run that ends a chain, if there is one.
fn search(
    row_runs: &[Vec<Crossing>],
    blockhouses: &ByColumnRun<Crossing>,
    starts: &[usize],
) -> (ByColumnRun<Move>, Option<usize>) {
    let mut reached = ByColumnRun::new();
    let mut must_move: VecDeque<_> = starts.iter().map(|&row_run| (row_run, None)).collect();
    while let Some((row_run, frees)) = must_move.pop_front() {
        for &to in &row_runs[row_run] {
            if reached.contains_key(&to.column_run) {
                continue;
            }
            reached.insert(to.column_run, Move { to, frees });
            match blockhouses.get(&to.column_run) {
                Some(holder) => must_move.push_back((holder.row_run, Some(to.column_run))),
                None => return (reached, Some(to.column_run)),
            }
        }
    }
    (reached, None)
}
