//! Repairs: small edits of a source, and the search for one that makes a rejected program right.
//!
//! It knows nothing of classes. Its interface serves this workspace only.

#![doc(hidden)]

pub mod edits;
pub mod error;
pub mod patch;
pub mod search;
pub mod trying;
