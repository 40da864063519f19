//! A whole class: who handed in what, and who fails in the same way.

mod groups;
mod roster;

pub use groups::groups;
pub use roster::roster;
