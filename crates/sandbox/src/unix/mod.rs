//! Executions on any Unix: macOS, and a Linux that lacks what `linux` needs. That module builds on
//! `child` and `pipe` too.

pub mod child;
pub mod group;
pub mod pipe;
mod ps;
