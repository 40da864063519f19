//! Stage 4: label each column run with its distance from a free one.
//!
//! A breadth-first search goes from column runs to the row runs that cross them, which is a step of
//! [`Crossings`], and on to their mates. It costs a constant for each run reached, and another for each
//! tile that a level touches.
//!
//! Threads take bands of rows, and tell each other only of the column runs that leave a band.
//! Distances are facts about the graph, so they do not depend on the number of threads.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::Tuning;
use super::crossings::Crossings;
use super::graph::{FREE, Graph, NodeRef};
use super::plane::Plane;
use crate::work;
use crate::workers::{Workers, prefetch, vectorised};

/// For each column run, how many blockhouses at least must move to free it.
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
    workers: Workers,
    parallel_frontier: usize,
}

impl Relabeller {
    /// `clear` holds the cells that are not walls, by rows.
    pub fn new(graph: &Graph, clear: &Plane, tuning: Tuning, workers: Workers) -> Self {
        let labels = Labels(graph.cols.nodes.iter().map(|_| AtomicU32::new(0)).collect());
        let count =
            if workers.threads == 1 { 1 } else { workers.threads * tuning.bands_per_thread };
        let height = clear.lines.div_ceil(count).next_multiple_of(64);
        let bands = (0..clear.lines).step_by(height).map(|top| Band {
            crossings: Crossings::new(top..clear.lines.min(top + height), clear, &graph.rows.live),
            runs: Vec::new(),
            leaving: Vec::new(),
            free_rows: Vec::new(),
        });
        Self {
            labels,
            bands: bands.collect(),
            workers,
            parallel_frontier: tuning.parallel_frontier,
        }
    }

    /// Labels outwards until `wanted` free row runs are met, or nothing is left to reach. Makes
    /// those met the graph's `free_rows`: no other can ever be matched. Returns how many column
    /// runs were labelled.
    pub fn relabel(&mut self, graph: &mut Graph, wanted: usize) -> usize {
        self.labels.0.iter_mut().for_each(|label| *label.get_mut() = Labels::UNREACHED);
        let workers = self.workers;
        workers.each(&mut self.bands, |band| vectorised!(workers, band.crossings.reset()));
        graph.free_cols.iter().for_each(|col| self.labels.set(col.id, 0));
        let (mut distance, mut met, mut frontier) = (0, 0, graph.free_cols.len());
        let mut left_their_band = Vec::new();
        let mut labelled = frontier;
        while frontier > 0 && met < wanted {
            distance += 1;
            let shared = if distance == 1 { &graph.free_cols } else { &left_their_band };
            let threads = if frontier >= self.parallel_frontier { workers.threads } else { 1 };
            Workers { threads, ..workers }.each(&mut self.bands, |band| {
                vectorised!(workers, band.advance(graph, shared, &self.labels, distance))
            });
            frontier = self.bands.iter().map(|band| band.runs.len()).sum();
            left_their_band.clear();
            self.bands.iter_mut().for_each(|band| left_their_band.append(&mut band.leaving));
            met = self.bands.iter().map(|band| band.free_rows.len()).sum();
            labelled += frontier;
        }
        graph.free_rows.clear();
        self.bands.iter_mut().for_each(|band| graph.free_rows.append(&mut band.free_rows));
        graph.free_rows.sort_unstable();
        work::add(self.labels.0.len() / 8 + 5 * labelled + 10 * distance as usize);
        labelled
    }
}

/// Some rows, which one thread searches at a time.
#[repr(align(128))]
struct Band {
    crossings: Crossings,
    /// The row runs just found, and then their mates.
    runs: Vec<NodeRef>,
    /// The mates that are not wholly inside the band.
    leaving: Vec<NodeRef>,
    free_rows: Vec<NodeRef>,
}

impl Band {
    /// Labels the next level. The last level is `shared` and what this band
    /// has entered. The loops are short, so that the processor can overlap their cache misses.
    #[inline(always)]
    fn advance(&mut self, graph: &Graph, shared: &[NodeRef], labels: &Labels, distance: u32) {
        let rows = self.crossings.rows.clone();
        self.crossings.enter(shared.iter().filter_map(|&col| {
            let run = graph.cols[col];
            let (first, last) = (usize::from(run.first), usize::from(run.last));
            (first < rows.end && last >= rows.start)
                .then_some((first.max(rows.start), col.line.into()))
        }));
        self.runs.clear();
        self.crossings.step(&graph.rows, &mut self.runs);
        self.find_mates(graph);
        let (runs, labels) = (&graph.cols.nodes[..], &labels.0[..]);
        self.crossings.enter(self.runs.iter().filter_map(|&col| {
            labels[col.id as usize].store(distance, Relaxed);
            let run = runs[col.id as usize];
            let (first, last) = (usize::from(run.first), usize::from(run.last));
            if first < rows.start || last >= rows.end {
                self.leaving.push(col);
                return None;
            }
            Some((first, col.line.into()))
        }));
    }

    /// Replaces the row runs with their mates, and sets the free ones aside.
    #[inline(always)]
    fn find_mates(&mut self, graph: &Graph) {
        let (runs, mut count) = (&mut self.runs[..], 0);
        let (row_runs, col_runs) = (&graph.rows.nodes[..], &graph.cols.nodes[..]);
        for index in 0..runs.len() {
            let row = runs[index];
            let mate = row_runs[row.id as usize].mate;
            if mate == FREE {
                self.free_rows.push(row);
                continue;
            }
            let col = graph.cols.run_at(mate.into(), row.line.into());
            prefetch(col_runs, col.id as usize);
            runs[count] = col;
            count += 1;
        }
        self.runs.truncate(count);
    }
}
