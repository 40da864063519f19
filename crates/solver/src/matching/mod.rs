//! A largest placement as a maximum matching between row runs and column runs.
//!
//! The stages, each in its own module:
//!
//! 1. [`peel`](mod@peel) places what is forced, on bits.
//! 2. [`fit`](mod@fit) finishes the board, still on bits, if the rest is easy all over. If not:
//! 3. [`sweep`] matches it greedily, as a [`graph`].
//! 4. [`relabel`] finds the free row runs that have an augmenting path, and how long it is.
//! 5. [`push`] follows those paths. Stages 4 and 5 alternate until no path is left, which is when a
//!    matching is maximum (Berge).
//! 6. [`prove`] reads off the placement and the cover.
//!
//! When only the count is wanted and peeling leaves few runs, [`dense`] replaces stages 2 to 6.
//!
//! Every stage but the pushes' choice is exact, and that choice only affects speed. Nothing
//! recurses. The worst case is push-relabel's, runs times cells; the slowest boards known take
//! a few dozen passes over the runs.

mod dense;
mod fit;
mod graph;
mod peel;
mod plane;
mod prove;
mod push;
mod relabel;
mod sweep;
mod tuning;
mod wave;

use firenet_board::Board;

use crate::workers::Workers;
use crate::{Solution, Solver};
use graph::{Graph, Side};
use peel::Peeled;
use plane::Plane;
use relabel::Relabeller;
pub use tuning::Tuning;

pub fn count(board: &Board, solver: &Solver<'_>) -> usize {
    let Peeled { live, count } = peel(board, solver.tuning, |_, _, _| ());
    if live.iter().all(|&word| word == 0) {
        return count;
    }
    let short_cut = Workers::one(solver.tuning.vector).run(
        #[inline(always)]
        || dense::count(board, &live, solver.tuning.dense_runs),
    );
    let placed = |word: &fit::Word| word.blockhouses.count_ones() as usize;
    let short_cut =
        short_cut.or_else(|| Some(fit(board, &live, solver.tuning)?.iter().map(placed).sum()));
    if let Some(more) = short_cut {
        return count + more;
    }
    with_workers(board, solver, |workers| {
        let [clear, live] = planes(board, live, workers);
        let graph = match_live_cells(board, &clear, live, solver, workers);
        count + graph.cols.runs.len() - graph.free_cols.len()
    })
}

pub fn solve(board: &Board, solver: &Solver<'_>) -> Solution {
    let mut placed = [(); 2].map(|()| vec![0; board.rows() * board.cols().div_ceil(64)]);
    let Peeled { mut live, .. } = peel(board, solver.tuning, |word, with_row, with_column| {
        placed[0][word] |= with_row;
        placed[1][word] |= with_column;
    });
    if let Some(words) = fit(board, &live, solver.tuning) {
        for (word, fit::Word { blockhouses, stuck, .. }) in words.into_iter().enumerate() {
            placed[0][word] |= blockhouses ^ stuck;
            placed[1][word] |= stuck;
        }
        live.fill(0);
    }
    let mut placed = placed.map(|bits| Plane::from_rows(board.rows(), board.cols(), &bits));
    let needs_graph = live.iter().any(|&word| word != 0);
    with_workers(board, solver, |workers| {
        let [clear, live] = planes(board, live, workers);
        if needs_graph {
            let mut graph = match_live_cells(board, &clear, live, solver, workers);
            let mut search = Relabeller::new(&graph, &clear[0], solver.tuning, workers);
            search.relabel(&mut graph, usize::MAX);
            prove::add_matching(&graph, &search.labels, &mut placed);
        }
        prove::read_off(&placed, &clear)
    })
}

fn peel(board: &Board, tuning: Tuning, record: impl FnMut(usize, u64, u64)) -> Peeled {
    Workers::one(tuning.vector).run(
        #[inline(always)]
        || peel::peel(board, tuning.cells_per_leaf, record),
    )
}

fn fit(board: &Board, live: &[u64], tuning: Tuning) -> Option<Vec<fit::Word>> {
    let earned = board.rows().checked_div(tuning.rows_per_step).unwrap_or(usize::MAX);
    Workers::one(tuning.vector).run(
        #[inline(always)]
        || fit::fit(board, live, tuning.steps_per_run.min(earned)),
    )
}

/// The cells that are not walls, and the live ones: each by rows and by columns.
fn planes(board: &Board, live: Vec<u64>, workers: Workers) -> [[Plane; 2]; 2] {
    let (rows, cols) = (board.rows(), board.cols());
    let clear = |row, strip: usize| {
        !board.wall_bits(row)[strip] & u64::MAX >> (64 * strip + 64).saturating_sub(cols)
    };
    workers.both(
        [None, Some(live)],
        #[inline(always)]
        |live| {
            let across = match live {
                None => Plane::from_fn(rows, cols, clear),
                Some(live) => Plane::from_rows(rows, cols, &live),
            };
            let down = across.transposed();
            [across, down]
        },
    )
}

fn with_workers<R: Send>(
    board: &Board,
    solver: &Solver<'_>,
    work: impl FnOnce(Workers) -> R + Send,
) -> R {
    let is_large = board.rows() * board.cols() >= solver.tuning.parallel_cells;
    let threads = if is_large { solver.threads.get().min(board.rows().div_ceil(64)) } else { 1 };
    Workers::with(threads, solver.tuning.vector, work)
}

fn match_live_cells(
    board: &Board,
    clear: &[Plane; 2],
    live: [Plane; 2],
    solver: &Solver<'_>,
    workers: Workers,
) -> Graph {
    let [across, down] = live;
    let sides = [(&clear[0], across), (&clear[1], down)];
    let [rows, cols] = workers.both(
        sides,
        #[inline(always)]
        |(clear, live)| Side::new(clear, live),
    );
    let mut graph = workers.run(
        #[inline(always)]
        || sweep::sweep(rows, cols, &clear[0], board),
    );
    let mut search = None;
    let mut boost = 1_usize;
    while !graph.free_rows.is_empty() && !graph.free_cols.is_empty() {
        let (wanted, vacancies) = (graph.free_rows.len(), graph.free_cols.len());
        (solver.progress)(wanted.min(vacancies));
        let search = search
            .get_or_insert_with(|| Relabeller::new(&graph, &clear[0], solver.tuning, workers));
        let labelled = search.relabel(&mut graph, wanted);
        let budget = boost.saturating_mul(labelled * solver.tuning.push_percent / 100 + 1);
        workers.run(
            #[inline(always)]
            || push::push(&mut graph, &search.labels, budget),
        );
        // A round that matched nothing was too short for its paths. Doubling ensures progress.
        boost = if graph.free_cols.len() == vacancies { boost.saturating_mul(2) } else { 1 };
    }
    graph
}
