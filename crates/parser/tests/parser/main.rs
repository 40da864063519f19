//! The reader and the writer. Every read here is done on each path and in pieces of several sizes.

mod faults;
mod formats;
mod strict;
mod tolerance;

use std::io::{self, Read};

use firenet_board::{Board, Position, TinyBoard};
use firenet_parser::{Chunk, Diagnostic, Format, Path, ReadError, Reader};

/// Gives so many bytes at a time, with an interruption before each piece.
struct Pieces<'a> {
    bytes: &'a [u8],
    size: usize,
    is_interrupted: bool,
}

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.is_interrupted = !self.is_interrupted;
        if self.is_interrupted {
            return Err(io::ErrorKind::Interrupted.into());
        }
        (&mut self.bytes).take(self.size as u64).read(buffer)
    }
}

#[derive(Debug, Default, PartialEq)]
struct Outcome {
    boards: Vec<Board>,
    blockhouses: Vec<Position>,
    notes: Vec<Diagnostic>,
    fault: Option<Diagnostic>,
}

type Mode = for<'a> fn(Reader<Pieces<'a>>) -> Reader<Pieces<'a>>;

fn format(name: &str) -> &'static Format {
    Format::named(name).unwrap()
}

fn boards(texts: &[&str]) -> Vec<Board> {
    texts.iter().map(|text| text.parse().unwrap()).collect()
}

fn read(name: &str, input: impl AsRef<[u8]>) -> Outcome {
    read_in(|reader| reader, name, input)
}

fn read_in(mode: Mode, name: &str, input: impl AsRef<[u8]>) -> Outcome {
    let bytes = input.as_ref();
    let once = |path, size, packed| {
        let mut reader = mode(
            Reader::new(Pieces { bytes, size, is_interrupted: false }, format(name)).on_path(path),
        );
        let (mut outcome, mut tiny) = (Outcome::default(), Vec::new());
        let ending = loop {
            match if packed { reader.read_some_packed() } else { reader.read_some() } {
                Ok(Some(chunks)) => chunks.into_iter().for_each(|chunk| match chunk {
                    Chunk::Tiny(boards) => tiny.extend(boards.into_iter().map(Some)),
                    Chunk::Board(board, blockhouses) => {
                        tiny.push(TinyBoard::new(&board));
                        outcome.boards.push(board);
                        outcome.blockhouses.extend(blockhouses);
                    }
                }),
                ended => break ended.and_then(|_| reader.finish()),
            }
        };
        outcome.fault = ending.err().map(|error| match error {
            ReadError::Malformed(fault) => *fault,
            other => panic!("{other}"),
        });
        assert!(matches!(reader.read_some(), Ok(None)), "the end is final");
        outcome.notes = reader.take_notes();
        (outcome, tiny)
    };
    let (plain, plain_tiny) = once(Path::Plain, usize::MAX, false);
    let sizes = if bytes.len() < 2000 { &[1, 3, 50, usize::MAX][..] } else { &[997, usize::MAX] };
    for (path, &size) in [Path::Vector, Path::Portable]
        .into_iter()
        .flat_map(|path| sizes.iter().map(move |size| (path, size)))
    {
        assert_eq!(once(path, size, false).0, plain, "{path:?}, {size} bytes at a time");
        let (packed, tiny) = once(path, size, true);
        assert_eq!(
            (&tiny, &packed.notes, &packed.fault),
            (&plain_tiny, &plain.notes, &plain.fault),
            "{path:?}, {size}"
        );
    }
    plain
}

/// `code board line:column message; label; help`.
fn summary(diagnostic: &Diagnostic) -> String {
    let Diagnostic { code, board, line, column, message, label, help, .. } = diagnostic;
    format!("{code} {board} {line}:{column} {message}; {label}; {}", help.as_deref().unwrap_or("-"))
}
