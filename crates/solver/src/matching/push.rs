//! Stage 5: move free row runs down the labels until they meet free column runs.
//!
//! This is push-relabel with double pushes. In a *push*, a free row run takes the crossing column
//! run with the least label, and that run's old mate becomes free in its place. The label rises to
//! one more than the second least, plus the row run's toll, as that is now the shortest way on. So
//! an augmenting path is followed, and never searched for.
//!
//! Labels go stale as blockhouses move, so this stage has a budget and then hands back to stage 4.
//! A push is charged for every cell that it scans, and is refunded if it gets nearer to a free
//! column run. The stage costs at most a constant times its budget, plus a scan for each free run.
//!
//! Two short cuts cost more pushes than they save, and are not taken: raising a label further, and
//! ending a scan early.
//!
//! Threads take bands of rows, and leave alone the column runs that cross a band's edge. The edges
//! move by half a band between *turns*. They depend only on the board, and so does the result.

use std::ops::Range;

use super::bits::ones;
use super::graph::{Graph, Node, NodeRef, Numbering};
use super::relabel::Labels;
use super::tolls::Tolls;
use crate::tuning::push::{
    GROUP_WALKERS, LEAST_STEPS_PER_BAND_ROW, MAX_REFUNDS_TIMES_BUDGET, PREFETCHED_CACHE_LINES,
    PREFETCHED_COLUMNS, REFUND_TIMES_COST, STEPS_PER_PUSH,
};
use crate::work;
use crate::workers::{Workers, per_cache_line, prefetch, vectorised};

/// The pushes of one round.
pub struct Round<'a> {
    pub graph: &'a Graph,
    pub labels: &'a Labels,
    /// The steps that the free row runs share evenly, before refunds.
    pub budget: usize,
    /// Those that the labels were computed with.
    pub tolls: Tolls,
}

/// Follows one augmenting path. It is at a free row run, and then at each that is freed in its
/// place.
#[derive(Clone, Copy)]
struct Walker {
    row: NodeRef,
    /// The least label that it has met, or [`NOT_STARTED`].
    nearest: u32,
    steps_left: usize,
    refunds_left: usize,
}

/// Only a free column run has this label, and a walker that meets one is finished.
const NOT_STARTED: u32 = 0;

impl Walker {
    fn new(row: NodeRef, steps: usize) -> Self {
        let refunds_left = MAX_REFUNDS_TIMES_BUDGET * steps;
        Self { row, nearest: NOT_STARTED, steps_left: steps, refunds_left }
    }

    /// The walker after a push that cost `cost`, took a column run with `label`, and freed `row`.
    #[inline(always)]
    fn moved_to(self, row: NodeRef, label: u32, cost: usize) -> Self {
        let nearest_before = if self.nearest == NOT_STARTED { label } else { self.nearest };
        let is_nearer = label < nearest_before;
        let refund = self.refunds_left.min(REFUND_TIMES_COST * cost * usize::from(is_nearer));
        Self {
            row,
            nearest: nearest_before.min(label),
            steps_left: (self.steps_left + refund).saturating_sub(cost),
            refunds_left: self.refunds_left - refund,
        }
    }
}

/// Some rows, in which one thread pushes for a turn. The alignment keeps two threads' bands out of
/// the same pair of cache lines.
#[derive(Default)]
#[repr(align(128))]
struct Band {
    rows: Range<usize>,
    /// Before a turn, those that are in the band. After it, those that want to cross its edge.
    walkers: Vec<Walker>,
    /// The free row runs that go no further in this round.
    stopped: Vec<NodeRef>,
    /// The steps of the scans that led to a push.
    useful_steps: usize,
    /// The steps of the scans that chose a column run across the edge.
    wasted_steps: usize,
}

/// How the rows are cut into bands for one turn.
#[derive(Clone, Copy)]
struct Cut {
    band_rows: usize,
    /// How far above the board the first band begins.
    shift: usize,
}

impl Cut {
    /// Cuts `rows` rows, and moves each walker into its band.
    fn share_out(self, rows: usize, walkers: &mut Vec<Walker>) -> Vec<Band> {
        let edge = |index: usize| (index * self.band_rows).saturating_sub(self.shift);
        let band = |index| Band { rows: edge(index)..edge(index + 1), ..Band::default() };
        let band_count = (rows + self.shift).div_ceil(self.band_rows);
        let mut bands: Vec<_> = (0..band_count).map(band).collect();
        for walker in walkers.drain(..) {
            let index = (usize::from(walker.row.line) + self.shift) / self.band_rows;
            bands[index].walkers.push(walker);
        }
        bands
    }

    /// The cut whose edges are half a band from these.
    fn staggered(self) -> Self {
        Self { shift: self.band_rows / 2 - self.shift, ..self }
    }
}

