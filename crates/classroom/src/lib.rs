//! A class: who handed in which files, in a folder or a download, and the teacher's gradebook.
//!
//! It knows nothing of compilers or boards. Its interface serves this workspace only.

#![doc(hidden)]

pub mod archive;
pub mod error;
pub mod gradebook;
mod gradebook_layout;
pub mod names;
pub mod roster;
pub mod work;
