//! From a failure to what a person can act on.
//!
//! Nothing here can fail, and nothing changes the verdict. What could not be measured is left out.

mod counterexample;
mod diagnosis;
mod explanation;
mod facts;
mod hazards;
mod replies;
mod report;
mod score;
mod shrink;

pub use counterexample::{Counterexample, Pattern};
pub use diagnosis::Diagnosis;
pub use explanation::{Explanation, explain};
pub use facts::{Fact, Measure};
pub use hazards::{HazardFound, HazardSearch};
pub use report::{Outcome, Report, SAVED_INPUT, Tested};
pub use score::{Score, score, scored_boards};
pub use shrink::{Attempt, Shrunk, shrink};
