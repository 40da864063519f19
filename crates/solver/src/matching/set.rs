//! A set of column runs, as a bit for each. It is a few vector registers at most.

use super::bits::without_lowest;

/// Holds numbers below `64 * WORDS`.
#[derive(Clone, Copy)]
pub struct Set<const WORDS: usize> {
    words: [u64; WORDS],
}

/// A set of up to this many words fits in one vector register.
const WORDS_PER_REGISTER: usize = 4;

impl<const WORDS: usize> Set<WORDS> {
    pub const EMPTY: Self = Self { words: [0; WORDS] };
    pub const FULL: Self = Self { words: [u64::MAX; WORDS] };

    /// Empty if the number is out of range.
    pub fn only(id: usize) -> Self {
        Self { words: std::array::from_fn(|word| u64::from(id / 64 == word) << (id % 64)) }
    }

    pub fn or(self, other: &Self) -> Self {
        self.combine(other, |own, other| own | other)
    }

    pub fn and(self, other: &Self) -> Self {
        self.combine(other, |own, other| own & other)
    }

    pub fn without(self, other: &Self) -> Self {
        self.combine(other, |own, other| own & !other)
    }

    fn combine(mut self, other: &Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        for (own, &other) in self.words.iter_mut().zip(&other.words) {
            *own = operation(*own, other);
        }
        self
    }

    #[inline(always)]
    pub fn union<'a>(sets: impl Iterator<Item = &'a Self>) -> Self {
        let mut all = Self::EMPTY;
        for set in sets {
            all = all.or(set);
        }
        // Without this the compiler keeps the union in scalar registers, to suit what reads it.
        std::hint::black_box(all)
    }

    /// Adds a number that is not in the set, or removes one that is.
    pub fn flip(&mut self, id: usize) {
        // A small set stays in registers only if no word of it is picked by an index.
        if WORDS <= WORDS_PER_REGISTER {
            *self = self.combine(&Self::only(id), |own, bit| own ^ bit);
        } else {
            self.words[id / 64] ^= 1 << (id % 64);
        }
    }

    pub fn contains(&self, id: usize) -> bool {
        (self.words[id / 64] >> (id % 64)) & 1 == 1
    }

    #[inline(always)]
    pub fn highest(&self) -> Option<usize> {
        // A loop that stopped at the highest word in use would be mispredicted.
        let mut words_in_use = 0_u64;
        for (index, &word) in self.words.iter().enumerate() {
            words_in_use |= u64::from(word != 0) << index;
        }
        let index = words_in_use.checked_ilog2()? as usize;
        Some(64 * index + self.words[index].ilog2() as usize)
    }

    /// Adds its numbers to a list, lowest first.
    #[inline(always)]
    pub fn append_to(&self, list: &mut Vec<usize>) {
        for (index, &word) in self.words.iter().enumerate() {
            let mut rest = word;
            while rest != 0 {
                list.push(64 * index + rest.trailing_zeros() as usize);
                rest = without_lowest(rest);
            }
        }
    }
}
