//! Stage 5: move free row runs down the labels until they meet free column runs.
//!
//! This is push-relabel with double pushes. A free row run takes the crossing column run with the
//! least label, and that run's old mate becomes free in its place. The label rises to one more
//! than the second least, as that is now the shortest way on. Labels stay lower bounds on the true
//! distances, so a path is followed, never searched for. They go stale as blockhouses move, which
//! is why this stage has a budget and alternates with the last. A push costs the run's length:
//! ending its scan early, or raising the label by another amount, costs more pushes than it saves.
//!
//! Of equal labels it takes the one furthest towards the board's other half. The left and right edges
//! end every row, so they have row runs to spare, and a drift towards either would have to be undone.

use super::graph::{FREE, Graph, NodeRef};
use super::plane::ones;
use super::relabel::Labels;
use crate::work;
use crate::workers::prefetch;

/// How many free row runs take turns together: enough for their cache misses to overlap, and few
/// enough that where they have just been is still in the cache.
const GROUP: usize = 32;

/// Shares about `budget` pushes evenly among the free row runs.
#[inline(always)]
pub fn push(graph: &mut Graph, labels: &Labels, mut budget: usize) {
    let mut waiting = std::mem::take(&mut graph.free_rows);
    let (mut group, mut evicted) = (Vec::new(), Vec::new());
    let mut vacancies = graph.free_cols.len();
    while budget > 0 && vacancies > 0 && !waiting.is_empty() {
        let turns = budget / waiting.len() + 1;
        for members in std::mem::take(&mut waiting).chunks(GROUP) {
            group.extend_from_slice(members);
            for _ in 0..turns {
                if group.is_empty() {
                    break;
                }
                budget = budget.saturating_sub(group.len());
                vacancies -= take_turn(graph, labels, &group, &mut evicted);
                group.clear();
                std::mem::swap(&mut group, &mut evicted);
            }
            waiting.append(&mut group);
        }
    }
    graph.free_rows.append(&mut waiting);
    graph.free_cols.retain(|&col| graph.cols[col].mate == FREE);
}

/// Pushes each of a group once, and returns how many took a free column run. One with no labelled
/// neighbour goes back to the graph's `free_rows`.
#[inline(always)]
fn take_turn(
    graph: &mut Graph,
    labels: &Labels,
    group: &[NodeRef],
    evicted: &mut Vec<NodeRef>,
) -> usize {
    let mut matched = 0;
    for (index, &row) in group.iter().enumerate() {
        if let Some(&[near, far]) = group[index + 1..].first_chunk() {
            prefetch_crossings(graph, labels, near, far);
        }
        let Some((col, label)) = lowest_crossing(graph, labels, row) else {
            graph.free_rows.push(row);
            continue;
        };
        labels.set(col.id, label);
        graph.rows[row].mate = col.line;
        match std::mem::replace(&mut graph.cols[col].mate, row.line) {
            FREE => matched += 1,
            old_row => {
                let old_mate = graph.rows.run_at(old_row.into(), col.line.into());
                graph.rows[old_mate].mate = FREE;
                evicted.push(old_mate);
            }
        }
    }
    matched
}

/// The labelled column run that `row` should take, and that run's next label.
#[inline(always)]
fn lowest_crossing(graph: &Graph, labels: &Labels, row: NodeRef) -> Option<(NodeRef, u32)> {
    let line = usize::from(row.line);
    let ranks = graph.cols.ranks_at(line);
    let run = graph.rows[row];
    let from_right = if usize::from(run.first + run.last) < graph.width { u32::MAX } else { 0 };
    // Each is a label above a column, which counts from the end that is nearer the middle.
    let (mut least, mut second) = (u64::MAX, u64::MAX);
    for (strip, mask) in run.words() {
        let (ranks, left) = (&ranks[strip], (64 * strip as u32) ^ from_right);
        let cells = graph.rows.live.word(line, strip) & mask;
        work::add(8 + cells.count_ones() as usize);
        for bit in ones(cells) {
            let key =
                u64::from(labels.get(ranks[bit].id(line))) << 32 | u64::from(left ^ bit as u32);
            second = second.min(least.max(key));
            least = least.min(key);
        }
    }
    if (least >> 32) as u32 == Labels::UNREACHED {
        return None;
    }
    Some((
        graph.cols.run_at((least as u32 ^ from_right) as usize, line),
        ((second >> 32) as u32).saturating_add(1),
    ))
}

/// Loads the ranks for the turn after next, and what those lead to for the next.
#[inline(always)]
fn prefetch_crossings(graph: &Graph, labels: &Labels, near: NodeRef, far: NodeRef) {
    let (line, first) = (usize::from(far.line), usize::from(graph.rows[far].first));
    prefetch(&graph.rows.live.words, first / 64 * graph.rows.live.lines + line);
    for cache_line in 0..8 {
        graph.cols.prefetch_rank(first + 4 * cache_line, line);
    }
    let rank = graph.cols.rank(graph.rows[near].first.into(), usize::from(near.line) / 64);
    let id = rank.starting().start as usize;
    for cache_line in 0..6 {
        labels.prefetch(id + 16 * cache_line);
        prefetch(&graph.cols.nodes, id + 10 * cache_line);
    }
}
