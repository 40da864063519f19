//! Fire Net boards, placements and covers, and the checks of both.
//!
//! A *placement* is a list of [`Position`]s and a *cover* is a list of [`Run`]s. A legal placement
//! and a cover of the same length prove each other optimal, so [`check_proof`] can confirm any
//! answer without trusting the engine that found it.
//!
//! Rows and columns count from 0 in this API, and from 1 in every message.
//!
//! ```
//! use firenet_board::{Board, Position, check_placement};
//!
//! let board: Board = ".X.\n...".parse()?;
//! assert!(check_placement(&board, &[Position::new(0, 0), Position::new(0, 2)]).is_ok());
//! assert!(check_placement(&board, &[Position::new(1, 0), Position::new(1, 2)]).is_err());
//! # Ok::<(), firenet_board::BoardError>(())
//! ```

mod avx2;
mod board;
mod check;
pub mod generate;
mod geometry;
mod packed;

#[doc(hidden)]
pub use avx2::Avx2;
pub use board::{Board, BoardError, Cell, MAX_SIDE};
pub use check::{
    CoverError, PlacementError, ProofError, check_cover, check_placement, check_proof,
};
pub use geometry::{Axis, Position, Run};
pub use packed::{SmallBoard, TinyBoard};
