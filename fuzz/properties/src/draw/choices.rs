//! A fuzzer's bytes, read as a sequence of choices.

use std::hash::{DefaultHasher, Hasher};
use std::ops::RangeInclusive;

use arbitrary::Unstructured;

/// Enough for any limit to reach its most, and too few to overflow.
const MOST_DOUBLINGS: u32 = 16;

/// An [`Unstructured`] that cannot fail: once the bytes run out, a choice is the first on offer.
pub struct Choices<'a> {
    all: &'a [u8],
    left: Unstructured<'a>,
}

impl<'a> Choices<'a> {
    pub(crate) fn new(bytes: &'a [u8]) -> Self {
        Self { all: bytes, left: Unstructured::new(bytes) }
    }

    pub(crate) fn byte(&mut self) -> u8 {
        self.below(256) as u8
    }

    pub(crate) fn below(&mut self, count: usize) -> usize {
        self.within(0..=count - 1)
    }

    pub(crate) fn within(&mut self, range: RangeInclusive<usize>) -> usize {
        self.left.int_in_range(range).expect("a number needs no bytes")
    }

    /// An option that is listed twice is twice as likely.
    pub(crate) fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        *self.left.choose(options).expect("there are options")
    }

    /// `None` is as likely as each of the options.
    pub(crate) fn pick_or_none<T: Copy>(&mut self, options: &[T]) -> Option<T> {
        let index = self.below(options.len() + 1).checked_sub(1)?;
        Some(options[index])
    }

    /// Any of the options half of the time, and otherwise `None`.
    pub(crate) fn pick_half_the_time<'o, T>(&mut self, options: &'o [T]) -> Option<&'o T> {
        options.get(self.below(2 * options.len()))
    }

    pub(crate) fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == count - 1
    }

    pub(crate) fn list<T>(
        &mut self,
        length: RangeInclusive<usize>,
        mut draw: impl FnMut(&mut Self) -> T,
    ) -> Vec<T> {
        (0..self.within(length)).map(|_| draw(self)).collect()
    }

    /// All the bytes that are left.
    pub(crate) fn rest(&mut self) -> &'a [u8] {
        self.left.bytes(self.left.len()).expect("that many are left")
    }

    /// How large this case may be: `usual`, or twice that half as often, and so on up to `most`.
    /// Every scale thus gets about the same time.
    ///
    /// It comes from a hash and not from a choice. Large cases cover more, so a fuzzer that could
    /// choose them would soon try nothing else.
    pub(crate) fn size_limit(&self, usual: usize, most: usize) -> usize {
        let mut hasher = DefaultHasher::new();
        hasher.write(self.all);
        let doublings = hasher.finish().trailing_zeros().min(MOST_DOUBLINGS);
        most.min(usual << doublings)
    }
}
