//! The eight ways to turn and mirror a board. None changes the right answer.

use firenet_board::{Board, Position};

/// One of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Orientation {
    transposed: bool,
    upside_down: bool,
    right_to_left: bool,
}

impl Orientation {
    pub const AS_WRITTEN: Self = Self::numbered(0);
    pub const MIRRORED: Self = Self::numbered(1);
    pub const UPSIDE_DOWN: Self = Self::numbered(2);
    pub const TRANSPOSED: Self = Self::numbered(4);

    pub const ALL: &[Self] = &{
        let (mut all, mut number) = ([Self::AS_WRITTEN; 8], 0);
        while number < all.len() {
            all[number] = Self::numbered(number);
            number += 1;
        }
        all
    };

    /// A scan from each corner, for a method that treats rows and columns alike.
    pub const CORNERS: &[Self] = Self::ALL.split_at(4).0;

    /// By rows and by columns.
    pub const AXES: &[Self] = &[Self::AS_WRITTEN, Self::TRANSPOSED];

    const fn numbered(bits: usize) -> Self {
        Self { right_to_left: bits & 1 != 0, upside_down: bits & 2 != 0, transposed: bits & 4 != 0 }
    }

    /// The board, turned this way.
    pub fn turn(self, board: &Board) -> Board {
        let (rows, cols) = (board.rows(), board.cols());
        let (rows, cols) = if self.transposed { (cols, rows) } else { (rows, cols) };
        let cell = |row, col| {
            let at = self.turn_back(board, Position::new(row, col));
            board.cell(at.row(), at.col())
        };
        Board::from_fn(rows, cols, cell).expect("the sides of a board")
    }

    /// Where a cell of the turned board lies on `board` itself.
    pub(super) fn turn_back(self, board: &Board, at: Position) -> Position {
        let (row, col) = if self.transposed { (at.col(), at.row()) } else { (at.row(), at.col()) };
        Position::new(
            if self.upside_down { board.rows() - 1 - row } else { row },
            if self.right_to_left { board.cols() - 1 - col } else { col },
        )
    }
}
