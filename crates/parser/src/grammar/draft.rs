//! The board that is being read.

use firenet_board::{Board, Cell, Position};

use crate::Chunk;
use crate::line::Line;

/// The `rows` of a board that has no size line, and so goes on until a blank line.
pub const UNKNOWN_HEIGHT: usize = usize::MAX;

/// The most words reserved for a board before its rows have arrived, so that a size line alone
/// cannot take much memory.
const MOST_RESERVED_WORDS: usize = 1 << 12;

/// A board whose rows are arriving. Once it is finished, its header and sizes stay until the next
/// board begins.
#[derive(Default)]
pub struct Draft {
    /// The size line, or the first row where there is none.
    pub header: Line,
    pub rows: usize,
    pub cols: usize,
    pub rows_read: usize,
    /// As [`Board::from_bits`] takes them: for each row, its open cells and then its walls.
    pub bits: Vec<u64>,
    pub blockhouses: Vec<Position>,
}

impl Draft {
    pub fn begin(&mut self, header: &Line, rows: usize, cols: usize) {
        self.header.number = header.number;
        self.header.text.clone_from(&header.text);
        self.rows = rows;
        self.cols = cols;
        self.rows_read = 0;
        // A board keeps what is reserved for it, so one of unknown height gets nothing.
        let words = if rows == UNKNOWN_HEIGHT { 0 } else { rows * 2 * self.words_across() };
        self.bits = Vec::with_capacity(words.min(MOST_RESERVED_WORDS));
    }

    /// How many words hold one bit for each cell of a row.
    pub fn words_across(&self) -> usize {
        self.cols.div_ceil(64)
    }

    /// Makes room for one more row, in which no cell is open or a wall yet.
    pub fn add_row(&mut self) {
        self.bits.resize(self.bits.len() + 2 * self.words_across(), 0);
    }

    /// Sets a cell of the row that was added last.
    #[inline]
    pub fn set(&mut self, col: usize, cell: Cell) {
        let wall_word = self.bits.len() - self.words_across() + col / 64;
        let open_word = wall_word - self.words_across();
        self.bits[open_word] |= u64::from(cell == Cell::Open) << (col % 64);
        self.bits[wall_word] |= u64::from(cell == Cell::Wall) << (col % 64);
    }

    pub fn finish(&mut self) -> Chunk {
        let bits = std::mem::take(&mut self.bits);
        let board = Board::from_bits(self.rows_read, self.cols, bits)
            .expect("the size and every row were checked");
        Chunk::Board(board, std::mem::take(&mut self.blockhouses))
    }
}
