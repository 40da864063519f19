//! Which boards are tried, in which files, and what a right output is.

mod answers;
mod audit;
mod compare;
mod contest;
mod densities;
mod draw;
mod extreme;
mod file;
mod orders;
mod plan;
mod scored;
mod size;
mod small;
mod suite;
mod sweep;
mod test;
mod test_files;
mod traps;
mod user_tests;
mod verdict;

pub use answers::write_proved_answer;
pub use audit::{Audit, Duplicate, InvalidFile, Passing, Strength, audit};
pub use compare::{Flaw, Mismatch, compare};
pub use contest::{contest_files, first_files, shape_of};
pub use extreme::{Extreme, has_only_small_boards, tested_side};
pub use file::{CONTEST_BOARDS, Origin, batches, contest_sized};
pub use plan::{Plan, PlannedFile, plan};
pub use scored::ScoredBoards;
pub use size::{Rank, Size, rank};
pub use small::{SMALL_SIDE, SmallBoards};
pub use suite::{NamedFile, input_and_answers, suite};
pub use sweep::sweep_of_boards;
pub use test::{Failure, Test, Tried};
pub use test_files::input_files;
pub use user_tests::{UserTest, decode_output, load_tests};
pub use verdict::Verdict;
