//! What a path pays, in distance, to go through a long row run.
//!
//! Without tolls a room is one step wide. All its column runs then have the label of the nearest
//! door, which hides the others, and once that door is used they must all be raised to show the
//! next. With tolls each keeps the distance of its own door. `hall` and `patchwork` take about
//! half the work for it.

use std::collections::VecDeque;

use super::graph::{Node, Side};

#[derive(Clone, Copy)]
pub struct Tolls {
    /// A run of up to so many cells pays nothing.
    free_length: u16,
    /// A longer one pays one for each this many more, rounded up.
    mean_length: u16,
}

impl Tolls {
    pub const NONE: Self = Self { free_length: u16::MAX, mean_length: 1 };

    /// A run pays for each whole mean length beyond `free_lengths`, which spares a random board.
    pub fn new(rows: &Side, free_lengths: usize) -> Self {
        let mean = rows.mean_length();
        let free_length = mean.saturating_mul(free_lengths).saturating_add(mean);
        Self { free_length: free_length.try_into().unwrap_or(u16::MAX), mean_length: mean as u16 }
    }

    #[inline(always)]
    pub fn spare(self, run: &Node) -> bool {
        run.last - run.first < self.free_length
    }

    #[inline(always)]
    pub fn of(self, run: &Node) -> u32 {
        if self.spare(run) {
            return 0;
        }
        u32::from((run.last - run.first - self.free_length) / self.mean_length) + 1
    }
}

/// What waits for the next level of a search, for the one after, and so on (Dial).
#[derive(Default)]
pub struct Queue<T> {
    pub next: Vec<T>,
    later: VecDeque<Vec<T>>,
}

impl<T> Queue<T> {
    #[inline(always)]
    pub fn push(&mut self, item: T, toll: u32) {
        let Some(index) = (toll as usize).checked_sub(1) else { return self.next.push(item) };
        self.later.resize_with(self.later.len().max(index + 1), Vec::new);
        self.later[index].push(item);
    }

    /// Drops `next`, and moves the rest up a level.
    pub fn advance(&mut self) {
        self.next.clear();
        self.next.extend(self.later.pop_front().unwrap_or_default());
    }

    pub fn is_empty(&self) -> bool {
        self.next.is_empty() && self.later.is_empty()
    }
}
