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
            for col in 0..cols {
                let cell = cell(row, col);
                row_bits[col / 64] |= u64::from(cell == Cell::Open) << (col % 64);
                row_bits[words + col / 64] |= u64::from(cell == Cell::Wall) << (col % 64);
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
        let (mut last_words, mut open_walls) = (0, 0);
        // Rows of one word are checked several times faster without the inner loop.
        if words == 1 {
            for row in bits.as_chunks::<2>().0 {
                last_words |= row[0] | row[1];
                open_walls |= row[0] & row[1];
            }
        } else {
            for row in bits.chunks_exact(words * 2) {
                let (open, wall) = row.split_at(words);
                last_words |= open[words - 1] | wall[words - 1];
                open_walls |= open.iter().zip(wall).fold(0, |all, (a, b)| all | a & b);
            }
        }
        if (last_words.leading_zeros() as usize) < words * 64 - cols {
            return Err(BoardError::Ragged);
        }
        if open_walls != 0 {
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
        let has = |bits: &[u64]| bits[col / 64] >> (col % 64) & 1 == 1;
        match (has(self.open_bits(row)), has(self.wall_bits(row))) {
            (true, _) => Cell::Open,
            (_, true) => Cell::Wall,
            _ => Cell::Pit,
        }
    }

    /// How many cells are of this kind.
    pub fn count(&self, kind: Cell) -> usize {
        let ones = |bits: for<'a> fn(&'a Self, usize) -> &'a [u64]| -> usize {
            let words = (0..self.rows).flat_map(|row| bits(self, row));
            words.map(|word| word.count_ones() as usize).sum()
        };
        match kind {
            Cell::Open => ones(Self::open_bits),
            Cell::Wall => ones(Self::wall_bits),
            Cell::Pit => self.rows * self.cols - ones(Self::open_bits) - ones(Self::wall_bits),
        }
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
        let from = (0..=start).rev().take_while(passable).last()?;
        let to = (start..).take_while(passable).last()?;
        Some(Run::new(axis, line, from, to))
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
}

impl FromStr for Board {
    type Err = BoardError;

    /// Reads rows parted by any white space. Files are the business of `firenet-parser`.
    fn from_str(text: &str) -> Result<Self, BoardError> {
        let kinds = [Cell::Open, Cell::Wall, Cell::Pit];
        let cell = |symbol| kinds.into_iter().find(|kind| kind.symbol() == symbol);
        let rows = text.split_whitespace().map(|row| row.chars().map(cell).collect());
        let rows: Vec<Vec<Cell>> = rows.collect::<Option<_>>().ok_or(BoardError::UnknownCell)?;
        let cols = rows.first().map_or(0, Vec::len);
        if rows.iter().any(|row| row.len() != cols) {
            return Err(BoardError::Ragged);
        }
        Self::from_fn(rows.len(), cols, |row, col| rows[row][col])
    }
}

impl fmt::Display for Board {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..self.rows).try_for_each(|row| {
            let cells = (0..self.cols).map(|col| self.cell(row, col).symbol());
            writeln!(out, "{}", cells.collect::<String>())
        })
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "\n{self}")
    }
}
