//! Executions on any Unix: macOS, and a Linux that lacks what `linux` needs. That module builds on
//! `child` and `pipe` too.

pub mod child;
mod group;
mod pipe;
mod ps;

pub use child::is_ignored;
pub use group::ProcessGroup as Processes;
pub use pipe::{Pipe, wait_a_tick_for_output};
