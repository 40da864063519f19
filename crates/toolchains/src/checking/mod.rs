//! Checking builds, which stop at the first undefined thing that a program does.

mod arrays;
mod checker;

pub use checker::{Checker, CheckingBuilds, EarlierChecks};
