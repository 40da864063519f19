//! The reader's settings, as part of a case.

use crate::case::Case;
use crate::every_way::{self, Mode, Outcome};

/// The commands that read differently.
pub const COMMANDS: [&str; 4] = ["solve", "solve", "check", "validate"];

/// Reads the case's `input` as its `command` does, at once and in reads of up to `piece` bytes.
pub fn read_every_way(case: &Case) -> Outcome {
    let mode: Mode = match case.word("command") {
        "check" => |reader| reader.with_blockhouses(),
        "validate" => |reader| reader.strict(),
        _ => |reader| reader,
    };
    let piece = case.number("piece").unwrap_or(1);
    every_way::read_every_way(case.text("input"), case.format(), mode, &[piece])
}
