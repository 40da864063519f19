//! From a program to its report, and from a failure to what a person can act on.

mod counterexample;
mod report;
mod shrink;

pub use counterexample::{Counterexample, Pattern};
pub use report::{Report, judge};
pub use shrink::{Attempt, Shrunk, shrink};
