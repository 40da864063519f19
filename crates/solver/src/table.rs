//! The answers to all boards up to 4 × 4 without pits.
//!
//! `build.rs` computes them with the small-board matcher, so they cost nothing at start-up.

use firenet_board::TinyBoard;

static ANSWERS: &[u8; 1 << 16] = include_bytes!(concat!(env!("OUT_DIR"), "/answers"));

/// The size of a largest placement, in one look-up. It is at most 8.
pub fn count(TinyBoard(open_cells): TinyBoard) -> u8 {
    ANSWERS[usize::from(open_cells)]
}
