//! Downloads and gradebooks, as names and bytes.

mod downloads;
mod gradebook;
mod owners;
