//! Each section of the benchmark measures one table of `docs/performance.md`.
//!
//! A *round* times each of the commands that are being compared once. Quick commands get more
//! rounds than slow ones, because their times vary more.

pub mod cliffs;
pub mod commands;
pub mod peers;
pub mod reading;
pub mod regrading;
pub mod scale;
pub mod waiting;
