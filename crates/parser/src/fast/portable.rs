//! [`Lanes`] in ordinary 64-bit words, for every processor.

use firenet_board::TinyBoard;

use super::layout::{Comparison, Layout, TINY_SIDE};
use super::{LANES, Lanes, Window};

#[derive(Clone, Copy)]
pub struct Portable;

impl Lanes for Portable {
    #[inline]
    fn equal(self, bytes: &Window, symbol: u8) -> u32 {
        same_bytes(bytes, &[symbol; LANES])
    }

    #[inline]
    fn compare(self, bytes: &Window, layout: &Layout) -> Comparison {
        let as_open = same_bytes(bytes, &layout.all_open);
        let as_wall = same_bytes(bytes, &layout.all_wall);
        let in_row = (1 << layout.side) - 1;
        let mut cells = 0;
        for row in 0..layout.side {
            let open_in_row = (as_open >> layout.row_start(row)) & in_row;
            cells |= open_in_row << (TINY_SIDE * row);
        }
        Comparison { fitting: as_open | as_wall, board: TinyBoard(cells as u16) }
    }
}

/// A bit for each place at which the two have the same byte.
#[inline]
fn same_bytes(left: &Window, right: &Window) -> u32 {
    let (left_words, _) = left.as_chunks();
    let (right_words, _) = right.as_chunks();
    let mut same = 0;
    for (&left, &right) in left_words.iter().zip(right_words).rev() {
        let difference = u64::from_le_bytes(left) ^ u64::from_le_bytes(right);
        same = (same << 8) | u32::from(zero_bytes(difference));
    }
    same
}

/// A bit for each byte of a word that is zero.
#[inline]
fn zero_bytes(word: u64) -> u8 {
    const LOW_SEVEN_BITS: u64 = u64::from_le_bytes([0x7f; 8]);
    // Multiplying by this moves the top bit of each byte into the top byte.
    const GATHER: u64 = 0x0002_0408_1020_4081;
    // The sum carries into the top bit of each byte that has any lower bit set.
    let top_bit_if_nonzero = ((word & LOW_SEVEN_BITS) + LOW_SEVEN_BITS) | word;
    let top_bit_if_zero = !(top_bit_if_nonzero | LOW_SEVEN_BITS);
    (top_bit_if_zero.wrapping_mul(GATHER) >> 56) as u8
}
