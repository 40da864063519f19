//! Which boards are tried, in which files, and what a right output is.

mod boards;
mod compare;
mod test;
mod user_tests;
mod verdict;

pub(crate) use boards::{CONTEST_FILE, batches};
pub use boards::{Origin, SmallBoards, contest_files, larger_boards, rank};
pub use compare::{Mismatch, compare};
pub use test::{Failure, Test};
pub use user_tests::{UserTest, input_files, load_tests};
pub use verdict::Verdict;
