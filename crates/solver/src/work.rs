//! A count of the engine's work, by which tests and the fuzzer find slow boards without a clock.
//!
//! The unit is a *step*: about what it costs to look at one cell. Only the `tuning` feature counts,
//! and the count decides nothing. The constants are rough costs, in steps unless they say
//! otherwise.

/// Peeling looks for leaves in a word of cells.
pub const PEEL_WORD: usize = 5;
/// The graph gets a word of cells, or a run.
pub const BUILD_ITEM: usize = 4;
/// The greedy stage asks a word of cells for its best column run.
pub const GREEDY_WORD: usize = 4;
/// The search resets a tile.
pub const RESET_TILE: usize = 20;
/// The search visits a tile.
pub const VISIT_TILE: usize = 60;
/// The search labels a run.
pub const LABEL_RUN: usize = 5;
/// The search begins a level.
pub const BEGIN_LEVEL: usize = 10;
/// A search for shortest paths tries a cell.
pub const TRY_CELL: usize = 2;

/// How many labels are cleared in one step.
pub const LABELS_CLEARED_PER_STEP: usize = 8;
/// How many words of two sets are combined in one step.
pub const SET_WORDS_PER_STEP: usize = 2;
/// How many sets a level of a search on sets combines, beside one for each run that it follows.
pub const SETS_PER_LEVEL: usize = 4;

#[cfg(feature = "tuning")]
thread_local! {
    pub static STEPS: std::cell::Cell<u64> = const { std::cell::Cell::new(0) };
}

pub fn add(_steps: usize) {
    #[cfg(feature = "tuning")]
    STEPS.set(STEPS.get() + _steps as u64);
}
