//! Trying the plan on a program, until it fails or nothing is left to try.

mod coverage;
mod files;
mod joined;
mod time_outs;

pub use coverage::{Coverage, Extent};
pub use files::{Trial, try_plan};
