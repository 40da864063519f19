//! Checking builds, which stop at the first undefined thing that a program does.

mod arrays;
mod checker;
mod hazard;

pub use arrays::Neighbour;
pub use checker::{Checked, Checker, CheckingBuilds, EarlierChecks, ReadCrash, Trace};
pub use hazard::{Array, Check, Hazard, HazardKind, NotChecked, Reach};
