//! A largest placement as a maximum matching between row runs and column runs.
//!
//! The stages, each in its own module:
//!
//! 1. [`peel`](mod@peel) places what is forced, on bits.
//! 2. [`first_fit`](mod@first_fit) finishes the board, still on bits, if all the rest is easy.
//! 3. Otherwise [`greedy`] matches nearly all of it, as a [`graph`].
//! 4. [`relabel`] finds the free row runs that have an augmenting path, and its length with [`tolls`].
//! 5. [`push`] follows those paths. [`rounds`] repeats stages 4 and 5 until no path is left.
//! 6. [`prove`] reads off the placement and the cover.
//!
//! When only the count is wanted and peeling leaves few runs, [`dense`] replaces stages 2 to 6.
//! [`few_walls`] gets there without peeling.
//!
//! Every stage but the pushes' choice is exact, and that choice only affects speed. Nothing
//! recurses. Stages 1 to 3 and 6 take time linear in the cells, and [`rounds`] bounds the rest.

mod crossings;
mod dense;
mod few_walls;
mod first_fit;
mod graph;
mod greedy;
mod peel;
mod plane;
mod prove;
mod push;
mod relabel;
mod rounds;
mod shortest_paths;
mod tolls;
mod tuning;

use firenet_board::Board;

use crate::workers::{Workers, vectorised};
use crate::{Solution, Solver};
use graph::{Graph, Side};
use peel::Peeled;
use plane::Plane;
pub use tuning::Tuning;

pub fn count(board: &Board, solver: &Solver<'_>) -> usize {
    let most_runs = solver.tuning.dense_runs;
    if let Some(count) = vectorised!(solver.workers(), few_walls::count(board, most_runs)) {
        return count;
    }
    let Peeled { live, count } = peel(board, solver, |_, _, _| ());
    if live.iter().all(|&word| word == 0) {
        return count;
    }
    if let Some(more) = vectorised!(solver.workers(), dense::count(board, &live, most_runs)) {
        return count + more;
    }
    if let Some(words) = first_fit(board, &live, solver) {
        return words.iter().fold(count, |sum, word| sum + word.blockhouses.count_ones() as usize);
    }
    with_workers(board, solver, |workers| {
        let [clear, live] = planes(board, live, workers);
        count + match_live_cells(board, &clear, live, solver, workers).matched
    })
}

pub fn solve(board: &Board, solver: &Solver<'_>) -> Solution {
    let mut placed = [(); 2].map(|()| vec![0; board.rows() * board.cols().div_ceil(64)]);
    let Peeled { mut live, .. } = peel(board, solver, |word, with_row, with_column| {
        placed[0][word] |= with_row;
        placed[1][word] |= with_column;
    });
    if let Some(words) = first_fit(board, &live, solver) {
        for (word, first_fit::Word { blockhouses, stuck, .. }) in words.into_iter().enumerate() {
            placed[0][word] |= blockhouses ^ stuck;
            placed[1][word] |= stuck;
        }
        live.fill(0);
    }
    let needs_graph = live.iter().any(|&word| word != 0);
    with_workers(board, solver, |workers| {
        let mut placed =
            workers.both(placed, |bits| Plane::from_rows(board.rows(), board.cols(), &bits));
        let [clear, live] = planes(board, live, workers);
        if needs_graph {
            let graph = match_live_cells(board, &clear, live, solver, workers);
            prove::add_matching(graph, &clear[0], solver.tuning, workers, &mut placed);
        }
        prove::read_off(&placed, &clear, workers)
    })
}

fn peel(board: &Board, solver: &Solver<'_>, record: impl FnMut(usize, u64, u64)) -> Peeled {
    vectorised!(solver.workers(), peel::peel(board, solver.tuning.cells_per_leaf, record))
}

fn first_fit(board: &Board, live: &[u64], solver: &Solver<'_>) -> Option<Vec<first_fit::Word>> {
    let earned = board.rows().checked_div(solver.tuning.rows_per_step).unwrap_or(usize::MAX);
    let steps_per_run = solver.tuning.steps_per_run.min(earned);
    vectorised!(solver.workers(), first_fit::place(board, live, steps_per_run))
}

/// The cells that are not walls, and the live ones: each by rows and by columns.
fn planes(board: &Board, live: Vec<u64>, workers: Workers) -> [[Plane; 2]; 2] {
    let (rows, cols) = (board.rows(), board.cols());
    let clear = |row, strip: usize| {
        !board.wall_bits(row)[strip] & u64::MAX >> (64 * strip + 64).saturating_sub(cols)
    };
    workers.both([None, Some(live)], |live| {
        let across = match live {
            None => Plane::from_fn(rows, cols, clear),
            Some(live) => Plane::from_rows(rows, cols, &live),
        };
        let down = vectorised!(workers, across.transposed());
        [across, down]
    })
}

fn with_workers<R: Send>(
    board: &Board,
    solver: &Solver<'_>,
    work: impl FnOnce(Workers) -> R + Send,
) -> R {
    let is_large = board.rows() * board.cols() >= solver.tuning.parallel_cells;
    let threads = if is_large { solver.threads.get().min(board.rows().div_ceil(64)) } else { 1 };
    solver.workers().with(threads, work)
}

fn match_live_cells(
    board: &Board,
    clear: &[Plane; 2],
    [across, down]: [Plane; 2],
    solver: &Solver<'_>,
    workers: Workers,
) -> Graph {
    let sides = [(&clear[0], across), (&clear[1], down)];
    let [rows, cols] =
        workers.both(sides, |(clear, live)| vectorised!(workers, Side::new(clear, live)));
    let mut graph = vectorised!(workers, greedy::place(rows, cols, &clear[0], board));
    rounds::augment(&mut graph, clear, solver, workers);
    graph
}
