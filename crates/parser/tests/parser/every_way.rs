//! Reading one input on every path, packed and not, and in pieces. The fuzz targets share this file.

use std::io::{self, Read};

use firenet_board::{Board, Position, SmallBoard, TinyBoard};
use firenet_parser::{Chunk, Diagnostic, Format, Path, ReadError, Reader};

#[derive(Debug, Default, PartialEq)]
pub struct Outcome {
    pub boards: Vec<Board>,
    pub blockhouses: Vec<Position>,
    pub notes: Vec<Diagnostic>,
    pub fault: Option<Diagnostic>,
}

/// Sets a reader up as some command does.
pub type Mode = for<'a> fn(Reader<Pieces<'a>>) -> Reader<Pieces<'a>>;

/// A path, the most bytes in a piece, and whether boards are packed.
pub type Way = (Path, usize, bool);

/// Reads plainly and at once, and holds the other ways to that, with pieces of up to each of `sizes`.
pub fn read_every_way(
    bytes: &[u8],
    format: &'static Format,
    mode: Mode,
    sizes: &[usize],
) -> Outcome {
    let mut ways: Vec<_> = sizes.iter().map(|&size| (Path::Plain, size, false)).collect();
    for &size in sizes.iter().chain([&usize::MAX]) {
        for path in [Path::Vector, Path::Portable] {
            ways.extend([(path, size, false), (path, size, true)]);
        }
    }
    read_these_ways(bytes, format, mode, &ways)
}

/// Reads plainly and at once, and holds these ways to that.
pub fn read_these_ways(bytes: &[u8], format: &'static Format, mode: Mode, ways: &[Way]) -> Outcome {
    let reader =
        |path, size| mode(Reader::new(Pieces { bytes, size, calls: 0 }, format).on_path(path));
    let plain = read_all(reader(Path::Plain, usize::MAX), None);
    for &(path, size, packs) in ways {
        let outcome = read_all(reader(path, size), packs.then_some(&plain.boards));
        assert_eq!(outcome, plain, "{path:?}, pieces of {size}, packing: {packs}");
    }
    plain
}

/// With `unpacked` it reads packed, and a packed board stands for the one there that packs to it.
fn read_all(mut reader: Reader<Pieces<'_>>, unpacked: Option<&[Board]>) -> Outcome {
    let mut outcome = Outcome::default();
    let ending = loop {
        let chunks =
            if unpacked.is_some() { reader.read_some_packed() } else { reader.read_some() };
        let chunks = match chunks {
            Ok(Some(chunks)) => chunks,
            ended => break ended.and_then(|_| reader.finish()),
        };
        for chunk in chunks {
            let due = unpacked.unwrap_or_default().iter().skip(outcome.boards.len());
            match chunk {
                Chunk::Tiny(packed) => outcome.boards.extend(unpack(&packed, due, TinyBoard::new)),
                Chunk::Small(packed) => {
                    outcome.boards.extend(unpack(&packed, due, SmallBoard::new))
                }
                Chunk::Board(board, blockhouses) => {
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
    assert!(matches!(reader.read_some(), Ok(None)), "the end is final");
    Outcome { notes: reader.take_notes(), ..outcome }
}

fn unpack<'a, Packed: PartialEq + std::fmt::Debug>(
    packed: &[Packed],
    due: impl Iterator<Item = &'a Board>,
    pack: fn(&Board) -> Option<Packed>,
) -> Vec<Board> {
    let boards: Vec<_> = due.take(packed.len()).cloned().collect();
    assert_eq!(boards.iter().filter_map(pack).collect::<Vec<_>>(), packed);
    boards
}

/// Gives pieces of varying sizes up to `size`, with an interruption before each.
pub struct Pieces<'a> {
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
        (&mut self.bytes).take(self.size.div_ceil(1 + self.calls % 3) as u64).read(buffer)
    }
}
