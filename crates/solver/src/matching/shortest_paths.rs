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
    let with_distance = |&row| (row, scan(graph, labels, row).label);
    let mut starts: Vec<_> = graph.free_rows.iter().map(with_distance).collect();
    starts.retain(|&(row, distance)| !augment_from(graph, labels, row, distance));
    starts.into_iter().map(|(row, _)| row).collect()
}

fn augment_from(graph: &Graph, labels: &Labels, start: NodeRef, distance: u32) -> bool {
    let Graph { rows, cols, .. } = graph;
    let entered = |row: NodeRef| (row, usize::from(rows[row].first));
    // The row runs of the path so far, each with the first column that it has yet to try.
    let mut path = vec![entered(start)];
    while let Some((row, untried)) = path.pop() {
        let (line, wanted) = (usize::from(row.line), distance - path.len() as u32);
        let columns = (untried..=rows[row].last.into()).inspect(|_| work::add(2));
        let mut crossing = columns.filter(|&col| rows.live.contains(line, col));
        let Some(col) = crossing.find(|&col| labels.get(cols.run_at(col, line).id) == wanted)
        else {
            continue;
        };
        let col_run = cols.run_at(col, line);
        labels.set(col_run.id, Labels::UNREACHED);
        path.push((row, col + 1));
        match cols[col_run].mate() {
            Some(mate) => path.push(entered(rows.run_at(mate, col))),
            None => break,
        }
    }
    for &(row, untried) in &path {
        graph.join(row, cols.run_at(untried - 1, row.line.into()));
    }
    !path.is_empty()
}
