//! Stage 4: label each column run with its distance from a free one.
//!
//! A breadth-first search goes from column runs to the row runs that cross them, which is a step of
//! [`Crossings`], and on to their mates. It costs a constant for each run reached, and another for
//! each tile that a level touches. The mate of a row run with a toll waits that many levels.
//!
//! Threads take bands of rows, and tell each other only of the column runs that leave a band.
//! Distances are facts about the graph, so they do not depend on the number of threads.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::Tuning;
use super::crossings::{Cell, Crossings};
use super::graph::{Graph, NodeRef};
use super::plane::Plane;
use super::tolls::{Queue, Tolls};
use crate::work;
use crate::workers::{Workers, prefetch, vectorised};

/// For each column run, how many blockhouses at least must move to free it, plus their tolls.
pub struct Labels(Vec<AtomicU32>);

impl Labels {
    pub const UNREACHED: u32 = u32::MAX;

    pub fn get(&self, id: u32) -> u32 {
        self.0[id as usize].load(Relaxed)
    }

    pub fn set(&self, id: u32, label: u32) {
        self.0[id as usize].store(label, Relaxed);
    }

    pub fn prefetch(&self, id: usize) {
        prefetch(&self.0, id);
    }
}

/// The search, with the memory that it reuses.
pub struct Relabeller {
    pub labels: Labels,
    bands: Vec<Band>,
    height: usize,
    /// The first band that has work in the next level, and one past the last.
    busy: (usize, usize),
    workers: Workers,
    parallel_frontier: usize,
}

const IDLE: (usize, usize) = (usize::MAX, 0);

impl Relabeller {
    /// `clear` holds the cells that are not walls, by rows.
    pub fn new(graph: &Graph, clear: &Plane, tuning: Tuning, workers: Workers) -> Self {
        let labels = Labels(graph.cols.nodes.iter().map(|_| AtomicU32::new(0)).collect());
        let count =
            if workers.threads == 1 { 1 } else { workers.threads * tuning.bands_per_thread };
        let height = clear.lines.div_ceil(count).next_multiple_of(64);
        let bands = (0..clear.lines).step_by(height).map(|top| Band {
            crossings: Crossings::new(top..clear.lines.min(top + height), clear, &graph.rows.live),
            arriving: Queue::default(),
            found: Vec::new(),
            leaving: Vec::new(),
            free_rows: Vec::new(),
        });
        Self {
            labels,
            bands: bands.collect(),
            height,
            busy: IDLE,
            workers,
            parallel_frontier: tuning.parallel_frontier,
        }
    }

    /// Labels outwards until `wanted` free row runs are met, or nothing is left to reach. Makes
    /// those met the graph's `free_rows`: no other can ever be matched. Returns about how many
    /// steps that took, reckoned from what does not depend on the threads.
    pub fn relabel(&mut self, graph: &mut Graph, wanted: usize, tolls: Tolls) -> usize {
        let workers = self.workers;
        let mut pieces: Vec<_> = self.labels.0.chunks_mut(1 << 16).collect();
        workers.each(&mut pieces, |labels| labels.fill_with(|| Labels::UNREACHED.into()));
        workers.each(&mut self.bands, |band| vectorised!(workers, band.crossings.reset()));
        for &col in &graph.free_cols {
            self.labels.set(col.id, 0);
            self.send(Span::of(graph, col), 0);
        }
        graph.free_rows.clear();
        let (mut distance, mut labelled, mut frontier) = (0, 0, graph.free_cols.len());
        let mut leaving = Vec::new();
        while self.busy != IDLE && graph.free_rows.len() < wanted {
            (distance, labelled) = (distance + 1, labelled + frontier);
            let threads = if frontier >= self.parallel_frontier { workers.threads } else { 1 };
            let (first, end) = std::mem::replace(&mut self.busy, IDLE);
            let bands = &mut self.bands[first..end];
            let level = Level { graph, labels: &self.labels, tolls, distance };
            Workers { threads, ..workers }
                .each(bands, |band| vectorised!(workers, band.advance(level)));
            frontier = 0;
            for (index, band) in (first..).zip(bands).filter(|(_, band)| band.is_busy()) {
                frontier += band.found.len();
                graph.free_rows.append(&mut band.free_rows);
                leaving.append(&mut band.leaving);
                self.busy = (self.busy.0.min(index), index + 1);
            }
            leaving.drain(..).for_each(|(span, toll)| self.send(span, toll));
        }
        self.bands.iter_mut().for_each(|band| band.arriving = Queue::default());
        graph.free_rows.sort_unstable();
        work::add(self.labels.0.len() / 8 + 5 * labelled + 10 * distance as usize);
        4 * graph.rows.live.words.len() + 7 * labelled + 60 * distance as usize
    }

