//! Rows of any width. Comparing 32 bytes with a symbol gives a mask, and the masks are the board's
//! bits.

use firenet_board::MAX_SIDE;

use super::{Input, LANES, Lanes, Taken, line_end_length, window};
use crate::format::Symbols;
use crate::grammar::Draft;

/// Adds the rows at the start of the input to the board being read.
#[inline(always)]
pub fn take_rows(
    lanes: impl Lanes,
    input: Input<'_>,
    symbols: Symbols,
    draft: &mut Draft,
) -> Taken {
    let cols = draft.cols;
    let rows_wanted = draft.rows.min(MAX_SIDE) - draft.rows_read;
    let mut taken = Taken::default();
    while taken.count < rows_wanted {
        let after_cells = input.text().get(taken.bytes + cols..);
        let Some(end_length) = after_cells.and_then(line_end_length) else { break };
        let words_before = draft.bits.len();
        let unknown = append_row(lanes, &input.padded[taken.bytes..], cols, symbols, draft);
        if unknown != 0 {
            draft.bits.truncate(words_before);
            break;
        }
        taken.add(Taken { count: 1, bytes: cols + end_length, lines: 1 });
    }
    draft.rows_read += taken.count;
    taken
}

/// Appends the bits of the row at the start of `bytes`. The result is 0 if every byte was a cell.
#[inline(always)]
fn append_row(
    lanes: impl Lanes,
    bytes: &[u8],
    cols: usize,
    symbols: Symbols,
    draft: &mut Draft,
) -> u64 {
    if cols <= 64 {
        let masks = classify(lanes, bytes, cols, symbols);
        draft.bits.extend_from_slice(&[masks.open, masks.wall]);
        return masks.unknown;
    }
    let words = cols.div_ceil(64);
    let row_start = draft.bits.len();
    draft.bits.resize(row_start + 2 * words, 0);
    let (open_words, wall_words) = draft.bits[row_start..].split_at_mut(words);
    let mut unknown = 0;
    for (word, (open, wall)) in open_words.iter_mut().zip(wall_words).enumerate() {
        let masks = classify(lanes, &bytes[64 * word..], cols - 64 * word, symbols);
        *open = masks.open;
        *wall = masks.wall;
        unknown |= masks.unknown;
    }
    unknown
}

/// Up to 64 bytes of a row, with a bit for each. A pit is in none of the masks.
struct Masks {
    open: u64,
    wall: u64,
    /// The bytes that are not cells.
    unknown: u64,
}

/// Looks at the first `cells` bytes, or at 64 if that is fewer.
#[inline(always)]
fn classify(lanes: impl Lanes, bytes: &[u8], cells: usize, symbols: Symbols) -> Masks {
    let in_row = u64::MAX >> 64_usize.saturating_sub(cells);
    let open = find(lanes, bytes, cells, symbols.open) & in_row;
    let wall = find(lanes, bytes, cells, symbols.wall) & in_row;
    let mut unknown = in_row ^ open ^ wall;
    if unknown != 0
        && let Some(pit) = symbols.pit
    {
        unknown &= !find(lanes, bytes, cells, pit);
    }
    Masks { open, wall, unknown }
}

/// A bit for each of the first 64 bytes that is `symbol`. Bits from `cells` on mean nothing.
#[inline(always)]
fn find(lanes: impl Lanes, bytes: &[u8], cells: usize, symbol: u8) -> u64 {
    let high = if cells > LANES { lanes.equal(window(bytes, LANES), symbol) } else { 0 };
    let low = lanes.equal(window(bytes, 0), symbol);
    (u64::from(high) << LANES) | u64::from(low)
}
