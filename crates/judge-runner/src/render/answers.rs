//! What `firenet solve` prints. These loops run for each of millions of boards or blockhouses, so
//! they write bytes themselves rather than build values for `serde_json`.

use std::io::{self, Write};

use firenet_board::{Axis, Position, TinyBoard};
use firenet_parser::Format;
use firenet_solver::ways::BigUint;
use firenet_solver::{Solution, table};

/// A line for each board. Every answer is one digit.
pub fn tiny_counts(boards: &[TinyBoard], text: &mut Vec<u8>) {
    let start = text.len();
    text.resize(start + 2 * boards.len(), b'\n');
    for (line, &board) in text[start..].as_chunks_mut::<2>().0.iter_mut().zip(boards) {
        line[0] = b'0' + table::count(board);
    }
}

/// The format's answer, with the number of largest placements beside the count.
pub fn with_ways(
    format: &Format,
    board: u64,
    placement: &[Position],
    ways: &BigUint,
    text: &mut Vec<u8>,
) -> io::Result<()> {
    let (mut up_to_count, mut whole) = (Vec::new(), Vec::new());
    format.write_answer(&mut up_to_count, board, placement.len(), &[])?;
    format.write_answer(&mut whole, board, placement.len(), placement)?;
    let (before, after) = whole.split_at(up_to_count.trim_ascii_end().len());
    text.write_all(&[before, format!(" {ways}").as_bytes(), after].concat())
}

pub struct JsonLine<'a> {
    pub file: Option<&'a str>,
    pub number: u64,
    pub size: (usize, usize),
    pub solution: Solution,
    pub ways: Option<BigUint>,
}

impl JsonLine<'_> {
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let (Self { number, size: (rows, cols), .. }, max) = (self, self.solution.placement.len());
        write!(out, r#"{{"board":{number},"rows":{rows},"cols":{cols},"max":{max},"#)?;
        if let Some(ways) = &self.ways {
            write!(out, r#""ways":"{ways}","#)?;
        }
        out.write_all(br#""placement":["#)?;
        for (index, at) in self.solution.placement.iter().enumerate() {
            fields(out, &[(if index == 0 { "[" } else { ",[" }, at.row()), (",", at.col())])?;
            out.write_all(b"]")?;
        }
        out.write_all(br#"],"cover":["#)?;
        for (index, run) in self.solution.cover.iter().enumerate() {
            let start = match run.axis() {
                Axis::Row => r#",{"axis":"row","line":"#,
                Axis::Column => r#",{"axis":"column","line":"#,
            };
            fields(out, &[(&start[usize::from(index == 0)..], run.line())])?;
            fields(out, &[(r#","from":"#, run.first()), (r#","to":"#, run.last())])?;
            out.write_all(b"}")?;
        }
        match self.file {
            Some(file) => writeln!(out, r#"],"file":{}}}"#, super::text::json(&file.into())),
            None => writeln!(out, "]}}"),
        }
    }
}

/// Each text, and then an index counted from 1.
fn fields(out: &mut impl Write, fields: &[(&str, usize)]) -> io::Result<()> {
    fields.iter().try_for_each(|(text, index)| {
        out.write_all(text.as_bytes())?;
        out.write_all(itoa::Buffer::new().format(index + 1).as_bytes())
    })
}
