//! The boards of the original statement, packed into 16 bits.

use crate::{Board, Cell};

/// A board of at most 4 × 4 with no pits, padded to 4 × 4 with walls.
///
/// Bit `4 * row + col` is set where the cell is open. Padding changes no answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TinyBoard(pub u16);

impl TinyBoard {
    /// Packs a board, unless it is too large or has a pit.
    pub fn new(board: &Board) -> Option<Self> {
        if board.rows() > 4 || board.cols() > 4 || board.count(Cell::Pit) > 0 {
            return None;
        }
        let rows = (0..board.rows()).map(|row| board.open_bits(row)[0] << (4 * row));
        Some(Self(rows.sum::<u64>() as u16))
    }
}
