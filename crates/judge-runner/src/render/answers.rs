//! What `firenet solve` prints. These loops run for each of millions of boards or blockhouses, so
//! they write bytes themselves rather than build values for `serde_json`.

use std::io::{self, Write};

use firenet_board::{Axis, Position, TinyBoard};
use firenet_parser::Format;
use firenet_problem::size::Size;
use firenet_solver::ways::BigUint;
use firenet_solver::{Solution, table};

/// A line for each board. Every answer is one digit.
pub fn tiny_counts(boards: &[TinyBoard], text: &mut Vec<u8>) {
    let start = text.len();
    text.resize(start + 2 * boards.len(), b'\n');
    let (lines, _) = text[start..].as_chunks_mut::<2>();
    for (line, &board) in lines.iter_mut().zip(boards) {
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
    // The answer is first written without its placement, to find where the ways are to go.
    let mut up_to_count = Vec::new();
    format.write_answer(&mut up_to_count, board, placement.len(), &[])?;
    let mut whole = Vec::new();
    format.write_answer(&mut whole, board, placement.len(), placement)?;
    let (before, after) = whole.split_at(up_to_count.trim_ascii_end().len());
    text.write_all(&[before, format!(" {ways}").as_bytes(), after].concat())
}

pub struct JsonLine<'a> {
    pub file: Option<&'a str>,
    pub number: u64,
    pub size: Size,
    pub solution: Solution,
    pub ways: Option<BigUint>,
}

impl JsonLine<'_> {
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let number = self.number;
        let Size { rows, cols } = self.size;
        let max = self.solution.placement.len();
        write!(out, r#"{{"board":{number},"rows":{rows},"cols":{cols},"max":{max},"#)?;
        if let Some(ways) = &self.ways {
            write!(out, r#""ways":"{ways}","#)?;
        }
        out.write_all(br#""placement":["#)?;
        for (index, at) in self.solution.placement.iter().enumerate() {
            write_from_1(out, if index == 0 { "[" } else { ",[" }, at.row())?;
            write_from_1(out, ",", at.col())?;
            out.write_all(b"]")?;
        }
        out.write_all(br#"],"cover":["#)?;
        for (index, run) in self.solution.cover.iter().enumerate() {
            if index > 0 {
                out.write_all(b",")?;
            }
            let start = match run.axis() {
                Axis::Row => r#"{"axis":"row","line":"#,
                Axis::Column => r#"{"axis":"column","line":"#,
            };
            write_from_1(out, start, run.line())?;
            write_from_1(out, r#","from":"#, run.first())?;
            write_from_1(out, r#","to":"#, run.last())?;
            out.write_all(b"}")?;
        }
        match self.file {
            Some(file) => writeln!(out, r#"],"file":{}}}"#, super::text::json(&file.into())),
            None => writeln!(out, "]}}"),
        }
    }
}

/// Writes some text, and then an index, counted from 1.
fn write_from_1(out: &mut impl Write, before: &str, index: usize) -> io::Result<()> {
    out.write_all(before.as_bytes())?;
    out.write_all(itoa::Buffer::new().format(index + 1).as_bytes())
}
