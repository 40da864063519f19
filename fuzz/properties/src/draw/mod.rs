//! From a fuzzer's bytes to boards and files.

pub mod boards;
pub mod canvas;
pub mod choices;
pub mod layers;
pub mod noise;

/// An odd number whose bits have no pattern, for seeding and hashing: 2⁶⁴ over the golden ratio.
pub const MIXED_BITS: u64 = 0x9e37_79b9_7f4a_7c15;
