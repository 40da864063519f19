//! The properties that are fuzzed, as `docs/fuzzing.md` lists them.
//!
//! Each fuzz target has a type of [`Case`], under `targets` or `judge_targets`. A case is drawn from
//! a fuzzer's bytes, and then checked. Only the case is ever stored, so drawing may change freely.

mod case;
#[cfg(feature = "judge")]
mod catalogue;
mod draw;
mod json;
#[cfg(feature = "judge")]
mod judge_targets;
mod reading;
mod solving;
mod targets;

pub use case::Case;
#[cfg(feature = "judge")]
pub use catalogue::{TARGETS, Target};
pub use draw::choices::Choices;
pub use draw::layers::LAYER_BYTES;
pub use json::ToJson;
#[cfg(feature = "judge")]
pub use judge_targets::*;
pub use reading::{Command, Input};
pub use targets::*;
