//! The limits on listing and counting. Both check them before they start the work.

/// The most open cells of a board whose placements are listed: those of a 500 × 500 board.
pub const MAX_OPEN_CELLS: usize = 250_000;

/// Placements are counted on boards that have at most this many rows, or at most this many columns.
pub const MAX_SHORTER_SIDE: usize = 16;

/// The most additions of machine words that one count may need: about a minute's work.
pub const MAX_STEPS: u64 = 100_000_000_000;

/// The most memory that the tallies of one count may need.
pub const MAX_BYTES: u64 = 256 << 20;

/// Why a board's placements are not listed, or not counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TooLarge {
    /// It has this many open cells, more than [`MAX_OPEN_CELLS`].
    #[error(
        "placements are listed for at most {MAX_OPEN_CELLS} open cells, and this board has {0}"
    )]
    OpenCells(usize),
    /// Its shorter side is this long, more than [`MAX_SHORTER_SIDE`].
    #[error(
        "the time to count placements doubles with each cell of the shorter side, so that may be \
         at most {MAX_SHORTER_SIDE}, and this board's is {0}"
    )]
    ShorterSide(usize),
    /// The count might take this many steps, more than [`MAX_STEPS`].
    #[error(
        "counting this board's placements might take {} billion steps, and the limit is {} billion",
        .0.div_ceil(1_000_000_000),
        MAX_STEPS / 1_000_000_000
    )]
    Steps(u64),
    /// The count might take this many bytes, more than [`MAX_BYTES`].
    #[error(
        "counting this board's placements might take {} MiB, and the limit is {} MiB",
        .0.div_ceil(1 << 20),
        MAX_BYTES >> 20
    )]
    Bytes(u64),
}
