//! The reader and the writer. Every read here is done on each path and in pieces of several sizes.

mod every_way;
mod faults;
mod formats;
mod iterating;
mod notes;
mod strict;
mod tolerance;

use every_way::{Mode, Outcome, read_every_way};
use firenet_board::Board;
use firenet_parser::{Diagnostic, Format};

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
    let sizes = if bytes.len() < 2000 { &[1, 3, 50][..] } else { &[997] };
    read_every_way(bytes, format(name), mode, sizes)
}

/// `code board line:column message; label; help`.
fn summary(diagnostic: &Diagnostic) -> String {
    let Diagnostic { code, board, line, column, message, label, help, .. } = diagnostic;
    format!("{code} {board} {line}:{column} {message}; {label}; {}", help.as_deref().unwrap_or("-"))
}
