//! The reader and the writer. `read` and `read_in` read on each path, and in pieces of several sizes.

mod fast_paths;
mod faults;
mod formats;
mod iterating;
mod notes;
mod strict;
mod tolerance;

use std::io;

use firenet_board::Board;
use firenet_parser::every_way::{Mode, Outcome, read_every_way};
use firenet_parser::{Diagnostic, Format, Writer};

/// An input of this many bytes is too slow to read in tiny pieces.
const LONG_INPUT: usize = 2000;

fn format(name: &str) -> &'static Format {
    Format::named(name).unwrap()
}

fn boards(texts: &[&str]) -> Vec<Board> {
    texts.iter().map(|text| text.parse().unwrap()).collect()
}

fn written(name: &str, boards: &[Board]) -> io::Result<String> {
    let mut writer = Writer::new(Vec::new(), format(name), boards.len())?;
    for board in boards {
        writer.board(board, &[])?;
    }
    Ok(String::from_utf8(writer.finish()?).unwrap())
}

fn read(name: &str, input: impl AsRef<[u8]>) -> Outcome {
    read_in(Mode::Tolerant, name, input)
}

fn read_in(mode: Mode, name: &str, input: impl AsRef<[u8]>) -> Outcome {
    let bytes = input.as_ref();
    let piece_sizes: &[usize] = if bytes.len() < LONG_INPUT { &[1, 3, 50] } else { &[997] };
    read_every_way(bytes, format(name), mode, piece_sizes)
}

/// A source that fails where a terminal would wait for more to be typed.
struct WouldWait;

impl io::Read for WouldWait {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::other("it would wait here"))
    }
}

/// A diagnostic on one line, as `code board line:column message; label; help`.
fn summary(diagnostic: &Diagnostic) -> String {
    let Diagnostic { code, board, line, column, message, label, help, .. } = diagnostic;
    format!("{code} {board} {line}:{column} {message}; {label}; {}", help.as_deref().unwrap_or("-"))
}
