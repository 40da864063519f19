//! Trying the plan on a program, until it fails or nothing is left to try.

mod budget;
mod coverage;
mod executor;
mod files;
mod jobs;
mod joined;
mod options;
mod time_outs;
mod tried;

pub use budget::Budget;
pub use coverage::{Coverage, Extent};
pub use executor::Executor;
pub use files::{Trial, try_files};
pub use jobs::in_order;
pub use options::{Options, Progress, TimeLeft};
pub use time_outs::{FailedTest, Slowest};
pub use tried::{Failure, Tried};
