//! A largest placement as a maximum matching between row runs and column runs.
//!
//! Read [`plain`](crate::plain) first: it is the same idea without the speed. These words are used
//! in every stage:
//!
//! - A *clear* cell is one that is not a wall. A *live* cell is an open cell that peeling has left.
//! - A run is *free* if it has no blockhouse. Otherwise its *mate* is the run that crosses it
//!   there.
//! - An *augmenting path* is a chain of moves that adds a blockhouse: a free row run takes a column
//!   run, whose mate takes another, and so on until one takes a free column run. A placement is a
//!   largest one exactly when it has no such path (Berge).
//! - A *word* has a bit for each of 64 cells of a row. [`bits`] has the operations on words.
//!
//! The stages, each in its own module:
//!
//! 1. [`peel`](mod@peel) places the blockhouses that are forced.
//! 2. [`first_fit`](mod@first_fit) finishes the board if all the rest is easy.
//! 3. Otherwise the runs are numbered as a [`graph`], and [`greedy`] matches nearly all of them.
//! 4. [`relabel`] finds how far each column run is from a free one.
//! 5. [`push`] follows those distances. [`rounds`] repeats stages 4 and 5 until no path is left.
//! 6. [`prove`] reads off the placement and the cover.
//!
//! When only the count is wanted and peeling leaves few runs, [`dense`] replaces stages 2 to 6.
//! [`few_walls`] does the same for a small board without peeling it first.
//!
//! Where a stage guesses, a bad guess only costs time. Nothing recurses. Stages 1 to 3 and 6 take
//! time linear in the cells, and [`rounds`] bounds the rest.

mod bits;
mod bounds;
mod crossings;
mod dense;
mod few_walls;
mod first_fit;
mod graph;
mod greedy;
mod lanes;
mod peel;
mod plane;
mod prove;
mod push;
mod relabel;
mod rounds;
mod set;
mod set_matcher;
mod shortest_paths;
mod tolls;

use firenet_board::Board;

use crate::workers::{Workers, vectorised};
use crate::{Solution, Solver};
pub use dense::MAX_RUNS as MAX_DENSE_RUNS;
use graph::{Graph, Side};
use peel::Peeled;
use plane::{Plane, Planes};

/// Blockhouses as sets of cells, split by which of their two runs is in the cover.
#[derive(Clone, Copy)]
struct Placed<Cells> {
    row_in_cover: Cells,
    column_in_cover: Cells,
}

pub fn count(board: &Board, solver: &Solver<'_>) -> usize {
    let max_runs = solver.tuning.dense_runs;
    if let Some(count) = vectorised!(solver.workers(), few_walls::count(board, max_runs)) {
        return count;
    }
    let Peeled { live, blockhouses: forced } = peel(board, solver, |_, _| ());
    if is_empty(&live) {
        return forced;
    }
    if let Some(rest) = vectorised!(solver.workers(), dense::count(board, &live, max_runs)) {
        return forced + rest;
    }
    if let Some(words) = first_fit(board, &live, solver) {
        return forced + words.iter().map(first_fit::Word::blockhouse_count).sum::<usize>();
    }
    with_workers(board, solver, |workers| {
        let (clear, live) = clear_and_live_planes(board, live, workers);
        forced + match_live_cells(board, &clear, live, solver, workers).matched
    })
}

pub fn solve(board: &Board, solver: &Solver<'_>) -> Solution {
    let words = board.rows() * board.cols().div_ceil(64);
    let mut placed = Placed { row_in_cover: vec![0; words], column_in_cover: vec![0; words] };
    let Peeled { mut live, .. } = peel(board, solver, |index, new| placed.add(index, new));
    if let Some(words) = first_fit(board, &live, solver) {
        for (index, word) in words.into_iter().enumerate() {
            placed.add(index, word.placed());
        }
        live.fill(0);
    }
    let needs_graph = !is_empty(&live);
    with_workers(board, solver, |workers| {
        let mut placed = placed.into_planes(board, workers);
        let (clear, live) = clear_and_live_planes(board, live, workers);
        if needs_graph {
            let graph = match_live_cells(board, &clear, live, solver, workers);
            prove::add_matching(graph, &clear.by_rows, solver.tuning, workers, &mut placed);
        }
        prove::read_off(&placed, &clear, workers)
    })
}

fn peel(board: &Board, solver: &Solver<'_>, record: impl FnMut(usize, Placed<u64>)) -> Peeled {
    vectorised!(solver.workers(), peel::peel(board, solver.tuning.cells_per_leaf, record))
}

fn first_fit(board: &Board, live: &[u64], solver: &Solver<'_>) -> Option<Vec<first_fit::Word>> {
    let limit_for_height = board.rows().checked_div(solver.tuning.rows_per_step);
    let steps_per_run = solver.tuning.steps_per_run.min(limit_for_height.unwrap_or(usize::MAX));
    vectorised!(solver.workers(), first_fit::place(board, live, steps_per_run))
}

/// Stages 3 to 5.
fn match_live_cells(
    board: &Board,
    clear: &Planes,
    live: Planes,
    solver: &Solver<'_>,
    workers: Workers,
) -> Graph {
    let (rows, cols) = workers.join(
        || vectorised!(workers, Side::new(&clear.by_rows, live.by_rows)),
        || vectorised!(workers, Side::new(&clear.by_columns, live.by_columns)),
    );
    let mut graph = vectorised!(workers, greedy::place(rows, cols, &clear.by_rows, board));
    rounds::augment(&mut graph, clear, solver, workers);
    graph
}

/// Calls `work` with as many threads as the board can use.
fn with_workers<R: Send>(
    board: &Board,
    solver: &Solver<'_>,
    work: impl FnOnce(Workers) -> R + Send,
) -> R {
    let is_large = board.rows() * board.cols() >= solver.tuning.parallel_cells;
    let rows_of_tiles = board.rows().div_ceil(64);
    let threads = if is_large { solver.threads.get().min(rows_of_tiles) } else { 1 };
    solver.workers().with_threads(threads, work)
}

fn clear_and_live_planes(board: &Board, live: Vec<u64>, workers: Workers) -> (Planes, Planes) {
    workers.join(
        || Planes::new(Plane::of_clear_cells(board), workers),
        || Planes::new(Plane::from_rows(board, live), workers),
    )
}

fn is_empty(cells: &[u64]) -> bool {
    cells.iter().all(|&word| word == 0)
}

impl Placed<Vec<u64>> {
    /// Adds blockhouses to one word of the board.
    fn add(&mut self, index: usize, new: Placed<u64>) {
        self.row_in_cover[index] |= new.row_in_cover;
        self.column_in_cover[index] |= new.column_in_cover;
    }

    fn into_planes(self, board: &Board, workers: Workers) -> Placed<Plane> {
        let (row_in_cover, column_in_cover) = workers.join(
            || Plane::from_rows(board, self.row_in_cover),
            || Plane::from_rows(board, self.column_in_cover),
        );
        Placed { row_in_cover, column_in_cover }
    }
}
