//! Executions on Linux.

mod family;
mod isolation;
mod procfs;
mod spawn;
mod watch;

pub use isolation::check_isolation;
pub use watch::execute;
