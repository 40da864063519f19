//! From a failure to what a person can act on.

pub(crate) mod counterexample;
mod shrink;

pub use shrink::{Attempt, Shrunk, shrink};
