//! A whole class: who handed in what, who fails in the same way, and the teacher's gradebook.

mod archive;
mod doubts;
mod gradebook;
mod gradebook_layout;
mod groups;
mod names;
mod roster;
mod work;

pub use archive::is_zip;
pub use doubts::rule_out_doubts;
pub use gradebook::{Gradebook, Mark};
pub use groups::groups;
pub use names::{Identity, labels};
pub use roster::{Roster, Student};
pub use work::is_work;
