//! The stages that try a program until it fails or nothing is left to try.

mod coverage;
mod executor;
mod options;
mod pace;
mod pieces;
mod stages;

pub use coverage::Coverage;
pub(crate) use executor::{Executor, Found};
pub use options::{Options, Progress};
pub(crate) use stages::Trial;
