//! What a program got right, up to its first failure.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::time::Duration;

use firenet_board::Board;
use firenet_parser::Format;

use crate::cases::{SMALL_SIDE, SmallBoards};
use crate::process::Execution;

#[derive(Debug)]
pub struct Coverage {
    pub files: usize,
    /// The most processor time, and resident bytes, on a contest-sized file or a user's.
    pub slowest: Duration,
    pub memory: u64,
    /// The boards that the sweep tries every one of.
    pub small: SmallBoards,
    /// How many of those it got right.
    pub small_right: usize,
    /// The sizes of the other boards that it got right.
    pub larger_sizes: HashSet<(usize, usize)>,
    pub extent: Extent,
    /// Whether the statement allows small boards only.
    pub all_are_small: bool,
    hashes: HashSet<u64>,
}

/// How far the stages went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    UsersFiles,
    PartOfSweep,
    WholeSweep,
}

impl Coverage {
    pub(super) fn new(format: &'static Format) -> Self {
        let (files, slowest, memory, small_right, larger_sizes, hashes) = Default::default();
        let (small, all_are_small) = (SmallBoards::of(format), format.largest_side <= SMALL_SIDE);
        let extent = Extent::PartOfSweep;
        Self {
            files,
            slowest,
            memory,
            small,
            small_right,
            larger_sizes,
            extent,
            all_are_small,
            hashes,
        }
    }

    /// Distinct boards.
    pub fn boards(&self) -> usize {
        self.hashes.len()
    }

    /// Whether the stages found it right on every board that the statement allows.
    pub fn is_exhaustive(&self) -> bool {
        self.all_are_small && self.extent == Extent::WholeSweep
    }

    pub(super) fn add_boards(&mut self, boards: &[Board]) {
        for board in boards {
            let is_new =
                self.hashes.insert(BuildHasherDefault::<DefaultHasher>::new().hash_one(board));
            match (board.rows(), board.cols()) {
                size if self.small.includes(size) => self.small_right += usize::from(is_new),
                size => drop(self.larger_sizes.insert(size)),
            }
        }
    }

    pub(super) fn add_usage(&mut self, execution: &Execution) {
        self.slowest = self.slowest.max(execution.cpu);
        self.memory = self.memory.max(execution.memory);
    }
}
