//! A fuzzer's bytes, read as a string of choices.

use std::hash::{DefaultHasher, Hasher};
use std::ops::RangeInclusive;

/// Each choice takes a byte or two. Once those run out, it is always the first on offer.
pub struct Choices<'a> {
    bytes: &'a [u8],
    luck: u64,
}

impl<'a> Choices<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        let mut hasher = DefaultHasher::new();
        hasher.write(bytes);
        Self { bytes, luck: hasher.finish() }
    }

    pub fn byte(&mut self) -> u8 {
        self.bytes.split_off_first().copied().unwrap_or(0)
    }

    /// `count` is from 1 to 65,536.
    pub fn below(&mut self, count: usize) -> usize {
        let low = self.byte();
        let high = if count > 256 { self.byte() } else { 0 };
        usize::from(u16::from_le_bytes([low, high])) % count
    }

    pub fn within(&mut self, range: RangeInclusive<usize>) -> usize {
        range.start() + self.below(range.end() - range.start() + 1)
    }

    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == count - 1
    }

    pub fn rest(&mut self) -> &'a [u8] {
        std::mem::take(&mut self.bytes)
    }

    /// How large this case may be: `usual`, or twice that half as often, and so on up to `most`.
    /// Every scale thus gets about the same time.
    ///
    /// It comes from a hash and not from a choice. Large cases cover more, so a fuzzer that could
    /// choose them would soon run nothing else.
    pub fn allowance(&self, usual: usize, most: usize) -> usize {
        (usual << self.luck.trailing_zeros().min(16)).min(most)
    }
}
