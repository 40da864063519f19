//! Known wrong methods, as functions of a board. They serve diagnosis, the audit and the suite.
//!
//! A new mistake is one row in the file of its family, and a new family one line in `catalogue.rs`.

mod augmenting;
mod catalogue;
mod counting;
mod crossings;
mod greedy;
mod marking;
mod misreading;
mod mistake;
mod orientation;
mod recognise;
mod room;

pub use catalogue::catalogue;
pub use crossings::Crossings;
pub use mistake::Mistake;
pub use mistake::Needs;
pub use orientation::Orientation;
pub use recognise::{Answered, recognise};
