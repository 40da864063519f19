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
    pub const AS_WRITTEN: Self =
        Self { transposed: false, upside_down: false, right_to_left: false };
    pub const MIRRORED: Self = Self { right_to_left: true, ..Self::AS_WRITTEN };
    pub const UPSIDE_DOWN: Self = Self { upside_down: true, ..Self::AS_WRITTEN };
    const HALF_TURNED: Self = Self { upside_down: true, ..Self::MIRRORED };
    pub const TRANSPOSED: Self = Self { transposed: true, ..Self::AS_WRITTEN };

    pub const ALL: &[Self] = &[
        Self::AS_WRITTEN,
        Self::MIRRORED,
        Self::UPSIDE_DOWN,
        Self::HALF_TURNED,
        Self::TRANSPOSED,
        Self { transposed: true, ..Self::MIRRORED },
        Self { transposed: true, ..Self::UPSIDE_DOWN },
        Self { transposed: true, ..Self::HALF_TURNED },
    ];

    /// A scan from each corner, for a method that treats rows and columns alike.
    pub const CORNERS: &[Self] =
        &[Self::AS_WRITTEN, Self::MIRRORED, Self::UPSIDE_DOWN, Self::HALF_TURNED];

    /// By rows and by columns.
    pub const AXES: &[Self] = &[Self::AS_WRITTEN, Self::TRANSPOSED];

    /// The board, turned this way.
    pub fn turn(self, board: &Board) -> Board {
        let rows = if self.transposed { board.cols() } else { board.rows() };
        let cols = if self.transposed { board.rows() } else { board.cols() };
        let cell = |row, col| {
            let at = self.turn_back(board, Position::new(row, col));
            board.cell(at.row(), at.col())
        };
        Board::from_fn(rows, cols, cell).expect("the sides of a board")
    }

    /// Where a cell of the turned board lies on `board` itself.
    pub(super) fn turn_back(self, board: &Board, at: Position) -> Position {
        let row = if self.transposed { at.col() } else { at.row() };
        let col = if self.transposed { at.row() } else { at.col() };
        Position::new(
            if self.upside_down { board.rows() - 1 - row } else { row },
            if self.right_to_left { board.cols() - 1 - col } else { col },
        )
    }
}
