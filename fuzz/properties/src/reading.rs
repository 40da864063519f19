//! The reader's settings, as part of a case.

use firenet_parser::Path;

use crate::case::Case;
use crate::choices::Choices;
use crate::every_way::{Mode, Outcome, read_every_way, read_these_ways};

/// The commands that read differently.
pub const COMMANDS: [&str; 4] = ["solve", "solve", "check", "validate"];

/// Setting up a reader costs more than a short input does, so a drawn case names one way to read.
pub fn draw_way(choices: &mut Choices<'_>, case: &mut Case) {
    let paths = ["vector, packed", "portable, packed", "vector", "portable", "plain"];
    case.set_text("path", choices.pick(&paths));
    case.set_number("piece", Some(choices.within(1..=256)).filter(|&piece| piece < 160));
}

/// Reads the case's `input` as its `command` does. Reading it on its `path`, or else on each, and
/// in reads of up to `piece` bytes, must give what reading it plainly and at once does.
pub fn read(case: &Case) -> Outcome {
    let mode: Mode = match case.word("command") {
        "check" => |reader| reader.with_blockhouses(),
        "validate" => |reader| reader.strict(),
        _ => |reader| reader,
    };
    let (input, format, name) = (case.text("input"), case.format(), case.word("path"));
    let piece = case.number("piece").unwrap_or(usize::MAX);
    let path = match name.trim_end_matches(", packed") {
        "" => return read_every_way(input, format, mode, &[piece]),
        "vector" => Path::Vector,
        "portable" => Path::Portable,
        "plain" => Path::Plain,
        other => panic!("there is no path `{other}`"),
    };
    read_these_ways(input, format, mode, &[(path, piece, name.ends_with(", packed"))])
}
