//! Downloads and gradebooks, as names and bytes.

mod gradebook;
