//! Boards packed into a few bytes, for files that hold millions. Packing loses a board's size.

use crate::{Board, Cell};

/// A board of at most 4 × 4 with no pits, padded to 4 × 4 with walls.
///
/// Bit `4 * row + col` is set where the cell is open. Padding changes no answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TinyBoard(pub u16);

impl TinyBoard {
    /// Packs a board, unless it is too large or has a pit.
    pub fn new(board: &Board) -> Option<Self> {
        if !can_pack(board, 4) {
            return None;
        }
        let mut open = 0;
        for row in 0..board.rows() {
            open |= (board.open_bits(row)[0] as u16) << (4 * row);
        }
        Some(Self(open))
    }
}

/// A board of at most 16 × 16 with no pits, padded to 16 × 16 with walls.
///
/// Bit `col` of element `row` is set where the cell is open. Padding changes no answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SmallBoard(pub [u16; Self::SIDE]);

impl SmallBoard {
    /// The most rows, and the most columns.
    pub const SIDE: usize = 16;

    /// Packs a board, unless it is too large or has a pit.
    pub fn new(board: &Board) -> Option<Self> {
        let open = |row| if row < board.rows() { board.open_bits(row)[0] as u16 } else { 0 };
        can_pack(board, Self::SIDE).then(|| Self(std::array::from_fn(open)))
    }
}

fn can_pack(board: &Board, side: usize) -> bool {
    board.rows().max(board.cols()) <= side && board.count(Cell::Pit) == 0
}
