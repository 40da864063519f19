//! What a program got right, up to its first failure.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::time::Duration;

use firenet_board::Board;

use crate::process::Execution;

#[derive(Debug, Default)]
pub struct Coverage {
    /// Contest-sized files, or the user's.
    pub files: usize,
    /// The most processor time, and resident bytes, on one of those.
    pub slowest: Duration,
    pub memory: u64,
    /// Boards of the sweep: how many it passed, and how many there are.
    pub swept: usize,
    pub planned: usize,
    hashes: HashSet<u64>,
}

impl Coverage {
    /// Distinct boards, in all stages.
    pub fn boards(&self) -> usize {
        self.hashes.len()
    }

    pub(super) fn add_boards(&mut self, boards: &[Board]) {
        let hasher = BuildHasherDefault::<DefaultHasher>::default();
        self.hashes.extend(boards.iter().map(|board| hasher.hash_one(board)));
    }

    pub(super) fn add_usage(&mut self, execution: &Execution) {
        self.slowest = self.slowest.max(execution.cpu);
        self.memory = self.memory.max(execution.memory);
    }
}