    /// Tells each band that a column run touches to enter it.
    fn send(&mut self, Span { col, first, last }: Span, toll: u32) {
        let (top, bottom) = (usize::from(first) / self.height, usize::from(last) / self.height);
        for band in &mut self.bands[top..=bottom] {
            band.arriving.push((first.max(band.crossings.rows.start as u16), col), toll);
        }
        self.busy = (self.busy.0.min(top), self.busy.1.max(bottom + 1));
    }
}

/// What the bands share while they label one level.
#[derive(Clone, Copy)]
struct Level<'a> {
    graph: &'a Graph,
    labels: &'a Labels,
    tolls: Tolls,
    distance: u32,
}

/// Where a column run lies.
struct Span {
    col: u16,
    first: u16,
    last: u16,
}

impl Span {
    fn of(graph: &Graph, run: NodeRef) -> Self {
        Self { col: run.line, first: graph.cols[run].first, last: graph.cols[run].last }
    }
}

/// Some rows, which one thread searches at a time.
#[repr(align(128))]
struct Band {
    crossings: Crossings,
    /// Column runs that are labelled and yet to be entered.
    arriving: Queue<Cell>,
    /// The row runs that the last level crosses.
    found: Vec<Cell>,
    /// Those of their mates that are not wholly inside the band, with their tolls.
    leaving: Vec<(Span, u32)>,
    free_rows: Vec<NodeRef>,
}

/// A graph with more column runs than this outgrows the cache.
const CACHED_RUNS: usize = 20_000;
const BATCH: usize = 128;

impl Band {
    fn is_busy(&self) -> bool {
        !self.found.is_empty() || !self.arriving.is_empty()
    }

    /// Labels the next level.
    #[inline(always)]
    fn advance(&mut self, level: Level<'_>) {
        self.crossings.enter(&self.arriving.next);
        self.arriving.advance();
        let mut found = std::mem::take(&mut self.found);
        found.clear();
        self.crossings.step(&mut found);
        if level.graph.cols.nodes.len() > CACHED_RUNS && found.len() > 8 {
            for cells in found.chunks_mut(BATCH) {
                self.label_batch(level, cells);
            }
        } else {
            for &(row, wall) in &found {
                self.label(level, level.graph.rows.run_at(row.into(), wall.into()));
            }
        }
        self.found = found;
    }

    /// Labels the mate of a row run that has been found.
    #[inline(always)]
    fn label(&mut self, Level { graph, labels, tolls, distance }: Level<'_>, row: NodeRef) {
        let Some(col) = graph.rows[row].mate() else { return self.free_rows.push(row) };
        let (col, toll) = (graph.cols.run_at(col, row.line.into()), tolls.of(&graph.rows[row]));
        labels.set(col.id, distance + toll);
        if graph.cols[col].lies_in(&self.crossings.rows) {
            self.arriving.push((graph.cols[col].first, col.line), toll);
        } else {
            self.leaving.push((Span::of(graph, col), toll));
        }
    }

    /// The same for many. That makes five loads, each of which needs the last, so here each is made
    /// for all the runs at once. Without it, 4500 × 4500 with 5% walls takes 1.4 times as long.
    #[inline(always)]
    fn label_batch(&mut self, level: Level<'_>, cells: &mut [Cell]) {
        let Level { graph, labels, tolls, distance } = level;
        let mut runs = [NodeRef::default(); BATCH];
        cells.iter().for_each(|&(row, col)| graph.rows.prefetch_rank(row.into(), col.into()));
        for (run, &(row, col)) in runs.iter_mut().zip(&*cells) {
            *run = graph.rows.run_at(row.into(), col.into());
            prefetch(&graph.rows.nodes, run.id as usize);
        }
        // Free runs and those with a toll are set aside: labelling them here slows the whole loop.
        let (mut matched, mut others) = (0, 0);
        for index in 0..cells.len() {
            let row = runs[index];
            let run = &graph.rows[row];
            let Some(col) = run.mate().filter(|_| tolls.spare(run)) else {
                runs[others] = row;
                others += 1;
                continue;
            };
            graph.cols.prefetch_rank(col, row.line.into());
            cells[matched] = (row.line, col as u16);
            matched += 1;
        }
        runs[..others].iter().for_each(|&row| self.label(level, row));
        for (run, &(row, col)) in runs.iter_mut().zip(&cells[..matched]) {
            *run = graph.cols.run_at(col.into(), row.into());
            prefetch(&graph.cols.nodes, run.id as usize);
            labels.prefetch(run.id as usize);
        }
        let mut inside = 0;
        for &col in &runs[..matched] {
            labels.set(col.id, distance);
            if graph.cols[col].lies_in(&self.crossings.rows) {
                cells[inside] = (graph.cols[col].first, col.line);
                self.crossings.prefetch(cells[inside]);
                inside += 1;
            } else {
                self.leaving.push((Span::of(graph, col), 0));
            }
        }
        self.crossings.enter(&cells[..inside]);
    }
}
