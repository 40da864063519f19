//! The properties that are fuzzed, as `docs/fuzzing.md` lists them.
//!
//! Each fuzz target has a type of [`Case`], in a file of its own under `targets`. A case is drawn
//! from a fuzzer's bytes, and then checked. Only the case is ever stored, so drawing may change
//! freely.

mod case;
mod draw;
mod json;
mod reading;
mod solving;
mod targets;

pub use case::Case;
pub use draw::choices::Choices;
pub use draw::layers::LAYER_BYTES;
pub use json::ToJson;
pub use reading::{Command, Input};
pub use targets::{
    CompareOutput, DownloadNames, FillGradebook, ParseBytes, ParseMemory, ParseNoise, ReadReports,
    ReadSource, RepairEdits, Shrinker, SolverAgreement, SolverLarge, SolverLaws, SolverSlowness,
    SolverWays, TARGETS, Target,
};
