//! Executions on Linux, which can measure and end every descendant, and confine them.

pub mod calls;
mod denials;
mod disk;
mod file_calls;
pub mod isolation;
pub mod procfs;
mod seccomp;
mod spawn;
mod supervisor;
pub mod tree;
