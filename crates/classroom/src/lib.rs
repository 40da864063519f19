//! A class: who handed in which files, what came of them, and the teacher's gradebook.
//!
//! It knows nothing of compilers or boards. Its interface serves this workspace only.
//!
//! A `download` is a list of files. A `layout` says whose each is, which makes a `roster`, and
//! `readings` finds the layout if the teacher did not name it. A student's `work` is their files under
//! their own names, with their archives opened.
//!
//! What was measured of it is stored as a `record`. From that and the teacher's `decisions`, `scoring`
//! gives the score.

#![doc(hidden)]

pub mod archive;
mod attempts;
pub mod decisions;
pub mod digest;
pub mod download;
pub mod entry;
pub mod error;
pub mod gradebook;
pub mod groups;
pub mod kinds;
pub mod layout;
pub mod readings;
pub mod record;
mod repeats;
pub mod roster;
pub mod scoring;
mod sources;
pub mod table;
pub mod timing;
mod unpacking;
pub mod version_1;
pub mod work;
