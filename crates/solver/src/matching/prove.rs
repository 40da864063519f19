//! Stage 6: read off the placement and its cover.
//!
//! By König's theorem, one run through each blockhouse makes a cover: the row run if its column
//! run can be reached from a free column run, and the column run if not. Peeled and fitted
//! blockhouses already know their run. It costs one more search and a constant for each blockhouse.

use std::hint::select_unpredictable;

use firenet_board::{Axis, Position, Run};

use super::Tuning;
use super::graph::Graph;
use super::plane::{Plane, ones};
use super::relabel::{Labels, Relabeller};
use super::tolls::Tolls;
use crate::Solution;
use crate::workers::Workers;

/// Adds the graph's blockhouses to `placed`: those whose row run is in the cover, and those whose
/// column run is. `clear` holds the cells that are not walls, by rows.
pub fn add_matching(
    mut graph: Graph,
    clear: &Plane,
    tuning: Tuning,
    workers: Workers,
    [with_row, with_column]: &mut [Plane; 2],
) {
    if graph.is_turned {
        graph.turn();
    }
    // The rounds may have forgotten some that can never be matched.
    graph.free_cols =
        graph.cols.all_runs().filter(|&col| graph.cols[col].mate().is_none()).collect();
    let mut search = Relabeller::new(&graph, clear, tuning, workers);
    search.relabel(&mut graph, usize::MAX, Tolls::NONE);
    for col in graph.cols.all_runs() {
        let Some(row) = graph.cols[col].mate() else { continue };
        let reached = search.labels.get(col.id) != Labels::UNREACHED;
        let plane = if reached { &mut *with_row } else { &mut *with_column };
        plane.insert(row, col.line.into());
    }
}

/// `clear` holds the cells that are not walls, by rows and by columns.
pub fn read_off(
    [with_row, with_column]: &[Plane; 2],
    clear: &[Plane; 2],
    workers: Workers,
) -> Solution {
    let words = with_row.words.iter().chain(&with_column.words);
    let mut placement = Vec::with_capacity(words.map(|word| word.count_ones() as usize).sum());
    for row in 0..with_row.lines {
        for strip in 0..with_row.strip_count() {
            let blockhouses = ones(with_row.word(row, strip) | with_column.word(row, strip));
            placement.extend(blockhouses.map(|bit| Position::new(row, strip * 64 + bit)));
        }
    }
    let cover = workers.map(&placement, |at| {
        let (axis, clear, line, step) = select_unpredictable(
            with_row.contains(at.row(), at.col()),
            (Axis::Row, &clear[0], at.row(), at.col()),
            (Axis::Column, &clear[1], at.col(), at.row()),
        );
        let (first, last) = clear.stretch(line, step);
        Run::new(axis, line, first, last)
    });
    Solution { placement, cover }
}
