//! Checking builds, which stop at the first undefined thing that a program does.

mod checker;
mod hazard;

pub use checker::{Checked, Checker, CheckingBuilds, Findings, ReadCrash, Trace};
pub use hazard::{Array, Check, Hazard, HazardKind, NotChecked, Reach};
