//! From a failing file to the smallest one that can be found.

mod fewer_boards;
mod shrinker;
mod smaller_boards;

pub use shrinker::{Finding, Shrunk, shrink};
