//! Stages 4 and 5 in turn, until no augmenting path is left and the matching is maximum (Berge).
//!
//! A round's pushes may cost about half as much as its search. A *poor* round is one that matches
//! few of the runs that it could have. Its paths are hidden behind one another, so the next round
//! comes from the other side, searches the whole graph, and has twice the budget.
//!
//! # The worst case
//!
//! With R runs and C cells, a round costs O(C): a search reaches each run once, a toll is less than
//! its run's length, and the budget is capped. After √R rounds [`shortest_paths`] takes over, with
//! no tolls. Each of its rounds lengthens the shortest augmenting path, so after √R more at most √R
//! paths are left, since they can be disjoint, and each further round finds one. That is O(C √R)
//! in all. No known board comes near the hand-over.

use super::graph::Graph;
use super::plane::Plane;
use super::relabel::Relabeller;
use super::tolls::Tolls;
use super::{push, shortest_paths};
use crate::Solver;
use crate::workers::Workers;

/// The cap on a round's budget.
const MOST_STEPS_PER_CELL: usize = 3;

/// `clear` holds the cells that are not walls, by rows and by columns. The graph may end up turned.
pub fn augment(graph: &mut Graph, clear: &[Plane; 2], solver: &Solver<'_>, workers: Workers) {
    let (tuning, mut searches) = (solver.tuning, [None, None]);
    let runs = graph.rows.nodes.len() + graph.cols.nodes.len();
    let mut pushing_rounds = tuning.pushing_rounds.min(runs.isqrt());
    let most_steps = MOST_STEPS_PER_CELL * 64 * graph.rows.live.words.len();
    let mut boost = 1;
    while !graph.free_rows.is_empty() && !graph.free_cols.is_empty() {
        (solver.progress)(graph.free_rows.len().min(graph.free_cols.len()));
        // A search starts from every free column run, but forgets the free row runs that it misses.
        let is_lopsided = graph.free_cols.len() > (8 * graph.free_rows.len()).max(runs / 16);
        if pushing_rounds > 0 && (boost > 1 || is_lopsided) {
            graph.turn();
        }
        let side = usize::from(graph.is_turned);
        let (search, tolls, band_rows) = searches[side].get_or_insert_with(|| {
            let tolls = Tolls::new(&graph.rows, tuning.toll_lengths);
            // Long column runs would too often cross the edge of a band.
            let band_rows = tuning.band_rows * (1 + graph.cols.mean_length() / 64);
            (Relabeller::new(graph, &clear[side], tuning, workers), tolls, band_rows)
        });
        let tolls = if pushing_rounds == 0 { Tolls::NONE } else { *tolls };
        let wanted = if boost > 1 { usize::MAX } else { graph.free_rows.len() };
        let steps = search.relabel(graph, wanted, tolls);
        let (labels, vacancies) = (&search.labels, graph.free_cols.len());
        let hoped = graph.free_rows.len().min(vacancies);
        graph.free_rows = if pushing_rounds == 0 {
            shortest_paths::augment(graph, labels)
        } else {
            pushing_rounds -= 1;
            let budget = (steps * tuning.push_percent / 100).saturating_mul(boost).min(most_steps);
            push::Round { graph, labels, budget, tolls }.push(*band_rows, workers)
        };
        graph.free_cols.retain(|&col| graph.cols[col].mate().is_none());
        let gained = vacancies - graph.free_cols.len();
        graph.matched += gained;
        let is_poor = gained < hoped.div_ceil(4).min(hoped / 96 + 2);
        boost = if is_poor { (2 * boost).min(1 << 12) } else { 1 };
    }
}
