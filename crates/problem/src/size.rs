//! The size of a board, and the order in which boards count as smaller.

use firenet_board::{Board, Cell};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    pub rows: usize,
    pub cols: usize,
}

impl Size {
    pub const fn new(rows: usize, cols: usize) -> Self {
        Self { rows, cols }
    }

    pub const fn square(side: usize) -> Self {
        Self::new(side, side)
    }

    pub fn of(board: &Board) -> Self {
        Self::new(board.rows(), board.cols())
    }

    /// Every size whose sides are at most `most`, by rows and then by columns.
    pub(crate) fn all_up_to(most: usize, only_squares: bool) -> impl Iterator<Item = Self> {
        let with_rows = move |rows| (1..=most).map(move |cols| Self::new(rows, cols));
        (1..=most).flat_map(with_rows).filter(move |size| size.is_square() || !only_squares)
    }

    pub fn cells(self) -> usize {
        self.rows * self.cols
    }

    pub fn is_square(self) -> bool {
        self.rows == self.cols
    }

    pub fn shorter_side(self) -> usize {
        self.rows.min(self.cols)
    }

    pub fn longer_side(self) -> usize {
        self.rows.max(self.cols)
    }

    /// A board of this size, whose cells are asked for in reading order.
    ///
    /// # Panics
    /// If no board can have this size.
    pub fn board(self, cell: impl FnMut(usize, usize) -> Cell) -> Board {
        Board::from_fn(self.rows, self.cols, cell).expect("a size that a board can have")
    }
}

/// What "smaller" means: fewer cells, then fewer rows, then fewer walls and pits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    pub cells: usize,
    pub rows: usize,
    /// Walls and pits.
    pub closed_cells: usize,
}

pub fn rank(board: &Board) -> Rank {
    let cells = cell_count(board);
    Rank { cells, rows: board.rows(), closed_cells: cells - board.count(Cell::Open) }
}

pub fn cell_count(board: &Board) -> usize {
    Size::of(board).cells()
}
