//! The engines: exact answers to Fire Net, with the covers that prove them.
//!
//! ```
//! use firenet_board::{Board, check_proof};
//! use firenet_solver::Solver;
//!
//! let board: Board = ".X.. .... XX.. ....".parse()?;
//! let solution = Solver::new().solve(&board);
//! assert_eq!(solution.placement.len(), 5);
//! check_proof(&board, &solution.placement, &solution.cover)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod backtrack;
mod cores;
mod matching;
pub mod plain;
mod small;
mod stream;
pub mod table;
mod tuning;
pub mod ways;
mod work;
mod workers;

use std::num::NonZeroUsize;

use firenet_board::{Board, Position, Run, SmallBoard, TinyBoard};
#[cfg(feature = "tuning")]
#[doc(hidden)]
pub use tuning::Tuning;
#[cfg(not(feature = "tuning"))]
use tuning::Tuning;
use workers::{Workers, vectorised};

/// A largest placement and the cover that proves it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The blockhouses, in reading order.
    pub placement: Vec<Position>,
    /// Runs that hold every open cell between them. `cover[i]` passes through `placement[i]`.
    pub cover: Vec<Run>,
}

/// The matching engine: exact for every board. Its results never depend on its settings.
#[derive(Clone, Copy)]
pub struct Solver<'a> {
    threads: NonZeroUsize,
    progress: &'a (dyn Fn(usize) + Sync),
    tuning: Tuning,
}

impl<'a> Solver<'a> {
    /// A solver that uses the calling thread alone.
    pub fn new() -> Self {
        Self { threads: NonZeroUsize::MIN, progress: &|_| (), tuning: Tuning::default() }
    }

    /// Lets one large board use up to this many threads.
    #[must_use]
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { threads, ..self }
    }

    /// Calls `progress` now and then during a long solve, with the most blockhouses that may still
    /// be added.
    #[must_use]
    pub fn on_progress(self, progress: &'a (dyn Fn(usize) + Sync)) -> Self {
        Self { progress, ..self }
    }

    /// Replaces the thresholds, which may change the placement but never its size.
    #[cfg(feature = "tuning")]
    #[doc(hidden)]
    #[must_use]
    pub fn tuned(self, tuning: Tuning) -> Self {
        Self { tuning, ..self }
    }

    /// The steps that a count takes on one thread, where a step is about a look at one cell.
    #[cfg(feature = "tuning")]
    #[doc(hidden)]
    pub fn work(&self, board: &Board) -> u64 {
        work::STEPS.set(0);
        self.threads(NonZeroUsize::MIN).count(board);
        work::STEPS.get()
    }

    /// The size of a largest placement. It takes less time and memory than
    /// [`solve`](Self::solve), as it has short cuts for small boards, starting with the [`table`].
    pub fn count(&self, board: &Board) -> usize {
        let side = board.rows().max(board.cols());
        if side > self.tuning.small_side.min(small::MAX_SIDE) {
            return matching::count(board, self);
        }
        if let Some(tiny) = TinyBoard::new(board) {
            return table::count(tiny).into();
        }
        let row = |index| small::Row {
            open: board.open_bits(index)[0] as u16,
            walls: board.wall_bits(index)[0] as u16,
        };
        vectorised!(self.workers(), small::count(board.rows(), board.cols(), row))
    }

    /// The size of a largest placement on a packed board.
    pub fn count_small(&self, SmallBoard(open): &SmallBoard) -> usize {
        // The walls that pad the board are cut off, as a smaller board is counted faster.
        let rows = open.iter().rposition(|&row| row != 0).map_or(0, |last| last + 1);
        let columns_in_use = open.iter().fold(0, |all, row| all | row);
        let padding = columns_in_use.leading_zeros();
        let cols = SmallBoard::SIDE - padding as usize;
        let on_board = u16::MAX.unbounded_shr(padding);
        let row = |index: usize| small::Row { open: open[index], walls: on_board & !open[index] };
        vectorised!(self.workers(), small::count(rows, cols, row))
    }

    /// A largest placement and its cover.
    pub fn solve(&self, board: &Board) -> Solution {
        matching::solve(board, self)
    }

    fn workers(&self) -> Workers {
        Workers::one(&self.tuning)
    }
}

impl Default for Solver<'_> {
    fn default() -> Self {
        Self::new()
    }
}
