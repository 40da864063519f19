//! Boards up to 16 × 16, size line and all, in one load a row and with no allocation of their own.

use firenet_board::SmallBoard;

use super::{Input, Lanes, SizeLine, Taken, line_end_length, window};
use crate::format::Symbols;

/// Packs the boards at the start of the input, and appends them to `packed`.
#[inline(always)]
pub fn take_boards(lanes: impl Lanes, input: Input<'_>, packed: &mut Vec<SmallBoard>) -> Taken {
    let mut taken = Taken::default();
    while let Some(size) = SizeLine::at_start_of(&input.text()[taken.bytes..]) {
        // Every row must end as the size line does.
        let row_length = size.side + size.end_length;
        let bytes = size.length() + size.side * row_length;
        if size.side > SmallBoard::SIDE || taken.bytes + bytes > input.length {
            break;
        }
        let rows = &input.padded[taken.bytes + size.length()..];
        let Some(board) = pack(lanes, rows, size) else { break };
        packed.push(board);
        taken.add(Taken { count: 1, bytes, lines: size.side as u64 + 1 });
    }
    taken
}

/// The board whose rows are at the start of `text`, if they are spelt exactly.
#[inline(always)]
fn pack(lanes: impl Lanes, mut text: &[u8], size: SizeLine) -> Option<SmallBoard> {
    let in_row = (1 << size.side) - 1;
    let mut rows = [0; SmallBoard::SIDE];
    for row in &mut rows[..size.side] {
        let line = window(text, 0);
        let open = lanes.equal(line, Symbols::MAIN.open);
        let wall = lanes.equal(line, Symbols::MAIN.wall);
        let has_only_cells = (open | wall) & in_row == in_row;
        if !has_only_cells || line_end_length(&line[size.side..]) != Some(size.end_length) {
            return None;
        }
        *row = (open & in_row) as u16;
        text = &text[size.side + size.end_length..];
    }
    Some(SmallBoard(rows))
}
