//! What replaces the pushes if they take too many rounds: a phase of Hopcroft and Karp's method.
//!
//! Each free row run searches depth-first along labels that fall by exactly one, and no column run
//! is entered twice. So a phase looks at each cell at most twice, and leaves every row run that is
//! still free further from a free column run than it was. On random boards it needs many more
//! rounds than pushes do, so it is here only for the bound that it gives.

use super::graph::{Graph, NodeRef};
use super::push::scan;
use super::relabel::Labels;
use crate::work;

/// Returns the row runs that are free at the end. `labels` are fresh from a search.
pub fn augment(graph: &Graph, labels: &Labels) -> Vec<NodeRef> {
    // All the distances are read first, because looking for a path erases labels.
    let distances: Vec<u32> =
        graph.free_rows.iter().map(|&row| scan(graph, labels, row).least_label).collect();
    let mut still_free = Vec::new();
    for (&start, distance) in graph.free_rows.iter().zip(distances) {
        let Some(path) = find_path(graph, labels, start, distance) else {
            still_free.push(start);
            continue;
        };
        for Move { row, col } in path {
            graph.join(row, graph.cols.run_at(col, row.line.into()));
        }
    }
    still_free
}

/// A row run takes the column run that crosses it in the column `col`.
struct Move {
    row: NodeRef,
    col: usize,
}

/// Erases the label of each column run that it enters.
fn find_path(graph: &Graph, labels: &Labels, start: NodeRef, distance: u32) -> Option<Vec<Move>> {
    let Graph { rows, cols, .. } = graph;
    let mut path: Vec<Move> = Vec::new();
    let mut row = start;
    let mut first_untried = usize::from(rows[row].first);
    loop {
        let wanted_label = distance - path.len() as u32;
        let Some(col) = find_crossing(graph, labels, row, first_untried, wanted_label) else {
            let dead_end = path.pop()?;
            row = dead_end.row;
            first_untried = dead_end.col + 1;
            continue;
        };
        let col_run = cols.run_at(col, row.line.into());
        labels.set(col_run.id, Labels::UNREACHED);
        path.push(Move { row, col });
        let Some(mate_line) = cols[col_run].mate() else { return Some(path) };
        row = rows.run_at(mate_line, col);
        first_untried = rows[row].first.into();
    }
}

/// The first column, from `first_col` on, in which a column run with this label crosses `row`.
fn find_crossing(
    graph: &Graph,
    labels: &Labels,
    row: NodeRef,
    first_col: usize,
    label: u32,
) -> Option<usize> {
    let line = usize::from(row.line);
    for col in first_col..=graph.rows[row].last.into() {
        work::add(work::TRY_CELL);
        let is_live = graph.rows.live.contains(line, col);
        if is_live && labels.get(graph.cols.run_at(col, line).id) == label {
            return Some(col);
        }
    }
    None
}
