//! Stage 5: move free row runs down the labels until they meet free column runs.
//!
//! This is push-relabel with double pushes. A free row run takes the crossing column run with the
//! least label, and that run's old mate becomes free in its place. The label rises to one more
//! than the second least, as that is now the shortest way on. So a path is followed, never searched
//! for. Labels go stale as blockhouses move, which is why this stage has a budget and alternates
//! with the last. A push pays for every cell that it scans, and one that gets nearer is refunded.
//!
//! No label rises further than that and the row run's toll, and no scan ends early: either costs
//! more pushes than it saves.
//!
//! Threads take bands of rows, and leave alone the column runs that cross a band's edge. The edges
//! move by half a band between turns. They depend only on the board, and so does the result.

use std::ops::Range;

use super::graph::{Graph, NodeRef};
use super::plane::ones;
use super::relabel::Labels;
use super::tolls::Tolls;
use crate::work;
use crate::workers::{Workers, prefetch, vectorised};

/// How many walkers take turns together: enough for their cache misses to overlap, and few enough
/// that where they have just been is still in the cache.
const GROUP: usize = 32;

/// What a push costs beside its cells, in steps.
const PUSH_STEPS: usize = 10;

/// A round of pushes.
pub struct Round<'a> {
    pub graph: &'a Graph,
    pub labels: &'a Labels,
    /// The steps that the free row runs share evenly. Refunds add at most four times as many.
    pub budget: usize,
    /// Those that the labels were reckoned with.
    pub tolls: Tolls,
}

/// A free row run, and then each that is freed in its place.
#[derive(Clone, Copy)]
struct Walker {
    row: NodeRef,
    /// The least label that it has met, or 0 at first.
    nearest: u32,
    steps_left: usize,
    refunds_left: usize,
}

#[repr(align(128))]
struct Band {
    rows: Range<usize>,
    /// Before a turn, those that are in the band. After it, those that want to cross its edge.
    walkers: Vec<Walker>,
    /// The free row runs that go no further in this round.
    stopped: Vec<NodeRef>,
    /// The steps of the scans that led to a push, and of those that came to the edge.
    spent: usize,
    wasted: usize,
}

