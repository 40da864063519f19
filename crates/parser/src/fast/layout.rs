//! Where each byte of a board up to 4 × 4 belongs, worked out at compile time.

use firenet_board::TinyBoard;

use super::{LANES, Window};
use crate::format::Symbols;

/// The most rows, and the most columns, of a [`TinyBoard`].
pub const TINY_SIDE: usize = 4;

/// A shuffle moves bytes only within each half of a register.
const HALF: usize = LANES / 2;

/// In a shuffle, this gives a zero in place of a byte.
const NO_BYTE: u8 = 0x80;

/// How the boards of one size and one line end are spelt, from the size line on.
///
/// The alignment keeps each array within a cache line, and makes the size a power of two.
#[repr(align(128))]
pub struct Layout {
    /// The text of the board whose cells are all open.
    pub all_open: Window,
    /// The text of the board whose cells are all walls.
    pub all_wall: Window,
    /// For each half of the text, and each of the 16 cells of a [`TinyBoard`]: the place of the
    /// cell in that half, or [`NO_BYTE`].
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code, reason = "only AVX2 shuffles"))]
    pub shuffle: Window,
    pub side: usize,
    end_length: usize,
    /// A bit for each byte after the board.
    beyond: u32,
}

/// What comparing some text with a [`Layout`] showed.
pub struct Comparison {
    /// A bit for each byte that is as in the all-open or the all-wall board.
    pub fitting: u32,
    /// It means nothing unless the layout [accepts](Layout::accepts) `fitting`.
    pub board: TinyBoard,
}

impl Layout {
    pub const fn new(side: usize, line_end: &[u8]) -> Self {
        let digit = b'0' + side as u8;
        let mut layout = Self {
            all_open: [digit; LANES],
            all_wall: [digit; LANES],
            shuffle: [NO_BYTE; LANES],
            side,
            end_length: line_end.len(),
            beyond: 0,
        };
        layout.beyond = u32::MAX << layout.length();
        layout.put_line_end(1, line_end);
        let mut row = 0;
        while row < side {
            layout.put_cells(row);
            layout.put_line_end(layout.row_start(row) + side, line_end);
            row += 1;
        }
        layout
    }

    const fn put_cells(&mut self, row: usize) {
        let mut col = 0;
        while col < self.side {
            let at = self.row_start(row) + col;
            self.all_open[at] = Symbols::MAIN.open;
            self.all_wall[at] = Symbols::MAIN.wall;
            let half_start = at - at % HALF;
            self.shuffle[half_start + TINY_SIDE * row + col] = (at % HALF) as u8;
            col += 1;
        }
    }

    const fn put_line_end(&mut self, start: usize, line_end: &[u8]) {
        let mut index = 0;
        while index < line_end.len() {
            self.all_open[start + index] = line_end[index];
            self.all_wall[start + index] = line_end[index];
            index += 1;
        }
    }

    /// Whether every byte of the board is among the `fitting` ones.
    #[inline(always)]
    pub fn accepts(&self, fitting: u32) -> bool {
        fitting | self.beyond == u32::MAX
    }

    #[inline(always)]
    pub const fn row_start(&self, row: usize) -> usize {
        let size_line_length = 1 + self.end_length;
        size_line_length + row * (self.side + self.end_length)
    }

    /// In bytes, with the size line.
    #[inline(always)]
    pub const fn length(&self) -> usize {
        self.row_start(self.side)
    }
}
