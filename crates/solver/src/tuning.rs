//! Every threshold at which the solver changes method or limits its effort, with its reason.
//!
//! No threshold changes an answer, though some change which largest placement is found. [`Tuning`]
//! has those that tests vary, so that small boards reach all of the code, and the rest are fixed.
//! A size that follows from a data structure, or the length of an unrolled loop, is not a
//! threshold, and is named where it is used.
//!
//! [`matching`] and its stages explain the terms. Effort is counted in *steps*. A step is about
//! what it costs to look at one cell.

use crate::{matching, small};

/// The thresholds that tests vary.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    /// If only the count is wanted, boards up to this side use the small-board matcher. At most 16.
    pub small_side: usize,
    /// Peeling goes on while it finds more than one leaf in this many cells. A pass costs the same
    /// however few it finds, so the last leaves are cheaper in the later stages. At least 1.
    pub cells_per_leaf: usize,
    /// If only the count is wanted, up to this many column runs are matched as sets. At most 1024.
    pub dense_runs: usize,
    /// First-fit gives up when its searches have taken this many steps for each run, which is about
    /// what the graph that it tries to avoid would have cost.
    pub steps_per_run: usize,
    /// Caps `steps_per_run` at `rows / rows_per_step`, since a short board shows that it is hard too
    /// late for giving up to save much. 0 lifts that cap.
    pub rows_per_step: usize,
    /// The pushes between two searches, as a percentage of the search's steps. Fewer pushes need
    /// more searches, and more pushes follow labels that have gone stale.
    pub push_percent: usize,
    /// A row run pays a toll for what it has beyond this many mean lengths. Few runs of a random
    /// board are that long, so only rooms pay.
    pub toll_lengths: usize,
    /// Shortest paths replace the pushes after this many rounds or the square root of the runs,
    /// whichever is less.
    pub pushing_rounds: usize,
    /// Pushes work in bands of at least this many rows. Shorter bands would share out better among
    /// threads, but more column runs would cross their edges. At least 1.
    pub band_rows: usize,
    /// Boards of fewer cells use one thread, as they are too quick to repay starting more.
    pub parallel_cells: usize,
    /// A level of the search with fewer runs uses one thread, as it is too quick to repay waking
    /// more.
    pub parallel_frontier: usize,
    /// The search cuts the rows into this many bands for each thread, so that threads still share
    /// the work when it lies in one part of the board. At least 1.
    pub bands_per_thread: usize,
    /// Whether to use AVX2 where the processor has it.
    pub vector: bool,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            small_side: small::MAX_SIDE,
            cells_per_leaf: 400,
            dense_runs: matching::MAX_DENSE_RUNS,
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

/// For a stream of jobs.
pub mod stream {
    /// From this many cells, the threads share a job instead of taking one each. A board this large
    /// can use them all, and one such board for each thread would multiply the memory.
    pub const LARGE_JOB_CELLS: usize = 1 << 20;

    /// Starting threads costs more than it saves until small jobs have had this many cells.
    pub const CELLS_BEFORE_THREADS: usize = 1 << 15;
}

/// For the short cuts that count with sets of column runs.
pub mod dense {
    /// Peeling is skipped only if at most one cell in this many is a wall. With more walls there
    /// are enough leaves to repay it.
    pub const LEAST_CELLS_PER_WALL: usize = 6;

    /// The row runs may be this many times the limit on column runs. Each row run takes a whole
    /// set, so a board with millions of them must be refused.
    pub const ROW_RUNS_PER_COLUMN_RUN: usize = 2;
}

/// For the rounds of searching and pushing.
pub mod rounds {
    /// A round's budget is at most this many steps for each cell. The bound on the worst case needs
    /// a round to be linear in the cells.
    pub const MAX_STEPS_PER_CELL: usize = 3;

    /// Each poor round in a row multiplies the budget by this, so that few rounds are spent on
    /// finding the budget that a hard board needs.
    pub const BOOST_PER_POOR_ROUND: usize = 2;

    /// The most that poor rounds multiply the budget by. It keeps the product from overflowing.
    pub const MAX_BOOST: usize = 1 << 12;

