//! The part of a list that has work to do, so that a search can skip the rest.

/// The smallest range that holds every index that it has been given.
#[derive(Clone, Copy, PartialEq)]
pub struct Bounds {
    pub start: usize,
    /// One past the last index.
    pub end: usize,
}

impl Bounds {
    pub const EMPTY: Self = Self { start: usize::MAX, end: 0 };

    pub fn include(&mut self, index: usize) {
        self.include_all(index, index);
    }

    pub fn include_all(&mut self, first: usize, last: usize) {
        self.start = self.start.min(first);
        self.end = self.end.max(last + 1);
    }
}
