//! [`Lanes`] in ordinary 64-bit words, for every processor.

use firenet_board::TinyBoard;

use super::{Lanes, Layout};

#[derive(Clone, Copy)]
pub struct Portable;

impl Lanes for Portable {
    #[inline]
    fn equal(self, bytes: &[u8; 32], symbol: u8) -> u32 {
        same_bytes(bytes, &[symbol; 32])
    }

    #[inline]
    fn tiny(self, bytes: &[u8; 32], layout: &Layout) -> (u32, TinyBoard) {
        let open = same_bytes(bytes, &layout.all_open);
        let row = |row| (open >> layout.row_start(row) & ((1 << layout.side) - 1)) << (4 * row);
        let cells: u32 = (0..layout.side).map(row).sum();
        (open | same_bytes(bytes, &layout.all_wall), TinyBoard(cells as u16))
    }
}

/// A bit for each place at which the two have the same byte.
#[inline]
fn same_bytes(left: &[u8; 32], right: &[u8; 32]) -> u32 {
    const LOW_SEVEN: u64 = u64::from_le_bytes([0x7f; 8]);
    // Moves the top bit of each byte into the top byte.
    const GATHER: u64 = 0x0002_0408_1020_4081;
    let words = left.as_chunks().0.iter().zip(right.as_chunks().0);
    words.rfold(0, |bits, (&left, &right)| {
        let differing = u64::from_le_bytes(left) ^ u64::from_le_bytes(right);
        let zero_bytes = !(((differing & LOW_SEVEN) + LOW_SEVEN) | differing | LOW_SEVEN);
        bits << 8 | (zero_bytes.wrapping_mul(GATHER) >> 56) as u32
    })
}
