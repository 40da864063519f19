//! The stages that try a program until it fails or nothing is left to try.

mod confirm;
mod coverage;
mod executor;
mod jobs;
mod options;
mod pace;
mod pieces;
mod replies;
mod stages;

pub use confirm::Found;
pub(crate) use confirm::{Confirmed, confirm};
pub use coverage::{Coverage, Extent};
pub(crate) use executor::{Executor, now};
pub(crate) use jobs::first_found;
pub use options::{Options, Progress};
pub(crate) use replies::{Interview, Reply, read_replies};
pub(crate) use stages::first_failure;
