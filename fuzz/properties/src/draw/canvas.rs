//! A board that is being drawn, 64 cells at a time where that can be done.

use std::ops::Range;

use firenet_board::{Board, Cell};

/// The stencil that lets every cell be painted.
pub const EVERY_CELL: u64 = u64::MAX;

pub struct Canvas {
    pub rows: usize,
    pub cols: usize,
    /// As [`Board::from_bits`] takes them.
    bits: Vec<u64>,
}

impl Canvas {
    pub fn open(rows: usize, cols: usize) -> Self {
        let mut canvas = Self { rows, cols, bits: vec![0; 2 * rows * cols.div_ceil(64)] };
        for row in 0..rows {
            canvas.paint(row, 0..cols, Cell::Open, |_| EVERY_CELL);
        }
        canvas
    }

    pub fn copy_of(board: &Board) -> Self {
        let mut bits = Vec::with_capacity(2 * board.rows() * board.cols().div_ceil(64));
        for row in 0..board.rows() {
            bits.extend_from_slice(board.open_bits(row));
            bits.extend_from_slice(board.wall_bits(row));
        }
        Self { rows: board.rows(), cols: board.cols(), bits }
    }

    pub fn set(&mut self, row: usize, col: usize, cell: Cell) {
        self.paint(row, col..col + 1, cell, |_| EVERY_CELL);
    }

    /// Sets those cells of a stretch of a row whose bit is in `stencil(word)`.
    pub fn paint(
        &mut self,
        row: usize,
        cols: Range<usize>,
        cell: Cell,
        mut stencil: impl FnMut(usize) -> u64,
    ) {
        let words = self.cols.div_ceil(64);
        let (open, walls) = self.bits[2 * words * row..].split_at_mut(words);
        for word in cols.start / 64..cols.end.div_ceil(64) {
            let bits_from =
                |col: usize| u64::MAX.unbounded_shl(col.saturating_sub(64 * word) as u32);
            let in_stretch = bits_from(cols.start) & !bits_from(cols.end);
            let painted = in_stretch & stencil(word);
            open[word] &= !painted;
            walls[word] &= !painted;
            match cell {
                Cell::Open => open[word] |= painted,
                Cell::Wall => walls[word] |= painted,
                Cell::Pit => {}
            }
        }
    }

    pub fn finish(self) -> Board {
        Board::from_bits(self.rows, self.cols, self.bits).expect("the sides are in range")
    }
}
