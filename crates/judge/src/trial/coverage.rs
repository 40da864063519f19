//! What was tried.

use std::time::Duration;

/// What the program got right, up to its first failure.
#[derive(Clone, Copy, Debug, Default)]
pub struct Coverage {
    /// Distinct boards, in both stages.
    pub boards: usize,
    /// Contest-sized files, or the user's.
    pub files: usize,
    /// The most processor time, and resident bytes, on one of those.
    pub slowest: Duration,
    pub memory: u64,
    /// Boards of the sweep's first part, which has every small board.
    pub small: usize,
    /// How many that part has. 0 if there was no sweep.
    pub small_total: usize,
    /// That part has every board of up to this many cells whose sides are at most 4.
    pub small_cells: usize,
    /// Shapes and random boards, which follow where the statement allows larger boards.
    pub larger: usize,
    pub larger_total: usize,
}

impl Coverage {
    /// Whether it got every board that the statement allows right.
    pub fn is_exhaustive(&self) -> bool {
        self.small_total > 0 && self.small == self.small_total && self.larger_total == 0
    }
}
