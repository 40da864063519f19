//! A class: who handed in which files, in a folder or a download, and the teacher's gradebook.
//!
//! It knows nothing of compilers or boards. Its interface serves this workspace only.
//!
//! A `download` is a list of files. A `layout` says whose each is, which makes a `roster`, and
//! `readings` finds the layout if the teacher did not name it. A student's `work` is their files under
//! their own names, with their archives opened.

#![doc(hidden)]

pub mod archive;
mod attempts;
pub mod download;
pub mod entry;
pub mod error;
pub mod gradebook;
pub mod kinds;
pub mod layout;
pub mod readings;
mod repeats;
pub mod roster;
mod unpacking;
pub mod work;
