//! A board that is being drawn, 64 cells at a time where that can be done.

use std::ops::Range;

use firenet_board::{Board, Cell};

pub struct Canvas {
    pub rows: usize,
    pub cols: usize,
    /// As [`Board::from_bits`] takes them.
    bits: Vec<u64>,
}

impl Canvas {
    pub fn open(rows: usize, cols: usize) -> Self {
        let mut canvas = Self { rows, cols, bits: vec![0; 2 * rows * cols.div_ceil(64)] };
        (0..rows).for_each(|row| canvas.paint(row, 0..cols, Cell::Open, |_| u64::MAX));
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
        self.paint(row, col..col + 1, cell, |_| u64::MAX);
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
            let from = |col: usize| u64::MAX.unbounded_shl(col.saturating_sub(64 * word) as u32);
            let mask = from(cols.start) & !from(cols.end) & stencil(word);
            open[word] = open[word] & !mask | if cell == Cell::Open { mask } else { 0 };
            walls[word] = walls[word] & !mask | if cell == Cell::Wall { mask } else { 0 };
        }
    }

    pub fn turn_upside_down(&mut self) {
        self.bits = self.bits.rchunks(2 * self.cols.div_ceil(64)).collect::<Vec<_>>().concat();
    }

    pub fn finish(self) -> Board {
        Board::from_bits(self.rows, self.cols, self.bits).expect("the sides are in range")
    }
}
