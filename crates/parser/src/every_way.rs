//! Reads one input in several ways, and panics unless all give the same.
//!
//! This crate's tests and the fuzz targets both rest on it. It is not a stable API.

use std::fmt::Debug;
use std::io::{self, Read};

use firenet_board::{Board, Position, SmallBoard, TinyBoard};

use crate::{Chunk, Diagnostic, Format, Path, ReadError, Reader};

/// Everything that a reader gave.
#[derive(Debug, Default, PartialEq)]
pub struct Outcome {
    pub boards: Vec<Board>,
    pub blockhouses: Vec<Position>,
    pub notes: Vec<Diagnostic>,
    pub fault: Option<Diagnostic>,
}

impl Outcome {
    /// The notes, and then the fault.
    pub fn diagnostics(&self) -> impl Iterator<Item = &Diagnostic> {
        self.notes.iter().chain(&self.fault)
    }
}

/// The settings that change what an input means.
#[derive(Clone, Copy, Debug)]
pub enum Mode {
    Tolerant,
    WithBlockhouses,
    Strict,
}

impl Mode {
    pub fn reader<R: Read>(self, source: R, format: &'static Format) -> Reader<R> {
        let reader = Reader::new(source, format);
        match self {
            Self::Tolerant => reader,
            Self::WithBlockhouses => reader.with_blockhouses(),
            Self::Strict => reader.strict(),
        }
    }
}

/// The settings that must change no result.
#[derive(Clone, Copy, Debug)]
pub struct Way {
    pub path: Path,
    /// The most bytes that the source gives at a time.
    pub piece_size: usize,
    /// Whether to call [`Reader::read_some_packed`].
    pub packed: bool,
}

/// The piece size at which the source gives as much as it is asked for.
pub const UNCUT: usize = usize::MAX;

/// The way that the others must agree with.
const REFERENCE: Way = Way { path: Path::Plain, piece_size: UNCUT, packed: false };

/// Reads on every path, packed and not, both uncut and in pieces of each of these sizes.
pub fn read_every_way(
    bytes: &[u8],
    format: &'static Format,
    mode: Mode,
    piece_sizes: &[usize],
) -> Outcome {
    let mut ways = Vec::new();
    for &piece_size in piece_sizes {
        ways.push(Way { piece_size, ..REFERENCE });
    }
    for &piece_size in piece_sizes.iter().chain(&[UNCUT]) {
        for path in [Path::Vector, Path::Portable] {
            ways.push(Way { path, piece_size, packed: false });
            ways.push(Way { path, piece_size, packed: true });
        }
    }
    read_these_ways(bytes, format, mode, &ways)
}

/// Reads uncut on the plain path, and asserts that each of `ways` gives the same.
pub fn read_these_ways(bytes: &[u8], format: &'static Format, mode: Mode, ways: &[Way]) -> Outcome {
    let read = |way: Way, expected_boards: &[Board]| {
        let source = Pieces { bytes, size: way.piece_size, calls: 0 };
        read_all(mode.reader(source, format).on_path(way.path), way, expected_boards)
    };
    let expected = read(REFERENCE, &[]);
    for &way in ways {
        assert_eq!(read(way, &expected.boards), expected, "{way:?}");
    }
    expected
}

/// Packing loses a board's size, so a packed board cannot be unpacked. It is checked against the
/// board that is due in `expected_boards`, and that board goes into the outcome.
fn read_all(mut reader: Reader<Pieces<'_>>, way: Way, expected_boards: &[Board]) -> Outcome {
    let mut outcome = Outcome::default();
    let ending = loop {
        let chunks = if way.packed { reader.read_some_packed() } else { reader.read_some() };
        match chunks {
            Ok(Some(chunks)) => {
                for chunk in chunks {
                    record(chunk, expected_boards, &mut outcome);
                }
            }
            Ok(None) => break reader.finish(),
            Err(error) => break Err(error),
        }
    };
    outcome.fault = match ending {
        Ok(()) => None,
        Err(ReadError::Malformed(fault)) => Some(*fault),
        Err(ReadError::Io(error)) => panic!("{error}"),
    };
    assert!(matches!(reader.read_some(), Ok(None)), "the reader went on after its end");
    outcome.notes = reader.take_notes();
    outcome
}

fn record(chunk: Chunk, expected_boards: &[Board], outcome: &mut Outcome) {
    let due = expected_boards.get(outcome.boards.len()..).unwrap_or_default();
    match chunk {
        Chunk::Board(board, blockhouses) => {
            outcome.boards.push(board);
            outcome.blockhouses.extend(blockhouses);
        }
        Chunk::Tiny(packed) => outcome.boards.extend(originals(&packed, due, TinyBoard::new)),
        Chunk::Small(packed) => outcome.boards.extend(originals(&packed, due, SmallBoard::new)),
    }
}

/// The first boards of `due`, which must pack to `packed`.
fn originals<Packed: PartialEq + Debug>(
    packed: &[Packed],
    due: &[Board],
    pack: fn(&Board) -> Option<Packed>,
) -> Vec<Board> {
    let boards: Vec<_> = due.iter().take(packed.len()).cloned().collect();
    let expected: Vec<_> = boards.iter().filter_map(pack).collect();
    assert_eq!(packed, expected);
    boards
}

/// A source that gives `size` bytes, a half of that and a third of it by turns, and is interrupted
/// before each piece.
struct Pieces<'a> {
    bytes: &'a [u8],
    size: usize,
    calls: usize,
}

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.calls += 1;
        if self.calls % 2 == 1 {
            return Err(io::ErrorKind::Interrupted.into());
        }
        let size = self.size.div_ceil(1 + self.calls % 3);
        self.bytes.by_ref().take(size as u64).read(buffer)
    }
}
