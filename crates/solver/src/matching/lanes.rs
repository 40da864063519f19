//! Four words that are worked on side by side. With AVX2, each operator is one instruction.

use std::ops::{Add, BitAnd, BitOr, BitXor, Index, IndexMut, Not, Shr};

pub const LANES: usize = 4;

#[derive(Clone, Copy)]
pub struct Lanes {
    words: [u64; LANES],
}

impl Lanes {
    pub const ZERO: Self = Self { words: [0; LANES] };

    #[inline(always)]
    pub fn from_fn(word: impl Fn(usize) -> u64) -> Self {
        Self { words: [word(0), word(1), word(2), word(3)] }
    }

    /// The same word in every lane.
    #[inline(always)]
    pub fn splat(word: u64) -> Self {
        Self { words: [word; LANES] }
    }
}

impl Index<usize> for Lanes {
    type Output = u64;

    #[inline(always)]
    fn index(&self, lane: usize) -> &u64 {
        &self.words[lane]
    }
}

impl IndexMut<usize> for Lanes {
    #[inline(always)]
    fn index_mut(&mut self, lane: usize) -> &mut u64 {
        &mut self.words[lane]
    }
}

impl BitAnd for Lanes {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self::from_fn(|lane| self[lane] & other[lane])
    }
}

impl BitOr for Lanes {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self::from_fn(|lane| self[lane] | other[lane])
    }
}

impl BitXor for Lanes {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        Self::from_fn(|lane| self[lane] ^ other[lane])
    }
}

impl Not for Lanes {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::from_fn(|lane| !self[lane])
    }
}

impl Shr<usize> for Lanes {
    type Output = Self;

    #[inline(always)]
    fn shr(self, bits: usize) -> Self {
        Self::from_fn(|lane| self[lane] >> bits)
    }
}

/// A carry out of a lane is lost.
impl Add for Lanes {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self::from_fn(|lane| self[lane].wrapping_add(other[lane]))
    }
}
