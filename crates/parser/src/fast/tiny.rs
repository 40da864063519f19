//! Boards up to 4 × 4, size line and all, in one 32-byte load each.
//!
//! The bytes are compared with the all-open and the all-wall board of that size. They are a board
//! if each equals one of the two, and the first comparison holds the open cells.

use firenet_board::TinyBoard;

use super::{Lanes, Taken, window};

/// How the boards of one size and one line end are spelt.
#[repr(align(128))]
pub struct Layout {
    pub all_open: [u8; 32],
    pub all_wall: [u8; 32],
    /// For each half of the bytes, where in it each of the 16 cells is; or `0x80`.
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code, reason = "only AVX2 shuffles"))]
    pub shuffle: [u8; 32],
    pub side: usize,
    line_end: usize,
    /// A bit for each byte after the board.
    beyond: u32,
}

/// By line end, and by the low two bits of the size's digit.
static LAYOUTS: [[Layout; 4]; 2] = [layouts(b"\n"), layouts(b"\r\n")];

const fn layouts(end: &[u8]) -> [Layout; 4] {
    [Layout::new(4, end), Layout::new(1, end), Layout::new(2, end), Layout::new(3, end)]
}

/// The shortest board is `1\n.\n`.
const MIN_LENGTH: usize = 4;

/// How many boards are taken one at a time before a row of 4 × 4s is looked for again.
const MIXED_STINT: usize = 64;

/// Packs the boards at the start of `bytes[..length]` into the start of `room`.
#[inline(always)]
pub fn boards(lanes: impl Lanes, bytes: &[u8], length: usize, room: &mut Vec<TinyBoard>) -> Taken {
    let mut taken = Taken::default();
    let layouts = match bytes[..length] {
        [b'1'..=b'4', b'\n', ..] => &LAYOUTS[0],
        [b'1'..=b'4', b'\r', ..] => &LAYOUTS[1],
        _ => return taken,
    };
    room.resize(room.len().max(length / MIN_LENGTH), TinyBoard::default());
    let room = &mut room[..];
    // A byte each. Each board's place waits on the last one's length, so that is kept in a register.
    let lengths = u32::from_le_bytes(layouts.each_ref().map(|layout| layout.length() as u8));
    let (largest, stride) = (&layouts[0], layouts[0].length());
    loop {
        // Where the next boards are is known in advance if all are 4 × 4, so these overlap.
        while taken.bytes + 4 * stride <= length {
            let (mut fitting, mut four) = (u32::MAX, [TinyBoard::default(); 4]);
            for (index, board) in four.iter_mut().enumerate() {
                let fits;
                (fits, *board) = lanes.tiny(window(bytes, taken.bytes + index * stride), largest);
                fitting &= fits;
            }
            if fitting | largest.beyond != u32::MAX {
                break;
            }
            room[taken.count..][..4].copy_from_slice(&four);
            taken = Taken {
                count: taken.count + 4,
                bytes: taken.bytes + 4 * stride,
                lines: taken.lines + 20,
            };
        }
        for _ in 0..MIXED_STINT {
            let next = window(bytes, taken.bytes);
            let layout = &layouts[usize::from(next[0] % 4)];
            let end = taken.bytes + usize::from(lengths.wrapping_shr(8 * u32::from(next[0])) as u8);
            let (fitting, board) = lanes.tiny(next, layout);
            if fitting | layout.beyond != u32::MAX || end > length {
                return taken;
            }
            room[taken.count] = board;
            taken = Taken {
                count: taken.count + 1,
                bytes: end,
                lines: taken.lines + layout.side as u64 + 1,
            };
        }
    }
}

impl Layout {
    const fn new(side: usize, line_end: &[u8]) -> Self {
        let digit = [b'0' + side as u8; 32];
        let mut layout = Self {
            all_open: digit,
            all_wall: digit,
            shuffle: [0x80; 32],
            side,
            line_end: line_end.len(),
            beyond: 0,
        };
        layout.beyond = u32::MAX << layout.length();
        let mut at = 1;
        while at < layout.length() {
            // Counted so that the size line's end is that of a row 0, and the rows are from 1.
            let offset = at + side - 1;
            let (line, col) = (offset / (side + line_end.len()), offset % (side + line_end.len()));
            if col < side {
                (layout.all_open[at], layout.all_wall[at]) = (b'.', b'X');
                layout.shuffle[at / 16 * 16 + 4 * (line - 1) + col] = (at % 16) as u8;
            } else {
                (layout.all_open[at], layout.all_wall[at]) =
                    (line_end[col - side], line_end[col - side]);
            }
            at += 1;
        }
        layout
    }

    #[inline(always)]
    pub const fn row_start(&self, row: usize) -> usize {
        1 + self.line_end + row * (self.side + self.line_end)
    }

    #[inline(always)]
    const fn length(&self) -> usize {
        self.row_start(self.side)
    }
}
