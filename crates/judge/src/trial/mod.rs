//! The stages that try a program until it fails or nothing is left to try.

mod coverage;
mod executor;
mod options;
mod pieces;
mod stages;

pub use coverage::Coverage;
pub(crate) use executor::Executor;
pub use options::{Options, Progress};
pub(crate) use stages::{Found, Trial};
