//! Stage 6: read off the placement, and the cover that proves it the largest.
//!
//! By König's theorem, one run through each blockhouse makes a cover: the row run if its column
//! run can be reached from a free column run, and the column run if not. The blockhouses of stages
//! 1 and 2 already know their run.
//!
//! It costs one more search, and finding the ends of one run for each blockhouse.

use std::hint::select_unpredictable;

use firenet_board::{Axis, Position, Run};

use super::Placed;
use super::bits::ones;
use super::graph::Graph;
use super::plane::{Plane, Planes};
use super::relabel::{Extent, Labels, Relabeller};
use super::tolls::Tolls;
use crate::Solution;
use crate::tuning::Tuning;
use crate::workers::Workers;

/// Adds the graph's blockhouses to `placed`. `clear` holds the cells that are not walls, by rows.
pub fn add_matching(
    mut graph: Graph,
    clear: &Plane,
    tuning: Tuning,
    workers: Workers,
    placed: &mut Placed<Plane>,
) {
    if graph.is_turned {
        graph.turn();
    }
    // The rounds drop free runs that can never be matched, but this search must start from them
    // all.
    graph.free_cols = graph.cols.all_runs().filter(|&col| graph.cols[col].is_free()).collect();
    let mut search = Relabeller::new(&graph, clear, tuning, workers);
    search.relabel(&mut graph, Extent::WholeGraph, Tolls::NONE);
    for col in graph.cols.all_runs() {
        let Some(row) = graph.cols[col].mate() else { continue };
        let is_reached = search.labels.get(col.id) != Labels::UNREACHED;
        let plane = if is_reached { &mut placed.row_in_cover } else { &mut placed.column_in_cover };
        plane.insert(row, col.line.into());
    }
}

/// `clear` holds the cells that are not walls.
pub fn read_off(placed: &Placed<Plane>, clear: &Planes, workers: Workers) -> Solution {
    let placement = in_reading_order(placed);
    let cover = workers.map(&placement, |at| {
        // Either kind of run is as likely, so a branch here would often be mispredicted.
        let is_row = placed.row_in_cover.contains(at.row(), at.col());
        let axis = select_unpredictable(is_row, Axis::Row, Axis::Column);
        let clear = select_unpredictable(is_row, &clear.by_rows, &clear.by_columns);
        let line = select_unpredictable(is_row, at.row(), at.col());
        let step = select_unpredictable(is_row, at.col(), at.row());
        let run = clear.stretch(line, step);
        Run::new(axis, line, run.first, run.last)
    });
    Solution { placement, cover }
}

fn in_reading_order(Placed { row_in_cover, column_in_cover }: &Placed<Plane>) -> Vec<Position> {
    let words = row_in_cover.words.iter().chain(&column_in_cover.words);
    let mut placement = Vec::with_capacity(words.map(|word| word.count_ones() as usize).sum());
    for row in 0..row_in_cover.lines {
        for strip in 0..row_in_cover.strip_count() {
            let blockhouses = row_in_cover.word(row, strip) | column_in_cover.word(row, strip);
            placement.extend(ones(blockhouses).map(|bit| Position::new(row, strip * 64 + bit)));
        }
    }
    placement
}
