//! The reader's memory, on long inputs.

use std::io::{self, Read};

use firenet_parser::{Format, Reader};
use serde::{Deserialize, Serialize};

use crate::draw::boards;
use crate::reading::written;
use crate::{Case, Choices, Command, Input, json};

/// Allowed whatever the input, for the reader's buffer and the room that it reserves for a board.
const FIXED_BYTES: u64 = 1 << 18;

/// Allowed for each byte of the largest board. A row of one cell takes two words, in a list that
/// doubles as it grows.
const BYTES_PER_BOARD_BYTE: u64 = 96;

/// Allowed for each note that waits to be taken.
const BYTES_PER_NOTE: u64 = 1024;

/// The most notes that may wait.
const MOST_NOTES: u64 = 20_000;

/// The source gives this little at a time, so that one read brings few boards.
const PIECE_SIZE: u64 = 64;

/// However long an input is, the reader holds no more than its largest board needs.
///
/// A fuzzer's inputs are too short to show growth, so the input is `before`, then `repeated` so many
/// `times`, and then `after`.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ParseMemory {
    #[serde(with = "json::format")]
    format: &'static Format,
    command: Command,
    #[serde(with = "json::bytes")]
    before: Vec<u8>,
    #[serde(with = "json::bytes")]
    repeated: Vec<u8>,
    times: usize,
    #[serde(with = "json::bytes")]
    after: Vec<u8>,
}

impl Case for ParseMemory {
    /// Cuts a right file between two lines, and repeats the next few lines and a few other bytes.
    fn draw(choices: &mut Choices<'_>) -> Self {
        let format = boards::format(choices);
        let command = Command::draw(choices);
        let lines_after_cut = choices.below(256);
        let repeated_lines = choices.below(8);
        let most_boards = 2;
        let most_cells = 16;
        let text = written(format, &boards::file(choices, format, most_boards, most_cells));
        let lines: Vec<_> = text.split_inclusive(|&byte| byte == b'\n').collect();
        let (before, after) = lines.split_at(lines.len() - lines_after_cut % (lines.len() + 1));

        let mut repeated = after[..repeated_lines.min(after.len())].concat();
        repeated.extend(choices.rest().iter().take(8).map(|&choice| likely_byte(choice)));
        let times = choices.size_limit(2 << 10, 256 << 10) / repeated.len().max(1);
        Self { format, command, before: before.concat(), repeated, times, after: after.concat() }
    }

    fn check(&self) {
        let input = self.input().expect("it is about boards");
        let mut peaks = Peaks::default();
        let allocations = allocation_counter::measure(|| peaks = read_to_end(&input));
        let Peaks { notes, board_bytes } = peaks;
        assert!(notes <= MOST_NOTES, "it held {notes} notes");
        let held = allocations.bytes_max;
        let allowed = FIXED_BYTES + BYTES_PER_BOARD_BYTE * board_bytes + BYTES_PER_NOTE * notes;
        assert!(held <= allowed, "it held {held} bytes, of {allowed} allowed");
    }

    fn input(&self) -> Option<Input> {
        let middle = self.repeated.repeat(self.times);
        let bytes = [self.before.as_slice(), &middle, &self.after].concat();
        Some(Input { format: self.format, command: self.command, bytes })
    }
}

/// An ASCII choice stands for itself, and any other for a byte that people's files often hold.
fn likely_byte(choice: u8) -> u8 {
    const COMMON: &[u8] = b"\n\n\n\r \t./";
    if choice.is_ascii() { choice } else { COMMON[usize::from(choice) % COMMON.len()] }
}

/// The most that the reader had reason to hold at one time.
#[derive(Default)]
struct Peaks {
    notes: u64,
    board_bytes: u64,
}

impl Peaks {
    /// Takes the reader's notes, and counts them and the board that it is reading.
    fn record(&mut self, reader: &mut Reader<Source<'_>>) {
        let notes = reader.take_notes();
        self.notes = self.notes.max(notes.len() as u64);
        self.board_bytes = self.board_bytes.max(reader.source_mut().board_bytes);
    }
}

fn read_to_end(input: &Input) -> Peaks {
    let source = Source { bytes: &input.bytes, board_bytes: 0 };
    let mut reader = input.command.mode().reader(source, input.format);
    let mut peaks = Peaks::default();
    while let Ok(Some(boards)) = reader.read_some() {
        peaks.record(&mut reader);
        if !boards.is_empty() {
            reader.source_mut().board_bytes = 0;
        }
    }
    // The input may well be malformed. Only the memory matters here.
    let _ = reader.finish();
    peaks.record(&mut reader);
    peaks
}

struct Source<'a> {
    bytes: &'a [u8],
    /// The bytes given since the last board, not counting line ends.
    board_bytes: u64,
}

impl Read for Source<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.bytes.by_ref().take(PIECE_SIZE).read(buffer)?;
        let text = buffer[..count].iter().filter(|byte| !matches!(byte, b'\n' | b'\r'));
        self.board_bytes += text.count() as u64;
        Ok(count)
    }
}
