//! Text, as the other crates read it from files, search it and show it.
//!
//! It knows nothing of Fire Net or of programs. Its interface serves this workspace only.

#![doc(hidden)]

pub mod decode;
pub mod expression;
pub mod extension;
pub mod printable;
