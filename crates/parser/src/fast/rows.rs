//! Rows of any width: compare 32 bytes with each symbol, and the masks are the board's bits.

use firenet_board::MAX_SIDE;

use super::{Lanes, Taken, line_end, window};
use crate::Format;
use crate::grammar::Draft;

/// Adds the rows at the start of `bytes[..length]` to the board being read.
#[inline(always)]
pub fn rows(
    lanes: impl Lanes,
    bytes: &[u8],
    length: usize,
    format: &Format,
    draft: &mut Draft,
) -> Taken {
    let (cols, words) = (draft.cols, draft.cols.div_ceil(64));
    // Where there is no pit, the last symbol is the wall again.
    let symbols = [0, 1, format.symbols.len() - 1].map(|index| format.symbols[index]);
    let wanted = draft.rows.min(MAX_SIDE) - draft.rows_read;
    let (mut at, mut count) = (0, 0);
    while count < wanted {
        let Some(end) = bytes[..length].get(at + cols..).and_then(line_end) else { break };
        let start = draft.bits.len();
        let mut unknown = 0;
        if words == 1 {
            let (open, wall);
            (open, wall, unknown) = classify(lanes, &bytes[at..], cols, symbols);
            draft.bits.extend_from_slice(&[open, wall]);
        } else {
            draft.bits.resize(start + 2 * words, 0);
            let (open, wall) = draft.bits[start..].split_at_mut(words);
            for (word, (open, wall)) in open.iter_mut().zip(wall).enumerate() {
                let other;
                (*open, *wall, other) =
                    classify(lanes, &bytes[at + 64 * word..], cols - 64 * word, symbols);
                unknown |= other;
            }
        }
        if unknown != 0 {
            draft.bits.truncate(start);
            break;
        }
        at += cols + end;
        count += 1;
    }
    draft.rows_read += count;
    Taken { count, bytes: at, lines: count as u64 }
}

/// The open cells, the walls and the bytes that are no cell, among the first `cells`, up to 64.
#[inline(always)]
fn classify(
    lanes: impl Lanes,
    bytes: &[u8],
    cells: usize,
    [open, wall, pit]: [u8; 3],
) -> (u64, u64, u64) {
    let in_row = u64::MAX >> 64_usize.saturating_sub(cells);
    let (open, wall) =
        (find(lanes, bytes, cells, open) & in_row, find(lanes, bytes, cells, wall) & in_row);
    let mut unknown = in_row ^ open ^ wall;
    if unknown != 0 {
        unknown &= !find(lanes, bytes, cells, pit);
    }
    (open, wall, unknown)
}

#[inline(always)]
fn find(lanes: impl Lanes, bytes: &[u8], cells: usize, symbol: u8) -> u64 {
    let high = if cells > 32 { lanes.equal(window(bytes, 32), symbol) } else { 0 };
    u64::from(high) << 32 | u64::from(lanes.equal(window(bytes, 0), symbol))
}
