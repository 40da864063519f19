//! Edits and their diffs, with no compiler.

mod edits;
mod patch;
