//! Executions on Linux.

mod family;
mod isolation;
mod procfs;
mod spawn;
mod watch;

pub use family::cap_on_stacks;
pub use isolation::check_isolation;
pub use watch::execute;
