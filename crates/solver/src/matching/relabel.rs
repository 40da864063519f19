//! Stage 3: label each column run with its distance from a free one.
//!
//! A breadth-first search goes from a column run to the row runs that cross it, and on to their
//! mates. It never looks at an edge: the cells of row runs not yet seen are bits, so one AND finds
//! the new neighbours of a column run, and a few vector writes strike a row run out. It costs a
//! constant for each run reached, plus one step for every 24 cells.
//!
//! Each thread owns some bands of rows and takes only their row runs. Distances are facts about
//! the graph, so they do not depend on the number of threads.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::Tuning;
use super::graph::{FREE, Graph, Run, RunRef};
use super::plane::ones;
use crate::workers::{Workers, prefetch};

/// For each column run, how many blockhouses at least must move to free it.
pub struct Labels(Vec<AtomicU32>);

impl Labels {
    pub const UNREACHED: u32 = u32::MAX;

    #[inline(always)]
    pub fn get(&self, id: u32) -> u32 {
        self.0[id as usize].load(Relaxed)
    }

    #[inline(always)]
    pub fn set(&self, id: u32, label: u32) {
        self.0[id as usize].store(label, Relaxed);
    }

    #[inline(always)]
    pub fn prefetch(&self, id: usize) {
        prefetch(&self.0, id);
    }
}

/// The search, with the memory that it reuses.
pub struct Relabeller {
    pub labels: Labels,
    shares: Vec<Share>,
    workers: Workers,
    parallel_frontier: usize,
}

impl Relabeller {
    pub fn new(graph: &Graph, tuning: Tuning, workers: Workers) -> Self {
        let labels = Labels(graph.cols.runs.iter().map(|_| AtomicU32::new(0)).collect());
        let strips = graph.cols.live.strip_count();
        let count = workers.threads().min(strips.div_ceil(tuning.strips_per_band));
        let shares = (0..count).map(|share| {
            Share::new(graph, |strip| strip / tuning.strips_per_band % count == share)
        });
        Self {
            labels,
            shares: shares.collect(),
            workers,
            parallel_frontier: tuning.parallel_frontier,
        }
    }

    /// Labels outwards until `wanted` free row runs are met, or nothing is left to reach. Makes
    /// those met the graph's `free_rows`: no other can ever be matched. Returns how many column
    /// runs were labelled.
    pub fn relabel(&mut self, graph: &mut Graph, wanted: usize) -> usize {
        self.labels.0.iter_mut().for_each(|label| *label.get_mut() = Labels::UNREACHED);
        self.workers.sum(self.shares.iter_mut(), |share| {
            share.reset(graph);
            0
        });
        graph.free_cols.iter().for_each(|col| self.labels.set(col.id, 0));
        let mut frontier: Vec<_> =
            graph.free_cols.iter().map(|&col| (col.line, graph.cols[col])).collect();
        let (mut distance, mut met, mut labelled) = (0, 0, frontier.len());
        while !frontier.is_empty() && met < wanted {
            distance += 1;
            let is_wide = frontier.len() >= self.parallel_frontier;
            let workers = if is_wide { self.workers } else { self.workers.alone() };
            met = workers.sum(
                self.shares.iter_mut(),
                #[inline(always)]
                |share| {
                    share.find_crossings(&frontier);
                    share.take_row_runs(graph);
                    share.label_mates(graph, &self.labels, distance);
                    share.free_rows.len()
                },
            );
            frontier.clear();
            self.shares.iter().for_each(|share| frontier.extend_from_slice(&share.frontier));
            labelled += frontier.len();
        }
        graph.free_rows.clear();
        self.shares.iter().for_each(|share| graph.free_rows.extend_from_slice(&share.free_rows));
        graph.free_rows.sort_unstable();
        labelled
    }
}

/// How many words one step of striking out writes.
const STRIKE_WIDTH: usize = 24;

/// One thread's part of the search. Each level takes three short loops, because a loop that waits
/// on one kind of load lets the processor overlap its cache misses.
#[repr(align(128))]
struct Share {
    /// The live cells of the row runs not yet seen, as strips of a plane whose lines are columns.
    /// The first strip is empty, and stands in for those of other shares.
    unseen: Vec<u64>,
    /// Where each strip is in `unseen`.
    offsets: Vec<usize>,
    crossings: Vec<Crossing>,
    /// The blockhouses of the row runs just taken, as (column, row), and then their column runs.
    blockhouses: Vec<(u16, u16)>,
    mates: Vec<RunRef>,
    frontier: Vec<(u16, Run)>,
    free_rows: Vec<RunRef>,
}

/// Cells of one column, in one strip of rows, that were unseen when the level began.
#[derive(Clone, Copy, Default)]
struct Crossing {
    col: u16,
    strip: u16,
    cells: u64,
}

