//! From a submission to its verdict, and from a failure to what a person can act on.

mod counterexample;
mod diagnosis;
mod facts;
mod hazards;
mod judge;
mod report;
mod score;
mod shrink;

pub use counterexample::{Counterexample, Pattern};
pub use diagnosis::Diagnosis;
pub use facts::{Fact, Measure};
pub use hazards::Hazards;
pub use judge::{Submission, judge, verdict_on};
pub use report::{Examined, Report, SAVED_INPUT};
pub use score::{Score, scored_boards};
pub use shrink::{Attempt, Shrunk, shrink};
