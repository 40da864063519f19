//! Stages 4 and 5 in turn, until no augmenting path is left and the placement is a largest one.
//!
//! A *round* is a search, which labels the runs, and then pushes, which follow the labels. Pushes
//! make the labels stale, so they get a budget of about half of what the search cost.
//!
//! A *poor* round is one that matches few of the runs that it could have. That happens when paths
//! are hidden behind one another. The next round then searches from the other side, searches the
//! whole graph, and has twice the budget.
//!
//! # The worst case
//!
//! With R runs and C cells, a round costs O(C): a search reaches each run once, a toll is less than
//! its run's length, and the budget is capped. After √R rounds [`shortest_paths`] takes over, with
//! no tolls. Each of its rounds lengthens the shortest augmenting path, so after √R more at most √R
//! paths are left, since they can be disjoint, and each further round finds one. That is O(C √R)
//! in all. No known board comes near the hand-over.

use super::graph::Graph;
use super::plane::Planes;
use super::relabel::{Extent, Relabeller};
use super::tolls::Tolls;
use super::{push, shortest_paths};
use crate::Solver;
use crate::tuning::Tuning;
use crate::tuning::rounds::{
    BOOST_PER_POOR_ROUND, MAX_BOOST, MAX_STEPS_PER_CELL, RUN_LENGTH_PER_BAND, is_lopsided,
    least_gain,
};
use crate::workers::Workers;

/// Makes the matching maximum. `clear` holds the cells that are not walls. The graph may end up
/// turned.
pub fn augment(graph: &mut Graph, clear: &Planes, solver: &Solver<'_>, workers: Workers) {
    let tuning = solver.tuning;
    let runs = graph.rows.nodes.len() + graph.cols.nodes.len();
    let pushing_rounds = tuning.pushing_rounds.min(runs.isqrt());
    let mut upright = None;
    let mut turned = None;
    // What the poor rounds just before this one multiply its budget by.
    let mut boost = 1;
    let mut round = 0;
    while possible_gain(graph) > 0 {
        (solver.progress)(possible_gain(graph));
        let is_pushing = round < pushing_rounds;
        let follows_poor_round = boost > 1;
        let has_many_free_cols = is_lopsided(graph.free_rows.len(), graph.free_cols.len(), runs);
        if is_pushing && (follows_poor_round || has_many_free_cols) {
            graph.turn();
        }
        let setup = if graph.is_turned { &mut turned } else { &mut upright };
        let setup = setup.get_or_insert_with(|| Setup::new(graph, clear, tuning, workers));

        let tolls = if is_pushing { setup.tolls } else { Tolls::NONE };
        let extent = if follows_poor_round { Extent::WholeGraph } else { Extent::ToAllFreeRows };
        let search_steps = setup.search.relabel(graph, extent, tolls);
        let possible = possible_gain(graph);

        let labels = &setup.search.labels;
        graph.free_rows = if is_pushing {
            let budget = push_budget(graph, search_steps * tuning.push_percent / 100, boost);
            push::Round { graph, labels, budget, tolls }.push(setup.band_rows, workers)
        } else {
            shortest_paths::augment(graph, labels)
        };

        let gained = record_gain(graph);
        let is_poor = gained < least_gain(possible);
        boost = if is_poor { (BOOST_PER_POOR_ROUND * boost).min(MAX_BOOST) } else { 1 };
        round += 1;
    }
}

/// What the rounds reuse while the graph lies one way up.
struct Setup {
    search: Relabeller,
    tolls: Tolls,
    band_rows: usize,
}

impl Setup {
    fn new(graph: &Graph, clear: &Planes, tuning: Tuning, workers: Workers) -> Self {
        let clear = if graph.is_turned { &clear.by_columns } else { &clear.by_rows };
        Self {
            search: Relabeller::new(graph, clear, tuning, workers),
            tolls: Tolls::new(&graph.rows, tuning.toll_lengths),
            band_rows: tuning.band_rows * (1 + graph.cols.mean_length() / RUN_LENGTH_PER_BAND),
        }
    }
}

/// The most blockhouses that may still be added. Each needs a free run of either kind.
fn possible_gain(graph: &Graph) -> usize {
    graph.free_rows.len().min(graph.free_cols.len())
}

fn push_budget(graph: &Graph, usual_steps: usize, boost: usize) -> usize {
    let cells = 64 * graph.rows.live.words.len();
    usual_steps.saturating_mul(boost).min(MAX_STEPS_PER_CELL * cells)
}

/// Brings `free_cols` and `matched` up to date after a round. Returns the blockhouses that it
/// added.
fn record_gain(graph: &mut Graph) -> usize {
    let free_before = graph.free_cols.len();
    graph.free_cols.retain(|&col| graph.cols[col].is_free());
    let gained = free_before - graph.free_cols.len();
    graph.matched += gained;
    gained
}
