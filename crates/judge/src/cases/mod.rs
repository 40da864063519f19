//! Which boards are tried, in which files, and what a right output is.

pub(crate) mod boards;
mod compare;
mod test;
mod user_tests;

pub use compare::{Mismatch, compare};
pub use test::{Failure, Test};
pub use user_tests::{UserTest, input_files, load_tests};