impl Share {
    fn new(graph: &Graph, owns: impl Fn(usize) -> bool) -> Self {
        let (live, mut owned) = (&graph.cols.live, 0);
        let offsets = (0..live.strip_count()).map(|strip| {
            owned += usize::from(owns(strip));
            if owns(strip) { owned * live.lines } else { 0 }
        });
        let offsets = offsets.collect();
        let unseen = vec![0; (owned + 1) * live.lines + STRIKE_WIDTH];
        Self {
            unseen,
            offsets,
            crossings: Vec::new(),
            blockhouses: Vec::new(),
            mates: Vec::new(),
            frontier: Vec::new(),
            free_rows: Vec::new(),
        }
    }

    fn reset(&mut self, graph: &Graph) {
        for (strip, &offset) in graph.cols.live.strips().zip(&self.offsets) {
            if offset != 0 {
                self.unseen[offset..][..strip.len()].copy_from_slice(strip);
            }
        }
        self.free_rows.clear();
    }

    #[inline(always)]
    fn find_crossings(&mut self, frontier: &[(u16, Run)]) {
        let words = frontier.iter().map(|(_, run)| usize::from(run.last / 64 - run.first / 64) + 1);
        self.crossings.resize(words.sum(), Crossing::default());
        let (crossings, unseen, offsets) =
            (&mut self.crossings[..], &self.unseen[..], &self.offsets[..]);
        let mut count = 0;
        for &(col, run) in frontier {
            run.each_word(
                #[inline(always)]
                |strip, mask| {
                    let cells = unseen[offsets[strip] + usize::from(col)] & mask;
                    crossings[count] = Crossing { col, strip: strip as u16, cells };
                    count += usize::from(cells != 0);
                },
            );
        }
        self.crossings.truncate(count);
    }

    #[inline(always)]
    fn take_row_runs(&mut self, graph: &Graph) {
        let rows = &graph.rows;
        let row_of =
            |crossing: &Crossing, bit: u32| usize::from(crossing.strip) * 64 + bit as usize;
        self.blockhouses.clear();
        for (index, crossing) in self.crossings.iter().enumerate() {
            if let Some(far) = self.crossings.get(index + 8) {
                rows.prefetch_rank(row_of(far, far.cells.trailing_zeros()), far.col.into());
                rows.prefetch_rank(row_of(far, (far.cells | 1).ilog2()), far.col.into());
                let near = &self.crossings[index + 4];
                let rank = rows
                    .rank(row_of(near, near.cells.trailing_zeros()), usize::from(near.col) / 64);
                prefetch(&rows.runs, rank.starting().start as usize);
            }
            let (col, strip) = (usize::from(crossing.col), usize::from(crossing.strip));
            let ranks = &rows.ranks_at(col)[strip];
            let unseen = &mut self.unseen[self.offsets[strip]..];
            for bit in ones(unseen[col] & crossing.cells) {
                let row = RunRef { id: ranks[bit].id(col), line: (strip * 64 + bit) as u16 };
                let run = rows[row];
                strike_out(unseen, run, 1 << bit);
                if run.mate == FREE {
                    self.free_rows.push(row);
                } else {
                    self.blockhouses.push((run.mate, row.line));
                }
            }
        }
    }

    #[inline(always)]
    fn label_mates(&mut self, graph: &Graph, labels: &Labels, distance: u32) {
        self.mates.resize(self.blockhouses.len(), RunRef::default());
        for (mate, &(col, row)) in self.mates.iter_mut().zip(&self.blockhouses) {
            *mate = graph.cols.run_at(col.into(), row.into());
        }
        self.frontier.clear();
        self.frontier.extend(self.mates.iter().map(|&mate| {
            labels.set(mate.id, distance);
            (mate.line, graph.cols[mate])
        }));
    }
}

/// Clears `bit` in the words from `run.first` to `run.last`, a fixed number at a time.
#[inline(always)]
fn strike_out(words: &mut [u64], run: Run, bit: u64) {
    // A window on this is a mask for the first so many words.
    static FIRST_HALF: [[u64; STRIKE_WIDTH]; 2] = [[u64::MAX; STRIKE_WIDTH], [0; STRIKE_WIDTH]];
    let (mut first, end) = (usize::from(run.first), usize::from(run.last) + 1);
    loop {
        let count = (end - first).min(STRIKE_WIDTH);
        let masks = &FIRST_HALF.as_flattened()[STRIKE_WIDTH - count..][..STRIKE_WIDTH];
        clear_masked(&mut words[first..][..STRIKE_WIDTH], masks, bit);
        first += STRIKE_WIDTH;
        if first >= end {
            return;
        }
    }
}

/// Four words at a time, loaded before any is stored, which compiles to vector instructions.
#[inline(always)]
fn clear_masked(words: &mut [u64], masks: &[u64], bit: u64) {
    for (words, masks) in words.as_chunks_mut::<4>().0.iter_mut().zip(masks.as_chunks::<4>().0) {
        let (old, masks) = (*words, *masks);
        *words = [0, 1, 2, 3].map(|lane| old[lane] & !(masks[lane] & bit));
    }
}