    /// A round that could have added `possible` blockhouses is *poor* if it adds fewer than this.
    pub fn least_gain(possible: usize) -> usize {
        // While many runs are free, a round is expected to match only about 1% of them.
        const ONE_IN_MANY: usize = 96;
        // A round that adds one blockhouse at a time is the sign of paths that hide one another.
        const AT_LEAST: usize = 2;
        // Of the last few runs, a quarter is enough.
        const ONE_IN_FEW: usize = 4;
        (possible / ONE_IN_MANY + AT_LEAST).min(possible.div_ceil(ONE_IN_FEW))
    }

    /// Whether to search from the free row runs instead of the free column runs. A search pays for
    /// every run that it starts from, so it is better started from the side that has fewer.
    pub fn is_lopsided(free_rows: usize, free_cols: usize, runs: usize) -> bool {
        // The first search from the other side has to be set up, so the difference must be large.
        const TIMES_AS_MANY: usize = 8;
        // With fewer free column runs, starting from them is a small part of a search anyway.
        const ONE_RUN_IN: usize = 16;
        free_cols > TIMES_AS_MANY * free_rows && free_cols > runs / ONE_RUN_IN
    }

    /// A band of pushes is taller by [`band_rows`](super::Tuning::band_rows) for every this many
    /// cells in a mean column run, as long runs would too often cross its edge.
    pub const RUN_LENGTH_PER_BAND: usize = 64;
}

/// For the search.
pub mod relabel {
    /// A graph with more column runs than this outgrows the cache, and is labelled in batches.
    pub const CACHED_RUNS: usize = 20_000;

    /// A level of up to this many runs has too few cache misses to repay setting up a batch.
    pub const MAX_UNBATCHED_RUNS: usize = 8;

    /// The runs in a batch: enough for their cache misses to overlap, and few enough that what was
    /// loaded for the first is still in the cache after the last.
    pub const BATCH_RUNS: usize = 128;

    /// The labels that a thread clears at a time. Smaller pieces would not repay handing them out.
    pub const LABELS_PER_PIECE: usize = 1 << 16;

    /// About how many steps a search took, which sets the budget of the pushes after it. It is
    /// estimated from counts that are the same on any number of threads, so the placement is too.
    pub fn estimated_steps(words: usize, labelled_runs: usize, levels: usize) -> usize {
        // Every word of cells is reset before a search.
        const PER_WORD: usize = 4;
        // Labelling a run takes several loads, each of which waits for the one before.
        const PER_RUN: usize = 7;
        // A level visits at least one tile.
        const PER_LEVEL: usize = 60;
        PER_WORD * words + PER_RUN * labelled_runs + PER_LEVEL * levels
    }
}

/// For the pushes.
pub mod push {
    /// How many walkers take turns together: enough for their cache misses to overlap, and few
    /// enough that where they have just been is still in the cache.
    pub const GROUP_WALKERS: usize = 32;

    /// The columns of a row run whose numberings are loaded ahead of its push. It is more than the
    /// mean run has at 5% walls, where boards are slowest.
    pub const PREFETCHED_COLUMNS: usize = 32;

    /// The cache lines of labels, and of nodes, that are loaded ahead of a push. They hold the
    /// column runs that start near the row run, which are the likeliest to cross it.
    pub const PREFETCHED_CACHE_LINES: usize = 6;

    /// What a push costs beside the cells that it scans, in steps.
    pub const STEPS_PER_PUSH: usize = 10;

    /// A push that gets nearer to a free column run is refunded this many times its cost. So a
    /// walker that makes progress on half of its pushes keeps going.
    pub const REFUND_TIMES_COST: usize = 2;

    /// A walker's refunds add up to at most this many times its budget, which keeps a round linear
    /// in the cells.
    pub const MAX_REFUNDS_TIMES_BUDGET: usize = 4;

    /// Bands are kept while a turn's useful steps exceed its wasted ones by this many for each row
    /// of a band. Below that, column runs are too long for bands or few walkers are left.
    pub const LEAST_STEPS_PER_BAND_ROW: usize = 16;
}
