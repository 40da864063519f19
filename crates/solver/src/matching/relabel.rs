//! Stage 4: label each column run with its distance from a free one.
//!
//! The labels tell the pushes which way to go, and a free row run that the search does not reach
//! can never be matched. The search is breadth-first. Each *level* goes from column runs to the row
//! runs that cross them, which is the job of [`Crossings`], and on to the mates of those. The mate
//! of a row run with a [toll](super::tolls) waits that many levels.
//!
//! It costs a constant for each run reached, and another for each tile that a level touches.
//!
//! Threads take bands of rows, and tell each other only of the column runs that leave a band.
//! Distances are facts about the graph, so they do not depend on the number of threads.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::bounds::Bounds;
use super::crossings::{Cell, Crossings};
use super::graph::{Graph, NodeRef};
use super::plane::Plane;
use super::tolls::{Queue, Tolls};
use crate::tuning::Tuning;
use crate::tuning::relabel::{
    BATCH_RUNS, CACHED_RUNS, LABELS_PER_PIECE, MAX_UNBATCHED_RUNS, estimated_steps,
};
use crate::work;
use crate::workers::{Workers, prefetch, vectorised};

/// For each column run, how many blockhouses at least must move to free it, plus their tolls.
pub struct Labels {
    /// Atomic so that threads can share them.
    by_id: Vec<AtomicU32>,
}

impl Labels {
    pub const UNREACHED: u32 = u32::MAX;

    pub fn get(&self, id: u32) -> u32 {
        self.by_id[id as usize].load(Relaxed)
    }

    pub fn set(&self, id: u32, label: u32) {
        self.by_id[id as usize].store(label, Relaxed);
    }

    pub fn prefetch(&self, id: usize) {
        prefetch(&self.by_id, id);
    }

    fn clear(&mut self, workers: Workers) {
        work::add(self.by_id.len() / work::LABELS_CLEARED_PER_STEP);
        let mut pieces: Vec<_> = self.by_id.chunks_mut(LABELS_PER_PIECE).collect();
        workers.each(&mut pieces, |piece| piece.fill_with(|| Self::UNREACHED.into()));
    }
}

/// How far a search goes, if it does not run out of runs first.
#[derive(Clone, Copy)]
pub enum Extent {
    /// Until it has met as many free row runs as the graph lists.
    ToAllFreeRows,
    WholeGraph,
}

/// The search, with the memory that it reuses.
pub struct Relabeller {
    pub labels: Labels,
    bands: Vec<Band>,
    band_rows: usize,
    /// The bands that have work in the next level.
    busy_bands: Bounds,
    /// The column runs that are on their way from one band to others.
    in_transit: Vec<Arrival>,
    workers: Workers,
    parallel_frontier: usize,
}

impl Relabeller {
    /// `clear` holds the cells that are not walls, by rows.
    pub fn new(graph: &Graph, clear: &Plane, tuning: Tuning, workers: Workers) -> Self {
        let by_id = graph.cols.nodes.iter().map(|_| AtomicU32::new(0)).collect();
        let band_count =
            if workers.threads == 1 { 1 } else { workers.threads * tuning.bands_per_thread };
        let band_rows = clear.lines.div_ceil(band_count).next_multiple_of(64);
        let bands = (0..clear.lines).step_by(band_rows).map(|top| {
            let rows = top..clear.lines.min(top + band_rows);
            Band::new(Crossings::new(rows, clear, &graph.rows.live))
        });
        Self {
            labels: Labels { by_id },
            bands: bands.collect(),
            band_rows,
            busy_bands: Bounds::EMPTY,
            in_transit: Vec::new(),
            workers,
            parallel_frontier: tuning.parallel_frontier,
        }
    }

