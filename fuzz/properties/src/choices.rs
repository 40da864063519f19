//! A fuzzer's bytes, read as a string of choices.

use std::hash::{DefaultHasher, Hasher};
use std::ops::RangeInclusive;

use arbitrary::Unstructured;

/// An [`Unstructured`] that cannot fail: once the bytes run out, a choice is the first on offer.
pub struct Choices<'a> {
    all: &'a [u8],
    left: Unstructured<'a>,
}

impl<'a> Choices<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { all: bytes, left: Unstructured::new(bytes) }
    }

    pub fn byte(&mut self) -> u8 {
        self.below(256) as u8
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.within(0..=count - 1)
    }

    pub fn within(&mut self, range: RangeInclusive<usize>) -> usize {
        self.left.int_in_range(range).expect("a number needs no bytes")
    }

    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        *self.left.choose(options).expect("there are options")
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == count - 1
    }

    pub fn rest(&mut self) -> &'a [u8] {
        self.left.bytes(self.left.len()).expect("that many are left")
    }

    /// How large this case may be: `usual`, or twice that half as often, and so on up to `most`.
    /// Every scale thus gets about the same time.
    ///
    /// It comes from a hash and not from a choice. Large cases cover more, so a fuzzer that could
    /// choose them would soon run nothing else.
    pub fn allowance(&self, usual: usize, most: usize) -> usize {
        let mut hasher = DefaultHasher::new();
        hasher.write(self.all);
        (usual << hasher.finish().trailing_zeros().min(16)).min(most)
    }
}
