//! The board: a rectangle of cells, two bits each.

use std::fmt;
use std::str::FromStr;

use crate::{Axis, Position, Run};

/// The most rows, and the most columns, that a board can have.
pub const MAX_SIDE: usize = 16_384;

/// What a cell of a board is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cell {
    /// A blockhouse can stand here, and shots pass.
    Open,
    /// Nothing stands here, and shots stop.
    Wall,
    /// Nothing stands here, but shots pass.
    Pit,
}

/// A rectangle of cells, with sides from 1 to [`MAX_SIDE`].
///
/// It prints, and parses from, rows of `.` (open), `X` (wall) and `*` (pit).
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board {
    rows: usize,
    cols: usize,
    /// Laid out as [`Board::from_bits`] says.
    bits: Vec<u64>,
}

/// Why some cells do not make a [`Board`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// A side is 0 or more than [`MAX_SIDE`].
    #[error("the sides of a board are from 1 to {MAX_SIDE}")]
    Size,
    /// The cells do not fill the rectangle exactly.
    #[error("the cells do not fill a rectangle")]
    Ragged,
    /// A cell is not one of open, wall and pit.
    #[error("a cell is not exactly one of open, wall and pit")]
    UnknownCell,
}

impl Board {
    /// Asks `cell(row, col)` for every cell, in reading order.
    pub fn from_fn(
        rows: usize,
        cols: usize,
        mut cell: impl FnMut(usize, usize) -> Cell,
    ) -> Result<Self, BoardError> {
        check_sides(rows, cols)?;
        let words = cols.div_ceil(64);
        let mut bits = vec![0; rows * words * 2];
        for (row, row_bits) in bits.chunks_exact_mut(words * 2).enumerate() {
            let (open, walls) = row_bits.split_at_mut(words);
            for col in 0..cols {
                let cell = cell(row, col);
                open[col / 64] |= u64::from(cell == Cell::Open) << (col % 64);
                walls[col / 64] |= u64::from(cell == Cell::Wall) << (col % 64);
            }
        }
        Ok(Self { rows, cols, bits })
    }

    /// Takes, for each row in turn, its [`open_bits`](Self::open_bits) and then its
    /// [`wall_bits`](Self::wall_bits). A cell in neither is a pit.
    pub fn from_bits(rows: usize, cols: usize, bits: Vec<u64>) -> Result<Self, BoardError> {
        check_sides(rows, cols)?;
        let words = cols.div_ceil(64);
        if bits.len() != rows * words * 2 {
            return Err(BoardError::Ragged);
        }
        let mut used_in_last_word = 0;
        let mut both_open_and_wall = 0;
        // Rows of one word are checked several times faster without the inner loop.
        if words == 1 {
            let (one_word_rows, _) = bits.as_chunks();
            for [open, walls] in one_word_rows {
                used_in_last_word |= open | walls;
                both_open_and_wall |= open & walls;
            }
        } else {
            for row in bits.chunks_exact(words * 2) {
                let (open, walls) = row.split_at(words);
                used_in_last_word |= open[words - 1] | walls[words - 1];
                for (open, walls) in open.iter().zip(walls) {
                    both_open_and_wall |= open & walls;
                }
            }
        }
        let spare_bits = words * 64 - cols;
        if (used_in_last_word.leading_zeros() as usize) < spare_bits {
            return Err(BoardError::Ragged);
        }
        if both_open_and_wall != 0 {
            return Err(BoardError::UnknownCell);
        }
        Ok(Self { rows, cols, bits })
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// The cell at a place. Everything outside the board is wall.
    #[inline]
    pub fn cell(&self, row: usize, col: usize) -> Cell {
        if row >= self.rows || col >= self.cols {
            return Cell::Wall;
        }
        let is_set_in = |bits: &[u64]| (bits[col / 64] >> (col % 64)) & 1 == 1;
        if is_set_in(self.open_bits(row)) {
            Cell::Open
        } else if is_set_in(self.wall_bits(row)) {
            Cell::Wall
        } else {
            Cell::Pit
        }
    }

    /// How many cells are of this kind.
    pub fn count(&self, kind: Cell) -> usize {
        match kind {
            Cell::Open => self.count_bits(Self::open_bits),
            Cell::Wall => self.count_bits(Self::wall_bits),
            Cell::Pit => self.rows * self.cols - self.count(Cell::Open) - self.count(Cell::Wall),
        }
    }

    fn count_bits(&self, bits_of_row: impl Fn(&Self, usize) -> &[u64]) -> usize {
        let words = (0..self.rows).flat_map(|row| bits_of_row(self, row));
        words.map(|word| word.count_ones() as usize).sum()
    }

    /// The open cells of a row: column `c` is bit `c % 64` of word `c / 64`. Spare bits are 0.
    ///
    /// # Panics
    /// If the board has no such row.
    #[inline]
    pub fn open_bits(&self, row: usize) -> &[u64] {
        let words = self.cols.div_ceil(64);
        &self.bits[row * words * 2..][..words]
    }

    /// The walls of a row, laid out like [`open_bits`](Self::open_bits).
    ///
    /// # Panics
    /// If the board has no such row.
    #[inline]
    pub fn wall_bits(&self, row: usize) -> &[u64] {
        let words = self.cols.div_ceil(64);
        &self.bits[row * words * 2 + words..][..words]
    }

    /// The run along `axis` that holds a cell, or `None` at a wall. Costs the run's length.
    pub fn run_through(&self, at: Position, axis: Axis) -> Option<Run> {
        let (line, start) = match axis {
            Axis::Row => (at.row(), at.col()),
            Axis::Column => (at.col(), at.row()),
        };
        let passable = |&step: &usize| {
            let at = axis.position(line, step);
            self.cell(at.row(), at.col()) != Cell::Wall
        };
        let first = (0..=start).rev().take_while(passable).last()?;
        let last = (start..).take_while(passable).last()?;
        Some(Run::new(axis, line, first, last))
    }
}

pub(crate) fn check_sides(rows: usize, cols: usize) -> Result<(), BoardError> {
    let allowed = 1..=MAX_SIDE;
    if allowed.contains(&rows) && allowed.contains(&cols) { Ok(()) } else { Err(BoardError::Size) }
}

impl Cell {
    /// `.`, `X` or `*`: how a [`Board`] prints this cell.
    pub fn symbol(self) -> char {
        match self {
            Self::Open => '.',
            Self::Wall => 'X',
            Self::Pit => '*',
        }
    }

    fn from_symbol(symbol: char) -> Result<Self, BoardError> {
        let mut kinds = [Self::Open, Self::Wall, Self::Pit].into_iter();
        kinds.find(|kind| kind.symbol() == symbol).ok_or(BoardError::UnknownCell)
    }
}

impl FromStr for Board {
    type Err = BoardError;

    /// Reads rows separated by any white space. To read a file, use `firenet-parser`.
    fn from_str(text: &str) -> Result<Self, BoardError> {
        let mut rows: Vec<Vec<Cell>> = Vec::new();
        for row in text.split_whitespace() {
            rows.push(row.chars().map(Cell::from_symbol).collect::<Result<_, _>>()?);
        }
        let cols = rows.first().map_or(0, Vec::len);
        if rows.iter().any(|row| row.len() != cols) {
            return Err(BoardError::Ragged);
        }
        Self::from_fn(rows.len(), cols, |row, col| rows[row][col])
    }
}

impl fmt::Display for Board {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in 0..self.rows {
            let symbols: String = (0..self.cols).map(|col| self.cell(row, col).symbol()).collect();
            writeln!(out, "{symbols}")?;
        }
        Ok(())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "\n{self}")
    }
}
