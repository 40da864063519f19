//! However long an input is, the reader holds no more than its largest board needs.
//!
//! A fuzzer's inputs are too short to show growth, so a stretch of each is repeated.

use std::io::{self, Read};

use firenet_parser::Reader;

use crate::boards;
use crate::case::Case;
use crate::choices::Choices;
use crate::reading::COMMANDS;

/// Whatever the input: the reader's buffer, and the room that it reserves for a board.
const FIXED_BYTES: u64 = 1 << 18;

/// For each byte of the largest board. A row of one cell takes two words, in a list that doubles.
const BYTES_PER_BYTE: u64 = 96;

/// The reader keeps no more notes than this for its caller to take, and none is larger than that.
const MOST_NOTES: u64 = 20_000;
const BYTES_PER_NOTE: u64 = 1024;

pub fn draw(choices: &mut Choices<'_>) -> Case {
    let (mut case, format) = (Case::default(), boards::format(choices));
    case.set_text("format", format.name);
    case.set_text("command", choices.pick(&COMMANDS));
    let (place, own_lines) = (choices.below(256), choices.below(8));
    let text = boards::written(format, &boards::file(choices, format, 2, 16));
    let lines: Vec<_> = text.split_inclusive(|&byte| byte == b'\n').collect();
    let (before, after) = lines.split_at(lines.len() - place % (lines.len() + 1));
    let mut repeated = after[..own_lines.min(after.len())].concat();
    repeated.extend(choices.rest().iter().take(8).map(|&byte| common(byte)));
    case.set_number("times", choices.allowance(1 << 11, 1 << 18) / repeated.len().max(1));
    case.set_text("before", before.concat());
    case.set_text("repeated", repeated);
    case.set_text("after", after.concat());
    case
}

/// Half of all bytes stand for one that people's files often hold.
fn common(byte: u8) -> u8 {
    if byte < 128 { byte } else { b"\n\n\n\r \t./"[usize::from(byte % 8)] }
}

pub fn check(case: &Case) {
    let repeated = case.text("repeated").repeat(case.number("times").unwrap_or(1));
    let input = [case.text("before"), &repeated, case.text("after")].concat();
    let (mut largest_board, mut notes) = (0, 0);
    let held = allocation_counter::measure(|| {
        let source = Source { bytes: &input, since_a_board: 0 };
        let reader = Reader::new(source, case.format());
        let mut reader = match case.word("command") {
            "check" => reader.with_blockhouses(),
            "validate" => reader.strict(),
            _ => reader,
        };
        while let Ok(Some(boards)) = reader.read_some() {
            notes = notes.max(reader.take_notes().len() as u64);
            largest_board = largest_board.max(reader.source_mut().since_a_board);
            if !boards.is_empty() {
                reader.source_mut().since_a_board = 0;
            }
        }
        let _ = reader.finish();
        notes = notes.max(reader.take_notes().len() as u64);
        largest_board = largest_board.max(reader.source_mut().since_a_board);
    });
    assert!(notes <= MOST_NOTES, "it held {notes} notes");
    let held = held.bytes_max;
    let allowed = FIXED_BYTES + BYTES_PER_BYTE * largest_board + BYTES_PER_NOTE * notes;
    assert!(held <= allowed, "it held {held} bytes, of {allowed} allowed");
}

/// Gives little at a time, so that what one read brings is little too.
struct Source<'a> {
    bytes: &'a [u8],
    /// The bytes given since the last board, but for line ends.
    since_a_board: u64,
}

impl Read for Source<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = (&mut self.bytes).take(64).read(buffer)?;
        let text = buffer[..count].iter().filter(|byte| !matches!(byte, b'\n' | b'\r'));
        self.since_a_board += text.count() as u64;
        Ok(count)
    }
}
