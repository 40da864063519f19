//! What the reader hands out.

use firenet_board::{Board, Position, SmallBoard, TinyBoard};

/// Some consecutive boards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Chunk {
    /// One board, with the blockhouses that were [drawn](crate::Reader::with_blockhouses) on it.
    Board(Board, Vec<Position>),
    /// Boards up to 4 × 4, from [`read_some_packed`](crate::Reader::read_some_packed).
    Tiny(Vec<TinyBoard>),
    /// Boards up to 16 × 16, also from `read_some_packed`.
    Small(Vec<SmallBoard>),
}
