//! Which boards are tried, in which files, and what a right output is.

mod answers;
mod audit;
mod boards;
mod compare;
mod extreme;
mod suite;
mod test;
mod test_files;
mod traps;
mod user_tests;
mod verdict;

pub use answers::write_proved_answer;
pub use audit::{Audit, Passing, audit};
pub(crate) use boards::{CONTEST_FILE, batches};
pub use boards::{Origin, SmallBoards, contest_files, larger_boards, rank};
pub use compare::{Mismatch, compare};
pub use extreme::{Extreme, tested_side};
pub(crate) use suite::input_and_answers;
pub use suite::suite;
pub use test::{Failure, Test};
pub use test_files::input_files;
pub use user_tests::{UserTest, decode_output, load_tests};
pub use verdict::Verdict;
