//! Downloads and gradebooks, as names and bytes.

mod decisions;
mod downloads;
mod gradebook;
mod owners;
mod records;
mod scores;
