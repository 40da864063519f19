//! What a program got right, up to its first failure.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::time::Duration;

use firenet_board::Board;
use firenet_parser::Format;
use firenet_problem::extreme::has_only_small_boards;
use firenet_problem::size::Size;
use firenet_problem::small::SmallBoards;
use firenet_program::execution::{Denial, Execution};

#[derive(Debug)]
pub struct Coverage {
    pub files: usize,
    /// The most processor time that it took on a file that decides speed.
    pub slowest: Duration,
    /// The most resident bytes that it used on such a file.
    pub memory: u64,
    /// The boards that the sweep tries every one of.
    pub small: SmallBoards,
    /// How many of those it got right.
    pub small_right: usize,
    /// The sizes of the other boards that it got right.
    pub larger_sizes: HashSet<Size>,
    pub extent: Extent,
    /// The first thing that it was kept from, on a file that it passed even so.
    pub denial: Option<Denial>,
    /// Whether the statement allows small boards only.
    pub all_are_small: bool,
    /// Of the boards that it got right. The boards themselves would take too much memory.
    hashes: HashSet<u64>,
}

/// How much of the plan was tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    UsersFiles,
    WholePlan,
    /// The budget ran out, or the program failed.
    PartOfPlan,
}

impl Coverage {
    pub(crate) fn new(format: &'static Format) -> Self {
        Self {
            files: 0,
            slowest: Duration::ZERO,
            memory: 0,
            small: SmallBoards::of(format),
            small_right: 0,
            larger_sizes: HashSet::new(),
            extent: Extent::PartOfPlan,
            denial: None,
            all_are_small: has_only_small_boards(format),
            hashes: HashSet::new(),
        }
    }

    /// Distinct boards.
    pub fn boards(&self) -> usize {
        self.hashes.len()
    }

    /// Whether it was found right on every board that the statement allows.
    pub fn is_exhaustive(&self) -> bool {
        self.all_are_small && self.extent == Extent::WholePlan
    }

    pub(crate) fn add_boards(&mut self, boards: &[Board]) {
        for board in boards {
            let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(board);
            let is_new = self.hashes.insert(hash);
            let size = Size::of(board);
            if self.small.includes(size) {
                self.small_right += usize::from(is_new);
            } else {
                self.larger_sizes.insert(size);
            }
        }
    }

    pub(crate) fn add_pass(&mut self, boards: &[Board], execution: Execution) {
        self.add_boards(boards);
        self.files += 1;
        if self.denial.is_none() {
            self.denial = execution.denials.into_iter().find(|denial| !denial.is_of_opening());
        }
    }

    pub(crate) fn add_usage(&mut self, execution: &Execution) {
        self.slowest = self.slowest.max(execution.cpu);
        self.memory = self.memory.max(execution.memory);
    }
}
