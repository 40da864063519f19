//! Properties of the reader on any bytes at all.

use std::io::{self, Read};

use firenet_board::{Board, Position, TinyBoard};
use firenet_parser::{Chunk, Diagnostic, Format, Path, ReadError, Reader, Writer};

use crate::{Case, reproduction};

/// The commands that read differently.
const MODES: [&str; 4] = ["solve", "solve", "check", "validate"];

/// Reading never panics, takes bounded memory, and points only inside the input. Its result is the
/// same on every path and however the bytes arrive. A file that validates is exactly what the
/// writer makes of its boards.
///
/// The last three bytes choose the format, by its index, the command and the sizes of the reads.
pub fn parse_bytes(data: &[u8]) {
    let Some((input, &[format, mode, cut])) = data.split_last_chunk() else { return };
    let format = Format::ALL.get(usize::from(format) % 16).unwrap_or(Format::FIRENET);
    let mode = MODES[usize::from(mode) % MODES.len()];
    let _case = Case::new(reproduction(input, &format!("{mode} --format {}", format.name)));
    let mut outcome = Outcome::default();
    let memory = allocation_counter::measure(|| outcome = read_every_way(input, format, mode, cut));
    // The test holds every board and note, which a line of one byte can make.
    assert!(
        memory.bytes_max < (1 << 19) + 4096 * input.len() as u64,
        "it held {} bytes",
        memory.bytes_max
    );
    outcome
        .notes
        .iter()
        .chain(&outcome.fault)
        .for_each(|diagnostic| check_place(input, diagnostic));
    if mode == "validate" && outcome.notes.is_empty() && outcome.fault.is_none() {
        // A blank line may follow a grid's last board.
        assert_eq!(
            written(format, &outcome.boards).trim_ascii_end(),
            input.trim_ascii_end(),
            "this should not validate"
        );
    }
}

/// The text around the place must be in the input, on that line and at that column.
fn check_place(input: &[u8], diagnostic: &Diagnostic) {
    let (line, column) = (diagnostic.line as usize, diagnostic.column);
    assert!(
        line >= 1 && column >= 1 && line + column <= input.len() + 2,
        "{diagnostic:?} is outside the input"
    );
    if input.iter().all(|byte| matches!(byte, b'\n' | b' '..=b'~')) {
        let text = String::from_utf8_lossy(input);
        let (before, after) = text
            .split('\n')
            .nth(line - 1)
            .and_then(|line| line.split_at_checked(column - 1))
            .expect("the place exists");
        let excerpt = &diagnostic.excerpt;
        assert!(before.ends_with(excerpt.before.trim_start_matches("...")), "{diagnostic:?}");
        assert!(after.starts_with(excerpt.after.trim_end_matches("...")), "{diagnostic:?}");
    }
}

pub fn written(format: &'static Format, boards: &[Board]) -> Vec<u8> {
    let mut writer = Writer::new(Vec::new(), format, boards.len()).unwrap();
    boards.iter().for_each(|board| writer.board(board, &[]).unwrap());
    writer.finish().unwrap()
}

#[derive(Debug, Default, PartialEq)]
pub struct Outcome {
    pub boards: Vec<Board>,
    blockhouses: Vec<Position>,
    /// For every board, packed or not.
    tiny: Vec<Option<TinyBoard>>,
    pub notes: Vec<Diagnostic>,
    pub fault: Option<Diagnostic>,
}

/// Reads plainly and at once, and holds the other ways to that.
pub fn read_every_way(input: &[u8], format: &'static Format, mode: &str, cut: u8) -> Outcome {
    let read = |path, cut, packed| {
        let reader = Reader::new(Pieces { input, cut, reads: 0 }, format).on_path(path);
        let reader = match mode {
            "check" => reader.with_blockhouses(),
            "validate" => reader.strict(),
            _ => reader,
        };
        read_all(reader, packed)
    };
    let plain = read(Path::Plain, None, false);
    for (path, cut) in [(Path::Vector, None), (Path::Portable, Some(cut)), (Path::Plain, Some(cut))]
    {
        assert_eq!(read(path, cut, false), plain, "on the {path:?} path, with cuts {cut:?}");
    }
    for (path, cut) in [(Path::Vector, None), (Path::Vector, Some(cut)), (Path::Portable, None)] {
        let packed = read(path, cut, true);
        let [packed, plain] =
            [&packed, &plain].map(|outcome| (&outcome.tiny, &outcome.notes, &outcome.fault));
        assert_eq!(packed, plain, "packed on the {path:?} path, with cuts {cut:?}");
    }
    plain
}

fn read_all(mut reader: Reader<Pieces<'_>>, packed: bool) -> Outcome {
    let mut outcome = Outcome::default();
    let ending = loop {
        let chunks = match if packed { reader.read_some_packed() } else { reader.read_some() } {
            Ok(Some(chunks)) => chunks,
            ended => break ended.and_then(|_| reader.finish()),
        };
        for chunk in chunks {
            match chunk {
                Chunk::Tiny(boards) => outcome.tiny.extend(boards.into_iter().map(Some)),
                Chunk::Board(board, blockhouses) => {
                    outcome.tiny.push(TinyBoard::new(&board));
                    outcome.boards.push(board);
                    outcome.blockhouses.extend(blockhouses);
                }
            }
        }
    };
    outcome.fault = ending.err().map(|error| match error {
        ReadError::Malformed(fault) => *fault,
        other => panic!("{other}"),
    });
    Outcome { notes: reader.take_notes(), ..outcome }
}

/// Gives the input at once, or in pieces of varying sizes up to `cut + 1`.
struct Pieces<'a> {
    input: &'a [u8],
    cut: Option<u8>,
    reads: u64,
}

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.reads += 1;
        let size = self.cut.map_or(u64::MAX, |cut| 1 + u64::from(cut) / (1 + self.reads % 3));
        (&mut self.input).take(size).read(buffer)
    }
}
