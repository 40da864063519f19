//! The matching method, written to be read. It shares nothing with the fast engine.
//!
//! Walls cut each row and each column into *runs*, and a run holds at most one blockhouse. Each
//! open cell lies in one row run and one column run, so a blockhouse uses up one of each.
//!
//! Take the row runs in turn. If one crosses a free column run at an open cell, put a blockhouse
//! there. If not, take a column run from the row run that holds it, which must then find another,
//! and so on. A chain of such moves that ends at a free column run adds one blockhouse.
//!
//! Each search may look at every cell, so the cost is at most the runs times the cells.
//!
//! The public items that these pages do not list are for the playground, and are not a stable API.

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
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct Crossing {
    pub at: Position,
    pub row_run: usize,
    pub column_run: usize,
}

/// A step of a chain: a row run's blockhouse goes to another cell of that run.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct Move {
    /// `None` for the new blockhouse that starts the chain.
    pub from: Option<Crossing>,
    pub to: Crossing,
}

/// What the engine has just done.
#[doc(hidden)]
pub enum Step<'a> {
    /// It looked at a move, and at the blockhouse that holds the column run which the move needs.
    Tried { attempt: Move, holder: Option<Crossing> },
    /// It made the moves of a chain, in this order.
    Moved(&'a [Move]),
    /// It found no chain for a row run.
    LeftEmpty { row_run: usize },
}

/// What a search for a chain found.
struct Search {
    /// The move that reached each column run.
    reached: ByColumnRun<Move>,
    /// The free column run that ends a chain, if there is one.
    free: Option<usize>,
}

impl Search {
    /// The chain from its end back to its start: each move frees a column run for the next.
    fn chain(&self) -> Vec<Move> {
        let mut chain = Vec::new();
        let mut free = self.free;
        while let Some(column_run) = free {
            let next = self.reached[&column_run];
            free = next.from.map(|left| left.column_run);
            chain.push(next);
        }
        chain
    }
}

/// Something for each of some column runs, by the run's number.
type ByColumnRun<T> = HashMap<usize, T>;

/// A largest placement, and the cover that proves it.
pub fn solve(board: &Board) -> Result<Solution, TooLarge> {
    watch(board, |_| ())
}

/// Solves, and tells `watcher` of each step.
#[doc(hidden)]
pub fn watch(board: &Board, mut watcher: impl FnMut(Step)) -> Result<Solution, TooLarge> {
    let open_cells = board.count(Cell::Open);
    if open_cells > MAX_OPEN_CELLS {
        return Err(TooLarge(open_cells));
    }
    let row_runs = label_runs(board);
    let mut blockhouses = ByColumnRun::new();
    let mut left_empty = Vec::new();
    for row_run in 0..row_runs.len() {
        let chain = search(&row_runs, &blockhouses, &[row_run], &mut watcher).chain();
        if chain.is_empty() {
            left_empty.push(row_run);
            watcher(Step::LeftEmpty { row_run });
            continue;
        }
        for Move { to, .. } in &chain {
            blockhouses.insert(to.column_run, *to);
        }
        watcher(Step::Moved(&chain));
    }

    // Why no more fit. Search from all the empty row runs, which finds no free column run. For each
    // blockhouse, take its column run if the search reached that, and else its row run. An open
    // cell in a row run that was not taken was looked at by the search, so its column run was
    // taken. Thus these runs hold every open cell, and no placement has two blockhouses in one of
    // them.
    let reached = search(&row_runs, &blockhouses, &left_empty, |_| ()).reached;
    let mut blockhouses: Vec<Crossing> = blockhouses.into_values().collect();
    blockhouses.sort_by_key(|blockhouse| blockhouse.at);
    let mut placement = Vec::new();
    let mut cover = Vec::new();
    for Crossing { at, column_run, .. } in blockhouses {
        let axis = if reached.contains_key(&column_run) { Axis::Column } else { Axis::Row };
        placement.push(at);
        cover.push(board.run_through(at, axis).expect("an open cell is in a run"));
    }
    Ok(Solution { placement, cover })
}

/// The fewest moves that add a blockhouse to a legal placement, in an order that keeps it legal.
/// There are none if it is a largest one.
#[doc(hidden)]
pub fn shortest_chain(board: &Board, placement: &[Position]) -> Vec<Move> {
    let row_runs = label_runs(board);
    let mut blockhouses = ByColumnRun::new();
    let mut empty = Vec::new();
    for (row_run, cells) in row_runs.iter().enumerate() {
        if let Some(&blockhouse) = cells.iter().find(|cell| placement.contains(&cell.at)) {
            blockhouses.insert(blockhouse.column_run, blockhouse);
        } else {
            empty.push(row_run);
        }
    }
    search(&row_runs, &blockhouses, &empty, |_| ()).chain()
}

/// The open cells of each row run, in reading order. A run is numbered at its first open cell.
#[doc(hidden)]
pub fn label_runs(board: &Board) -> Vec<Vec<Crossing>> {
    let mut row_runs: Vec<Vec<Crossing>> = Vec::new();
    let mut column_runs = 0;
    let mut runs_from_above = vec![None; board.cols()];
    for row in 0..board.rows() {
        let mut run_from_left = None;
        for (col, run_from_above) in runs_from_above.iter_mut().enumerate() {
            match board.cell(row, col) {
                Cell::Wall => {
                    run_from_left = None;
                    *run_from_above = None;
                }
                Cell::Pit => {}
                Cell::Open => {
                    let row_run = run_from_left.unwrap_or(row_runs.len());
                    if run_from_left.is_none() {
                        run_from_left = Some(row_run);
                        row_runs.push(Vec::new());
                    }
                    let column_run = run_from_above.unwrap_or(column_runs);
                    if run_from_above.is_none() {
                        *run_from_above = Some(column_run);
                        column_runs += 1;
                    }
                    let at = Position::new(row, col);
                    row_runs[row_run].push(Crossing { at, row_run, column_run });
                }
            }
        }
    }
    row_runs
}

/// Looks for a chain from the empty row runs `starts`, shortest first.
fn search(
    row_runs: &[Vec<Crossing>],
    blockhouses: &ByColumnRun<Crossing>,
    starts: &[usize],
    mut watcher: impl FnMut(Step),
) -> Search {
    let mut reached = ByColumnRun::new();
    // Each row run that needs another column run, with the cell that it would give up.
    let mut must_move: VecDeque<_> = starts.iter().map(|&row_run| (row_run, None)).collect();
    while let Some((row_run, from)) = must_move.pop_front() {
        for &to in &row_runs[row_run] {
            if reached.contains_key(&to.column_run) {
                continue;
            }
            let attempt = Move { from, to };
            let holder = blockhouses.get(&to.column_run).copied();
            reached.insert(to.column_run, attempt);
            watcher(Step::Tried { attempt, holder });
            match holder {
                Some(holder) => must_move.push_back((holder.row_run, Some(holder))),
                None => return Search { reached, free: Some(to.column_run) },
            }
        }
    }
    Search { reached, free: None }
}