    /// Labels outwards from the free column runs. The free row runs that it meets become the
    /// graph's `free_rows`, as no other can ever be matched. Returns about how many steps that
    /// took.
    pub fn relabel(&mut self, graph: &mut Graph, extent: Extent, tolls: Tolls) -> usize {
        let wanted_free_rows = match extent {
            Extent::ToAllFreeRows => graph.free_rows.len(),
            Extent::WholeGraph => usize::MAX,
        };
        graph.free_rows.clear();
        self.start(graph);

        let mut distance = 0;
        let mut labelled = 0;
        let mut frontier = graph.free_cols.len();
        while self.busy_bands != Bounds::EMPTY && graph.free_rows.len() < wanted_free_rows {
            distance += 1;
            labelled += frontier;
            let threads = if frontier >= self.parallel_frontier { self.workers.threads } else { 1 };
            let workers = Workers { threads, ..self.workers };
            let level = Level { graph, labels: &self.labels, tolls, distance };
            let bands = &mut self.bands[self.busy_bands.start..self.busy_bands.end];
            workers.each(bands, |band| vectorised!(workers, band.advance(level)));
            frontier = self.gather_level(&mut graph.free_rows);
        }

        for band in &mut self.bands {
            band.arriving = Queue::default();
        }
        // The order in which they were met depends on the bands, and so on the threads.
        graph.free_rows.sort_unstable();
        let levels = distance as usize;
        work::add(work::LABEL_RUN * labelled + work::BEGIN_LEVEL * levels);
        estimated_steps(graph.rows.live.words.len(), labelled, levels)
    }

    /// Forgets the last search, and labels the free column runs with 0.
    fn start(&mut self, graph: &Graph) {
        let workers = self.workers;
        self.labels.clear(workers);
        workers.each(&mut self.bands, |band| vectorised!(workers, band.crossings.reset()));
        for &col in &graph.free_cols {
            self.labels.set(col.id, 0);
            self.send(Arrival::new(graph, col, 0));
        }
    }

    /// Collects what the bands found in a level, and hands on the column runs that left them.
    /// Returns how many row runs they found.
    fn gather_level(&mut self, free_rows: &mut Vec<NodeRef>) -> usize {
        let were_busy = std::mem::replace(&mut self.busy_bands, Bounds::EMPTY);
        let mut in_transit = std::mem::take(&mut self.in_transit);
        let mut found = 0;
        for index in were_busy.start..were_busy.end {
            let band = &mut self.bands[index];
            if band.is_busy() {
                found += band.found.len();
                free_rows.append(&mut band.free_rows);
                in_transit.append(&mut band.leaving);
                self.busy_bands.include(index);
            }
        }
        for arrival in in_transit.drain(..) {
            self.send(arrival);
        }
        self.in_transit = in_transit;
        found
    }

