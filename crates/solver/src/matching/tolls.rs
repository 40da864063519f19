//! A *toll* is extra distance that a path pays for going through a long row run.
//!
//! Without tolls, crossing a room counts as one move. All the room's column runs then get the label
//! of its nearest door, which hides the other doors. Once that door is used, pushes must raise all
//! those labels before they find the next. With tolls, each column run keeps the distance of the
//! door that is near it. That about halves the work on `hall` and `patchwork`.
//!
//! A toll is less than its run's length, so a search with tolls is still linear in the cells.

use std::collections::VecDeque;

use super::graph::{Node, Side};

#[derive(Clone, Copy)]
pub struct Tolls {
    /// A run of up to this many cells pays nothing.
    exempt_length: u16,
    /// A longer run pays 1 for every this many cells more, rounded up.
    mean_length: u16,
}

impl Tolls {
    pub const NONE: Self = Self { exempt_length: u16::MAX, mean_length: 1 };

    /// A run pays for each whole mean length that it has beyond `exempt_lengths` of them.
    pub fn new(rows: &Side, exempt_lengths: usize) -> Self {
        let mean = rows.mean_length();
        let exempt_length = mean.saturating_mul(exempt_lengths).saturating_add(mean);
        Self {
            exempt_length: exempt_length.try_into().unwrap_or(u16::MAX),
            mean_length: mean as u16,
        }
    }

    #[inline(always)]
    pub fn exempts(self, run: &Node) -> bool {
        run.last - run.first < self.exempt_length
    }

    #[inline(always)]
    pub fn of(self, run: &Node) -> u32 {
        if self.exempts(run) {
            return 0;
        }
        u32::from((run.last - run.first - self.exempt_length) / self.mean_length) + 1
    }
}

/// The queue of a search with tolls: a list for the next level, one for the level after, and so on
/// (Dial's algorithm).
#[derive(Default)]
pub struct Queue<T> {
    pub next: Vec<T>,
    later: VecDeque<Vec<T>>,
}

impl<T> Queue<T> {
    /// The item waits `toll` levels more than it otherwise would.
    #[inline(always)]
    pub fn push(&mut self, item: T, toll: u32) {
        let toll = toll as usize;
        if toll == 0 {
            self.next.push(item);
        } else {
            self.later.resize_with(self.later.len().max(toll), Vec::new);
            self.later[toll - 1].push(item);
        }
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
