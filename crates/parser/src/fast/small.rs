//! Boards up to 16 × 16, size line and all, in one load a row and with no allocation of their own.

use firenet_board::SmallBoard;

use super::{Lanes, Taken, line_end, side, window};

/// Packs the boards at the start of `bytes[..length]`.
#[inline(always)]
pub fn boards(lanes: impl Lanes, bytes: &[u8], length: usize) -> (Vec<SmallBoard>, Taken) {
    let (mut packed, mut taken) = (Vec::new(), Taken::default());
    while let Some((side, digits, header)) = side(&bytes[taken.bytes..length]) {
        // Every row must end as the size line does.
        let (first_row, ending) = (taken.bytes + header, header - digits);
        let end = first_row + side * (side + ending);
        if side > SmallBoard::SIDE || end > length {
            break;
        }
        let (mut board, mut fits, in_row) = (SmallBoard::default(), true, (1 << side) - 1);
        for (index, row) in board.0[..side].iter_mut().enumerate() {
            let line = window(bytes, first_row + index * (side + ending));
            let (open, wall) = (lanes.equal(line, b'.'), lanes.equal(line, b'X'));
            fits &= (open | wall) & in_row == in_row && line_end(&line[side..]) == Some(ending);
            *row = (open & in_row) as u16;
        }
        if !fits {
            break;
        }
        packed.push(board);
        taken = Taken { count: taken.count + 1, bytes: end, lines: taken.lines + side as u64 + 1 };
    }
    (packed, taken)
}