    /// Queues a column run in each band that it touches.
    fn send(&mut self, Arrival { col, first_row, last_row, toll }: Arrival) {
        let first_band = usize::from(first_row) / self.band_rows;
        let last_band = usize::from(last_row) / self.band_rows;
        for band in &mut self.bands[first_band..=last_band] {
            let row = first_row.max(band.crossings.rows.start as u16);
            band.arriving.push(Cell { row, col }, toll);
        }
        self.busy_bands.include_all(first_band, last_band);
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

/// A labelled column run that may touch several bands, with the levels that it must wait.
struct Arrival {
    col: u16,
    first_row: u16,
    last_row: u16,
    toll: u32,
}

impl Arrival {
    fn new(graph: &Graph, run: NodeRef, toll: u32) -> Self {
        let node = &graph.cols[run];
        Self { col: run.line, first_row: node.first, last_row: node.last, toll }
    }
}

/// Some rows, which one thread searches at a time. The alignment keeps two threads' bands out of
/// the same pair of cache lines.
#[repr(align(128))]
struct Band {
    crossings: Crossings,
    /// The column runs that are labelled and yet to be entered, each as its first cell in the band.
    arriving: Queue<Cell>,
    /// The row runs that the last level found, each as the wall that ends it.
    found: Vec<Cell>,
    /// Those of their mates that are not wholly inside the band.
    leaving: Vec<Arrival>,
    /// Those of them that have no mate.
    free_rows: Vec<NodeRef>,
}

impl Band {
    fn new(crossings: Crossings) -> Self {
        Self {
            crossings,
            arriving: Queue::default(),
            found: Vec::new(),
            leaving: Vec::new(),
            free_rows: Vec::new(),
        }
    }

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
        self.crossings.find_row_runs(&mut found);
        if level.graph.cols.nodes.len() > CACHED_RUNS && found.len() > MAX_UNBATCHED_RUNS {
            for batch in found.chunks_mut(BATCH_RUNS) {
                self.label_mates(level, batch);
            }
        } else {
            for wall in &found {
                self.label_mate(level, level.graph.rows.run_at(wall.row(), wall.col()));
            }
        }
        self.found = found;
    }

    /// Labels the mate of a row run that has been found, and queues it for a later level.
    #[inline(always)]
    fn label_mate(&mut self, Level { graph, labels, tolls, distance }: Level<'_>, row: NodeRef) {
        let Some(mate_line) = graph.rows[row].mate() else {
            self.free_rows.push(row);
            return;
        };
        let mate = graph.cols.run_at(mate_line, row.line.into());
        let toll = tolls.of(&graph.rows[row]);
        labels.set(mate.id, distance + toll);
        if graph.cols[mate].lies_in(&self.crossings.rows) {
            self.arriving.push(Cell { row: graph.cols[mate].first, col: mate.line }, toll);
        } else {
            self.leaving.push(Arrival::new(graph, mate, toll));
        }
    }

    /// The same for a batch of row runs, each given as the wall that ends it.
    ///
    /// Labelling a mate takes five loads, each of which needs the one before. Here each load is
    /// started for the whole batch before any result is used, so the cache misses overlap. Without
    /// this, 4500 × 4500 with 5% walls takes 1.4 times as long. The steps write their results to
    /// `cells` and to `runs` in turn.
    #[inline(always)]
    fn label_mates(&mut self, level: Level<'_>, cells: &mut [Cell]) {
        let mut runs = [NodeRef::default(); BATCH_RUNS];
        look_up_row_runs(level, cells, &mut runs);
        let blockhouses = self.find_blockhouses(level, &mut runs, cells);
        look_up_column_runs(level, &cells[..blockhouses], &mut runs);
        let inside = self.label_column_runs(level, &runs[..blockhouses], cells);
        self.crossings.enter(&cells[..inside]);
    }

    /// Takes a row run for each of `cells`, writes their blockhouses to the front of `cells`, and
    /// returns how many those are. Runs that are free or pay a toll are dealt with singly instead.
    #[inline(always)]
    fn find_blockhouses(
        &mut self,
        level: Level<'_>,
        rows: &mut [NodeRef; BATCH_RUNS],
        cells: &mut [Cell],
    ) -> usize {
        let mut blockhouses = 0;
        let mut set_aside = 0;
        for index in 0..cells.len() {
            let row = rows[index];
            let node = &level.graph.rows[row];
            match node.mate() {
                Some(col) if level.tolls.exempts(node) => {
                    level.graph.cols.prefetch_numbering(col, row.line.into());
                    cells[blockhouses] = Cell { row: row.line, col: col as u16 };
                    blockhouses += 1;
                }
                // Labelling these here would slow the whole loop.
                _ => {
                    rows[set_aside] = row;
                    set_aside += 1;
                }
            }
        }
        for &row in &rows[..set_aside] {
            self.label_mate(level, row);
        }
        blockhouses
    }

    /// Writes the first cells of the runs that lie inside the band to the front of `first_cells`,
    /// and returns how many those are.
    #[inline(always)]
    fn label_column_runs(
        &mut self,
        Level { graph, labels, distance, .. }: Level<'_>,
        cols: &[NodeRef],
        first_cells: &mut [Cell],
    ) -> usize {
        let mut inside = 0;
        for &col in cols {
            labels.set(col.id, distance);
            if graph.cols[col].lies_in(&self.crossings.rows) {
                first_cells[inside] = Cell { row: graph.cols[col].first, col: col.line };
                self.crossings.prefetch(first_cells[inside]);
                inside += 1;
            } else {
                self.leaving.push(Arrival::new(graph, col, 0));
            }
        }
        inside
    }
}

#[inline(always)]
fn look_up_row_runs(Level { graph, .. }: Level<'_>, walls: &[Cell], rows: &mut [NodeRef]) {
    for wall in walls {
        graph.rows.prefetch_numbering(wall.row(), wall.col());
    }
    for (row, wall) in rows.iter_mut().zip(walls) {
        *row = graph.rows.run_at(wall.row(), wall.col());
        prefetch(&graph.rows.nodes, row.id as usize);
    }
}

#[inline(always)]
fn look_up_column_runs(level: Level<'_>, blockhouses: &[Cell], cols: &mut [NodeRef]) {
    for (col, blockhouse) in cols.iter_mut().zip(blockhouses) {
        *col = level.graph.cols.run_at(blockhouse.col(), blockhouse.row());
        prefetch(&level.graph.cols.nodes, col.id as usize);
        level.labels.prefetch(col.id as usize);
    }
}
