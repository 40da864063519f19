//! [`Lanes`] in one AVX2 register.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use firenet_board::{Avx2, TinyBoard};

use super::{Lanes, Layout};

#[inline(always)]
fn load(_: Avx2, bytes: &[u8; 32]) -> __m256i {
    // SAFETY: the processor has AVX2, and the load is of 32 readable bytes with no alignment.
    unsafe { _mm256_loadu_si256(bytes.as_ptr().cast()) }
}

impl Lanes for Avx2 {
    #[inline(always)]
    fn equal(self, bytes: &[u8; 32], symbol: u8) -> u32 {
        // SAFETY: `self` exists.
        unsafe {
            let same = _mm256_cmpeq_epi8(load(self, bytes), _mm256_set1_epi8(symbol as i8));
            _mm256_movemask_epi8(same) as u32
        }
    }

    /// A shuffle gathers the cells: `pext` would too, but is slow on AMD processors before Zen 3.
    #[inline(always)]
    fn tiny(self, bytes: &[u8; 32], layout: &Layout) -> (u32, TinyBoard) {
        // SAFETY: `self` exists.
        unsafe {
            let open = _mm256_cmpeq_epi8(load(self, bytes), load(self, &layout.all_open));
            let wall = _mm256_cmpeq_epi8(load(self, bytes), load(self, &layout.all_wall));
            let cells = _mm256_shuffle_epi8(open, load(self, &layout.shuffle));
            let fitting = _mm256_movemask_epi8(_mm256_or_si256(open, wall)) as u32;
            let halves = _mm256_movemask_epi8(cells) as u32;
            (fitting, TinyBoard((halves | halves >> 16) as u16))
        }
    }
}
