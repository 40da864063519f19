//! From a failure to what a person can act on.
//!
//! Nothing here can fail, and nothing changes the verdict. What could not be measured is left out.

mod counterexample;
mod diagnosis;
mod explanation;
mod facts;
mod fewer_boards;
mod hazards;
mod observations;
mod patch;
mod printed;
mod readings;
mod repair;
mod replies;
mod report;
mod score;
mod shrink;
mod smaller_boards;
mod spacing;

pub use counterexample::{Counterexample, Pattern};
pub use diagnosis::Diagnosis;
pub use explanation::explain;
pub use facts::{Fact, Measure};
pub use hazards::{HazardFound, HazardSearch};
pub use observations::Observation;
pub use patch::{Hunk, Patch};
pub use printed::Dress;
pub use repair::{Repair, RepairSearch, repair};
pub use report::{Outcome, Report, SAVED_INPUT, Tested};
pub use score::{Score, score};
pub use shrink::{Attempt, Shrunk, shrink};
pub use spacing::Spacing;
