//! What a program is to the judge: something that can be given an input, and what comes of that.
//!
//! It has only values and one trait. So `judge` and `toolchains` can share them, and neither need
//! know of the other. It knows nothing of Fire Net, processes or languages. Its interface serves this
//! workspace only.

#![doc(hidden)]

pub mod execution;
pub mod hazard;
pub mod place;
