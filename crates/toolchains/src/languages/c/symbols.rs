//! Whether a program that links alone needs the folder's other files even so.
//!
//! It may call a function of theirs that the C library has too, such as `read`, or use a variable
//! to which they give its first value.

use std::collections::HashSet;
use std::process::Command;

use firenet_program::execution::{Cancel, Ending};

use crate::build::{Builder, COMPILE_TIME};

/// They are needed if they change any of its symbols, or if that cannot be told.
pub fn needs_others(alone: &Builder, whole: &Builder, cancel: Cancel<'_>) -> bool {
    match symbols(alone, cancel).zip(symbols(whole, cancel)) {
        Some((alone, whole)) => alone.is_empty() || !alone.is_subset(&whole),
        None => true,
    }
}

/// Each as its name and its kind, which says whether it is defined, and how.
fn symbols(builder: &Builder, cancel: Cancel<'_>) -> Option<HashSet<String>> {
    let mut command = Command::new("nm");
    command.arg("-gP").arg(builder.program());
    let listing = builder.execute(&mut command, COMPILE_TIME, cancel).ok()?;
    let name_and_kind = |line: &str| Vec::from_iter(line.split(' ').take(2)).join(" ");
    let lines = String::from_utf8_lossy(&listing.stdout);
    (listing.ending == Ending::Exited(0)).then(|| lines.lines().map(name_and_kind).collect())
}
