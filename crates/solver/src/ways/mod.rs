//! Listing all the largest placements of a board, and counting them.
//!
//! ```
//! use firenet_solver::ways;
//!
//! let board = "... ... ...".parse()?;
//! assert_eq!(ways::placements(&board)?.count(), 6);
//! assert_eq!(ways::count(&board)?.to_string(), "6");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod count;
mod limits;
mod list;
mod plan;
mod runs;
mod tally;

pub use count::count;
pub use limits::{MAX_BYTES, MAX_OPEN_CELLS, MAX_SHORTER_SIDE, MAX_STEPS, TooLarge};
pub use list::{Placements, placements};
pub use num_bigint::BigUint;
