//! [`Lanes`] in one AVX2 register.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use firenet_board::{Avx2, TinyBoard};

use super::layout::{Comparison, Layout};
use super::{Lanes, Window};

#[inline(always)]
fn load(_: Avx2, bytes: &Window) -> __m256i {
    // SAFETY: the processor has AVX2, the 32 bytes are readable, and this load needs no alignment.
    unsafe { _mm256_loadu_si256(bytes.as_ptr().cast()) }
}

impl Lanes for Avx2 {
    #[inline(always)]
    fn equal(self, bytes: &Window, symbol: u8) -> u32 {
        // SAFETY: an `Avx2` exists only on a processor that has these instructions.
        unsafe {
            let same = _mm256_cmpeq_epi8(load(self, bytes), _mm256_set1_epi8(symbol as i8));
            _mm256_movemask_epi8(same) as u32
        }
    }

    /// A shuffle gathers the cells: `pext` would too, but is slow on AMD processors before Zen 3.
    #[inline(always)]
    fn compare(self, bytes: &Window, layout: &Layout) -> Comparison {
        // SAFETY: an `Avx2` exists only on a processor that has these instructions.
        unsafe {
            let as_open = _mm256_cmpeq_epi8(load(self, bytes), load(self, &layout.all_open));
            let as_wall = _mm256_cmpeq_epi8(load(self, bytes), load(self, &layout.all_wall));
            let fitting = _mm256_movemask_epi8(_mm256_or_si256(as_open, as_wall)) as u32;
            // Each half of the register gathers the cells that lie in it, so the two are merged.
            let gathered = _mm256_shuffle_epi8(as_open, load(self, &layout.shuffle));
            let halves = _mm256_movemask_epi8(gathered) as u32;
            let cells = halves | (halves >> 16);
            Comparison { fitting, board: TinyBoard(cells as u16) }
        }
    }
}
