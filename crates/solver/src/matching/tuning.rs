//! The thresholds between methods.

use super::dense;

/// Every threshold at which the engine changes method. Tests lower them so that small boards reach
/// all of the code.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    /// Counts use the small-board matcher up to this side, which is capped at 16.
    pub small_side: usize,
    /// Peeling goes on while it finds more than one leaf in this many cells. At least 1.
    pub cells_per_leaf: usize,
    /// Counts use sets of column runs for up to this many of them, which is capped at 1024.
    pub dense_runs: usize,
    /// First-fit gives up when its searches have taken this many steps for each run.
    pub steps_per_run: usize,
    /// Those steps are also at most the rows divided by this, since a short board shows that it is
    /// hard too late for giving up to save much. 0 lifts that limit.
    pub rows_per_step: usize,
    /// The pushes between two searches, as a percentage of the search's work.
    pub push_percent: usize,
    /// A row run pays a toll for what it has beyond this many mean lengths.
    pub toll_lengths: usize,
    /// After this many rounds, or the square root of the runs, shortest paths replace the pushes.
    pub pushing_rounds: usize,
    /// Pushes work in bands of at least this many rows. At least 1.
    pub band_rows: usize,
    /// Boards of fewer cells use one thread.
    pub parallel_cells: usize,
    /// A level of the search with fewer runs uses one thread.
    pub parallel_frontier: usize,
    /// The search cuts the rows into this many bands for each thread. At least 1.
    pub bands_per_thread: usize,
    /// Whether to use AVX2 where the processor has it.
    pub vector: bool,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            small_side: crate::small::MAX_SIDE,
            cells_per_leaf: 400,
            dense_runs: dense::MAX_RUNS,
            steps_per_run: 6,
            rows_per_step: 64,
            push_percent: 40,
            toll_lengths: 4,
            pushing_rounds: usize::MAX,
            band_rows: 512,
            parallel_cells: 1 << 20,
            parallel_frontier: 128,
            bands_per_thread: 4,
            vector: true,
        }
    }
}