impl Round<'_> {
    /// Pushes until every walker has finished or stopped. Returns the row runs that are then free.
    pub fn push(&self, band_rows: usize, workers: Workers) -> Vec<NodeRef> {
        let free_rows = &self.graph.free_rows;
        let all_rows = self.graph.rows.live.lines;
        let steps_each = self.budget / free_rows.len().max(1) + 1;
        let mut walkers: Vec<_> =
            free_rows.iter().map(|&row| Walker::new(row, steps_each)).collect();
        let mut stopped = Vec::new();
        let mut cut = Cut { band_rows, shift: 0 };
        while !walkers.is_empty() {
            let mut bands = cut.share_out(all_rows, &mut walkers);
            workers.each(&mut bands, |band| vectorised!(workers, self.take_turn(band)));
            let mut useful_steps = 0;
            let mut wasted_steps = 0;
            for mut band in bands {
                useful_steps += band.useful_steps;
                wasted_steps += band.wasted_steps;
                walkers.append(&mut band.walkers);
                stopped.append(&mut band.stopped);
            }
            // A single band has no edge to wait at, so its turn is the last.
            let bands_pay = useful_steps > wasted_steps + LEAST_STEPS_PER_BAND_ROW * cut.band_rows;
            cut = if bands_pay { cut.staggered() } else { Cut { band_rows: all_rows, shift: 0 } };
        }
        stopped
    }

    /// Pushes each walker of a band until it finishes, stops or comes to the edge. A group of them
    /// take one push each in turn, so that the memory for the next can be loaded meanwhile.
    #[inline(always)]
    fn take_turn(&self, band: &mut Band) {
        let mut waiting = std::mem::take(&mut band.walkers).into_iter();
        let mut group = Vec::with_capacity(GROUP_WALKERS);
        loop {
            group.extend(waiting.by_ref().take(GROUP_WALKERS - group.len()));
            if group.is_empty() {
                return;
            }
            let mut kept = 0;
            for index in 0..group.len() {
                if let Some(&[next, after_next]) = group[index + 1..].first_chunk() {
                    self.prefetch_numberings(after_next.row);
                    self.prefetch_column_runs(next.row);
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
        let Scan { col, least_label, second_label, steps } =
            scan(self.graph, self.labels, walker.row);
        if least_label == Labels::UNREACHED {
            band.stopped.push(walker.row);
            return None;
        }
        if !self.graph.cols[col].lies_in(&band.rows) {
            band.wasted_steps += steps;
            band.walkers.push(walker);
            return None;
        }
        band.useful_steps += steps;
        let toll = self.tolls.of(&self.graph.rows[walker.row]);
        self.labels.set(col.id, second_label.saturating_add(1 + toll));
        // If the column run was free, nothing is freed and the path is complete.
        let freed = self.graph.join(walker.row, col)?;
        let walker = walker.moved_to(freed, least_label, steps);
        if walker.steps_left == 0 {
            band.stopped.push(freed);
            return None;
        }
        Some(walker)
    }

    /// Starts to load the live cells of a row run, and the numberings of its first columns.
    #[inline(always)]
    fn prefetch_numberings(&self, row: NodeRef) {
        let Graph { rows, cols, .. } = self.graph;
        let line = usize::from(row.line);
        let first = usize::from(rows[row].first);
        prefetch(&rows.live.words, rows.live.word_index(line, first / 64));
        for cache_line in 0..PREFETCHED_COLUMNS / per_cache_line::<Numbering>() {
            cols.prefetch_numbering(first + cache_line * per_cache_line::<Numbering>(), line);
        }
    }

    /// Starts to load the labels and nodes of the column runs near a row run. It reads a numbering,
    /// so it comes one push after `prefetch_numberings`.
    #[inline(always)]
    fn prefetch_column_runs(&self, row: NodeRef) {
        let Graph { rows, cols, .. } = self.graph;
        let numbering = cols.numbering(rows[row].first.into(), usize::from(row.line) / 64);
        let first_id = numbering.starting_ids().start as usize;
        for cache_line in 0..PREFETCHED_CACHE_LINES {
            self.labels.prefetch(first_id + cache_line * per_cache_line::<u32>());
            prefetch(&cols.nodes, first_id + cache_line * per_cache_line::<Node>());
        }
    }
}

/// What a row run finds among the column runs that cross it.
pub struct Scan {
    /// The one with the least label.
    col: NodeRef,
    pub least_label: u32,
    /// The least label of the others.
    second_label: u32,
    /// What a push with this scan costs.
    steps: usize,
}

/// Of equal labels it takes the one furthest towards the board's other half. The left and right
/// edges end every row, so they have row runs to spare, and a drift there would have to be undone.
#[inline(always)]
pub fn scan(graph: &Graph, labels: &Labels, row: NodeRef) -> Scan {
    let line = usize::from(row.line);
    let run = &graph.rows[row];
    let numberings = graph.cols.numberings_at(line);
    // A *key* has a label in its high half and a column in its low half, so that the least key has
    // the least label and the column breaks ties. Flipping the column's bits reverses that order.
    let is_in_left_half = usize::from(run.first + run.last) < graph.width;
    let flip = if is_in_left_half { u32::MAX } else { 0 };
    let label_of = |key: u64| (key >> 32) as u32;
    let column_of = |key: u64| (key as u32 ^ flip) as usize;

    let mut least = u64::MAX;
    let mut second = u64::MAX;
    let mut steps = STEPS_PER_PUSH;
    for (strip, columns) in run.words() {
        let numberings = &numberings[strip];
        let flipped_strip_start = (64 * strip as u32) ^ flip;
        let live = graph.rows.live.word(line, strip) & columns;
        steps += 1 + live.count_ones() as usize;
        for bit in ones(live) {
            let label = labels.get(numberings[bit].id(line));
            let flipped_column = flipped_strip_start ^ bit as u32;
            let key = (u64::from(label) << 32) | u64::from(flipped_column);
            second = second.min(least.max(key));
            least = least.min(key);
        }
    }
    work::add(steps);
    Scan {
        col: graph.cols.run_at(column_of(least), line),
        least_label: label_of(least),
        second_label: label_of(second),
        steps,
    }
}
