//! A teacher's gradebook as CSV, and a copy of it with scores filled in.
//!
//! Cells stay bytes, so a file that a spreadsheet saved in an old encoding comes back in it.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use csv::{ReaderBuilder, Terminator, WriterBuilder};
use firenet_text::decode::decoded;

use crate::error::GradebookError;
use crate::gradebook_layout::{Layout, Row, number, text_of};

const MOST_MIB: u64 = 16;

const SEPARATORS: [u8; 3] = [b',', b';', b'\t'];

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// A comment begins with this, and replaces an earlier one. What the teacher wrote before it stays.
const SIGNATURE: &str = "Firenet: ";

pub struct Gradebook {
    rows: Vec<Row>,
    layout: Layout,
    separator: u8,
    line_end: Terminator,
    has_byte_order_mark: bool,
    is_utf8: bool,
}

/// A student whom a gradebook lists.
pub struct Listed {
    pub id: String,
    pub name: String,
    /// What the column to be filled holds already.
    pub entry: String,
}

impl Listed {
    /// An entry such as Canvas's `EX`, for an excused student, is never replaced.
    pub fn takes_a_score(&self) -> bool {
        self.entry.is_empty() || self.score().is_some()
    }

    pub fn score(&self) -> Option<f64> {
        number(&self.entry)
    }
}

/// What is to be filled in for one student.
pub struct Mark<'a> {
    pub id: &'a str,
    /// With a decimal point.
    pub score: &'a str,
    pub comment: String,
}

impl Gradebook {
    pub fn read(path: &Path, column: Option<&str>) -> Result<Self, GradebookError> {
        let mut saved = Vec::new();
        let read = |file: File| file.take(MOST_MIB << 20).read_to_end(&mut saved);
        if File::open(path).and_then(read).map_err(GradebookError::Read)? as u64 == MOST_MIB << 20 {
            return Err(GradebookError::TooLarge { most_mib: MOST_MIB });
        }
        Self::parse(&saved, column)
    }

    /// Reads Canvas's export or Moodle's worksheet. `column` is the heading of the one to fill, if the
    /// teacher named it.
    pub fn parse(saved: &[u8], column: Option<&str>) -> Result<Self, GradebookError> {
        let bytes = decoded(saved);
        for separator in SEPARATORS {
            let rows = rows(&bytes, separator);
            let Some(layout) = Layout::of(&rows, column, separator)? else { continue };
            let has_crlf = bytes.windows(2).any(|pair| pair == b"\r\n");
            return Ok(Self {
                rows,
                layout,
                separator,
                line_end: if has_crlf { Terminator::CRLF } else { Terminator::Any(b'\n') },
                has_byte_order_mark: bytes != saved,
                is_utf8: str::from_utf8(&bytes).is_ok(),
            });
        }
        Err(if bytes.contains(&0) { GradebookError::NotText } else { GradebookError::Unknown })
    }

    /// What the assignment is worth, if it says so clearly.
    pub fn points(&self) -> Option<f64> {
        self.layout.points
    }

    /// The heading of the column to be filled, if it was chosen only for its place.
    pub fn column_chosen_by_place(&self) -> Option<&str> {
        self.layout.chosen_by_place.as_deref()
    }

    pub fn students(&self) -> Vec<Listed> {
        self.rows.iter().filter_map(|row| self.student_in(row)).collect()
    }

    fn student_in(&self, row: &Row) -> Option<Listed> {
        Some(Listed {
            id: self.layout.id_in(row)?,
            name: text_of(row, self.layout.name),
            entry: text_of(row, self.layout.score),
        })
    }

    /// The file, with no other cell changed.
    pub fn filled(&self, marks: &[Mark<'_>]) -> io::Result<Vec<u8>> {
        let start = if self.has_byte_order_mark { BYTE_ORDER_MARK } else { "" };
        let mut csv = WriterBuilder::new()
            .delimiter(self.separator)
            .terminator(self.line_end)
            .flexible(true)
            .from_writer(Vec::from(start));
        for row in &self.rows {
            let mut row = row.clone();
            if let Some(student) = self.student_in(&row).filter(Listed::takes_a_score)
                && let Some(mark) = marks.iter().find(|mark| mark.id == student.id)
            {
                self.fill(&mut row, mark);
            }
            csv.write_record(row)?;
        }
        csv.into_inner().map_err(|error| error.into_error())
    }

    fn fill(&self, row: &mut Row, mark: &Mark<'_>) {
        let Layout { score, comments, decimal_mark, .. } = self.layout;
        // A spreadsheet may leave out the empty cells at the end of a row.
        row.resize(row.len().max(score.max(comments.unwrap_or(0)) + 1), Vec::new());
        row[score] = mark.score.replace('.', decimal_mark).into();
        let Some(comments) = comments else { return };
        let mut comment = mark.comment.clone();
        if !self.is_utf8 {
            comment = comment.replace('×', "x").replace(|letter: char| !letter.is_ascii(), "?");
        }
        let cell = &mut row[comments];
        let ours = cell.windows(SIGNATURE.len()).position(|bytes| bytes == SIGNATURE.as_bytes());
        match ours {
            Some(start) => cell.truncate(start),
            None if cell.is_empty() => {}
            None => cell.push(b' '),
        }
        cell.extend(format!("{SIGNATURE}{comment}").bytes());
    }
}

fn rows(bytes: &[u8], separator: u8) -> Vec<Row> {
    let mut reader = ReaderBuilder::new();
    reader.delimiter(separator).has_headers(false).flexible(true);
    // With rows of any length and cells of any bytes, reading from memory cannot fail.
    let records = reader.from_reader(bytes).into_byte_records().flatten();
    records.map(|record| record.iter().map(Vec::from).collect()).collect()
}