impl Round<'_> {
    /// Works in bands of `height` rows. Returns the row runs that are free at the end.
    pub fn push(&self, mut height: usize, workers: Workers) -> Vec<NodeRef> {
        let (free_rows, lines) = (&self.graph.free_rows, self.graph.rows.live.lines);
        let steps_left = self.budget / free_rows.len().max(1) + 1;
        let start = |&row| Walker { row, nearest: 0, steps_left, refunds_left: 4 * steps_left };
        let mut walkers: Vec<_> = free_rows.iter().map(start).collect();
        let (mut stopped, mut shift) = (Vec::new(), 0);
        while !walkers.is_empty() {
            let count = (lines + shift).div_ceil(height);
            let band = |index: usize| Band {
                rows: (index * height).saturating_sub(shift)..(index + 1) * height - shift,
                walkers: Vec::new(),
                stopped: Vec::new(),
                spent: 0,
                wasted: 0,
            };
            let mut bands: Vec<_> = (0..count).map(band).collect();
            for walker in walkers.drain(..) {
                bands[(usize::from(walker.row.line) + shift) / height].walkers.push(walker);
            }
            workers.each(&mut bands, |band| vectorised!(workers, self.take_turn(band)));
            let (mut spent, mut wasted) = (0, 0);
            for mut band in bands {
                (spent, wasted) = (spent + band.spent, wasted + band.wasted);
                walkers.append(&mut band.walkers);
                stopped.append(&mut band.stopped);
            }
            // Where column runs are too long for bands, or few walkers are left, one band ends it.
            let pays = spent > wasted + 16 * height;
            (height, shift) = if pays { (height, height / 2 - shift) } else { (lines, 0) };
        }
        stopped
    }

    /// Pushes each walker of a band until it stops or comes to the edge.
    #[inline(always)]
    fn take_turn(&self, band: &mut Band) {
        let mut waiting = std::mem::take(&mut band.walkers).into_iter();
        let mut group = Vec::with_capacity(GROUP);
        loop {
            group.extend(waiting.by_ref().take(GROUP - group.len()));
            if group.is_empty() {
                return;
            }
            let mut kept = 0;
            for index in 0..group.len() {
                if let Some(&[near, far]) = group[index + 1..].first_chunk::<2>() {
                    self.prefetch_crossings(near.row, far.row);
                }
                if let Some(walker) = self.push_once(group[index], band) {
                    group[kept] = walker;
                    kept += 1;
                }
            }
            group.truncate(kept);
        }
    }

    /// Returns the walker if it goes on in this turn.
    #[inline(always)]
    fn push_once(&self, walker: Walker, band: &mut Band) -> Option<Walker> {
        let Scan { col, label, second, cells } = scan(self.graph, self.labels, walker.row);
        if label == Labels::UNREACHED {
            band.stopped.push(walker.row);
            return None;
        }
        let cost = PUSH_STEPS + cells;
        if !self.graph.cols[col].lies_in(&band.rows) {
            band.wasted += cost;
            band.walkers.push(walker);
            return None;
        }
        band.spent += cost;
        let toll = self.tolls.of(&self.graph.rows[walker.row]);
        self.labels.set(col.id, second.saturating_add(1 + toll));
        let row = self.graph.join(walker.row, col)?;
        let nearest = if walker.nearest == 0 { label } else { walker.nearest };
        let refund = walker.refunds_left.min(2 * cost * usize::from(label < nearest));
        let steps_left = (walker.steps_left + refund).saturating_sub(cost);
        if steps_left == 0 {
            band.stopped.push(row);
            return None;
        }
        let refunds_left = walker.refunds_left - refund;
        Some(Walker { row, nearest: nearest.min(label), steps_left, refunds_left })
    }

    /// Loads the ranks for the push after next, and what those lead to for the next.
    #[inline(always)]
    fn prefetch_crossings(&self, near: NodeRef, far: NodeRef) {
        let Graph { rows, cols, .. } = self.graph;
        let (line, first) = (usize::from(far.line), usize::from(rows[far].first));
        prefetch(&rows.live.words, first / 64 * rows.live.lines + line);
        for cache_line in 0..8 {
            cols.prefetch_rank(first + 4 * cache_line, line);
        }
        let rank = cols.rank(rows[near].first.into(), usize::from(near.line) / 64);
        let id = rank.starting().start as usize;
        for cache_line in 0..6 {
            self.labels.prefetch(id + 16 * cache_line);
            prefetch(&cols.nodes, id + 10 * cache_line);
        }
    }
}

/// What a row run finds among the column runs that cross it.
pub struct Scan {
    /// The one with the least label.
    col: NodeRef,
    pub label: u32,
    /// The least label of the others.
    second: u32,
    cells: usize,
}

/// Of equal labels it takes the one furthest towards the board's other half. The left and right
/// edges end every row, so they have row runs to spare, and a drift there would have to be undone.
#[inline(always)]
pub fn scan(graph: &Graph, labels: &Labels, row: NodeRef) -> Scan {
    let (line, run) = (usize::from(row.line), &graph.rows[row]);
    let ranks = graph.cols.ranks_at(line);
    let from_right = if usize::from(run.first + run.last) < graph.width { u32::MAX } else { 0 };
    // Each is a label above a column, which counts from the end that is nearer the middle.
    let (mut least, mut second, mut cells) = (u64::MAX, u64::MAX, 0);
    for (strip, mask) in run.words() {
        let (ranks, left) = (&ranks[strip], (64 * strip as u32) ^ from_right);
        let live = graph.rows.live.word(line, strip) & mask;
        cells += 1 + live.count_ones() as usize;
        for bit in ones(live) {
            let label = labels.get(ranks[bit].id(line));
            let key = u64::from(label) << 32 | u64::from(left ^ bit as u32);
            second = second.min(least.max(key));
            least = least.min(key);
        }
    }
    work::add(PUSH_STEPS + cells);
    let col = graph.cols.run_at((least as u32 ^ from_right) as usize, line);
    Scan { col, label: (least >> 32) as u32, second: (second >> 32) as u32, cells }
}
