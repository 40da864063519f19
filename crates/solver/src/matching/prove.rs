//! Stage 6: read off the placement and its cover.
//!
//! By König's theorem, one run through each blockhouse makes a cover: the row run if its column
//! run can be reached from a free column run, and the column run if not. Peeled and fitted
//! blockhouses already know their run. It costs one more search and a constant for each blockhouse.

use std::hint::select_unpredictable;

use firenet_board::{Axis, Position, Run};

use super::graph::Graph;
use super::plane::{Plane, ones};
use super::relabel::Labels;
use crate::Solution;

/// Adds the graph's blockhouses to `placed`: those whose row run is in the cover, and those whose
/// column run is. `labels` come from a complete search.
pub fn add_matching(graph: &Graph, labels: &Labels, [with_row, with_column]: &mut [Plane; 2]) {
    for col in graph.cols.all_runs() {
        let Some(row) = graph.cols[col].mate() else { continue };
        let reached = labels.get(col.id) != Labels::UNREACHED;
        let plane = if reached { &mut *with_row } else { &mut *with_column };
        plane.insert(row, col.line.into());
    }
}

/// `clear` holds the cells that are not walls, by rows and by columns.
#[inline(always)]
pub fn read_off([with_row, with_column]: &[Plane; 2], clear: &[Plane; 2]) -> Solution {
    let words = with_row.words.iter().chain(&with_column.words);
    let count = words.map(|word| word.count_ones() as usize).sum();
    let (mut placement, mut cover) = (Vec::with_capacity(count), Vec::with_capacity(count));
    for row in 0..with_row.lines {
        for strip in 0..with_row.strip_count() {
            for bit in ones(with_row.word(row, strip) | with_column.word(row, strip)) {
                let col = strip * 64 + bit;
                placement.push(Position::new(row, col));
                let (axis, clear, line, step) = select_unpredictable(
                    with_row.contains(row, col),
                    (Axis::Row, &clear[0], row, col),
                    (Axis::Column, &clear[1], col, row),
                );
                let (first, last) = clear.stretch(line, step);
                cover.push(Run::new(axis, line, first, last));
            }
        }
    }
    Solution { placement, cover }
}
