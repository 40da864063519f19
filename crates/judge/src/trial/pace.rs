//! A program's speed, from which the length of its next file follows.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

/// How long a piece should take, unless starting the program takes much of that.
const PIECE_TIME: Duration = Duration::from_millis(500);

/// In nanoseconds.
pub struct Pace {
    /// In the latest execution.
    per_board: AtomicU64,
    /// The shortest execution, which stands for the cost of starting.
    shortest: AtomicU64,
}

impl Pace {
    pub fn new() -> Self {
        Self { per_board: u64::MAX.into(), shortest: u64::MAX.into() }
    }

    pub fn record(&self, boards: usize, wall: Duration) {
        self.per_board.store(wall.as_nanos() as u64 / boards.max(1) as u64, Relaxed);
        self.shortest.fetch_min(wall.as_nanos() as u64, Relaxed);
    }

    /// How many boards the next piece should have, and how long that should take.
    pub fn piece(&self) -> (usize, Duration) {
        let time = PIECE_TIME.max(4 * Duration::from_nanos(self.shortest.load(Relaxed)));
        let boards = time.as_nanos() / u128::from(self.per_board.load(Relaxed).max(1));
        // A power of two, so that small differences in timing give the same files.
        ((boards as usize).next_power_of_two(), time)
    }
}
