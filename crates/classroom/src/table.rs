//! CSV as systems write it and as spreadsheets save it again.
//!
//! Cells stay bytes, so a file that a spreadsheet saved in an old encoding comes back in it.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use csv::{ByteRecord, ReaderBuilder, Terminator, WriterBuilder};
use firenet_text::decode::decoded;
use firenet_text::regex;

use crate::error::TableError;

const MOST_MIB: u64 = 16;

const SEPARATORS: [u8; 3] = [b',', b';', b'\t'];

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// How many rows of titles may stand above the headings.
const MOST_TITLE_ROWS: usize = 20;

/// The bytes of a file that is to be parsed as a table.
pub fn read(path: &Path) -> Result<Vec<u8>, TableError> {
    let mut saved = Vec::new();
    if File::open(path)?.take(MOST_MIB << 20).read_to_end(&mut saved)? as u64 == MOST_MIB << 20 {
        return Err(TableError::TooLarge { most_mib: MOST_MIB });
    }
    Ok(saved)
}

/// With a decimal point or a decimal comma.
pub(crate) fn number(text: &str) -> Option<f64> {
    text.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}

/// `1,000` and `1.000` are each a thousand in some countries, and one in others.
pub(crate) fn clear_number(text: &str) -> Option<f64> {
    number(text).filter(|_| !regex!(r"^[1-9]\d{0,2}[.,]\d{3}$").is_match(text))
}

/// Those of a whole number, which a spreadsheet may have given decimals.
pub(crate) fn digits(cell: &str) -> Option<String> {
    Some(regex!(r"^(\d+)([.,]00?)?$").captures(cell)?[1].to_owned())
}

/// One of Firenet's own headings, which a teacher may have typed as `Days Late`.
pub(crate) fn plain_heading(heading: &str) -> String {
    heading.to_lowercase().replace([' ', '-'], "_")
}

#[derive(Clone)]
pub(crate) struct Row {
    /// Where it starts, from 1.
    pub line: usize,
    pub cells: Vec<Vec<u8>>,
    /// How many cells it had fewer than the headings.
    pub missing: usize,
    has_stray_quote: bool,
}

impl Row {
    pub fn text(&self, column: usize) -> String {
        self.with_spaces(column).trim().to_owned()
    }

    /// Without the apostrophes that keep a spreadsheet from taking Firenet's text for a formula.
    pub fn own_text(&self, column: usize) -> String {
        self.own_text_with_spaces(column).trim().to_owned()
    }

    pub fn own_text_with_spaces(&self, column: usize) -> String {
        let apostrophe = regex!(r#"(^\s*|;)'([ "]*[-=+@＝＋－＠])"#);
        apostrophe.replace_all(&self.with_spaces(column), "$1$2").into()
    }

    fn with_spaces(&self, column: usize) -> Cow<'_, str> {
        String::from_utf8_lossy(self.cells.get(column).map_or(&[][..], Vec::as_slice))
    }

    pub fn texts(&self) -> impl Iterator<Item = String> {
        (0..self.cells.len()).map(|column| self.text(column))
    }

    /// The columns that have this text, in any letter case.
    pub fn columns_of(&self, text: &str) -> Vec<usize> {
        let has_it = |&column: &usize| is_spelling_of(&self.cells[column], text);
        (0..self.cells.len()).filter(has_it).collect()
    }

    pub fn column_of(&self, text: &str) -> Option<usize> {
        self.columns_of(text).first().copied()
    }

    /// Gives the cells that have one of these texts in another letter case the text itself.
    pub fn restore_case(&mut self, texts: &[&str]) {
        for cell in &mut self.cells {
            if let Some(text) = texts.iter().find(|text| is_spelling_of(cell, text)) {
                // In an old encoding, only the letters of ASCII can be written.
                let is_writable = text.is_ascii() || str::from_utf8(cell).is_ok();
                if is_writable && cell.trim_ascii() != text.trim().as_bytes() {
                    *cell = text.as_bytes().into();
                }
            }
        }
    }

    fn width(&self) -> usize {
        self.cells.iter().rposition(|cell| !cell.trim_ascii().is_empty()).map_or(0, |last| last + 1)
    }
}

/// In an old encoding, a byte beyond ASCII may be any letter that is.
fn is_spelling_of(cell: &[u8], text: &str) -> bool {
    let cell = String::from_utf8_lossy(cell).trim().to_lowercase();
    let text = text.trim().to_lowercase();
    let is_alike = |(own, letter): (char, char)| {
        own == letter || (own == char::REPLACEMENT_CHARACTER && !letter.is_ascii())
    };
    cell.chars().count() == text.chars().count() && cell.chars().zip(text.chars()).all(is_alike)
}

/// It has no titles, no empty rows and no margin, and its rows are equally long.
#[derive(Clone)]
pub(crate) struct Table {
    pub headings: Row,
    pub rows: Vec<Row>,
    pub is_utf8: bool,
    /// The line of the first title with more than one cell.
    wide_title: Option<usize>,
    separator: u8,
    line_end: Terminator,
    has_byte_order_mark: bool,
}

impl Table {
    /// `recognise` is given a row and those below it, and says what they are if that row has the headings.
    pub fn parse<Kind>(
        saved: &[u8],
        recognise: impl Fn(&Row, &[Row]) -> Option<Kind>,
    ) -> Result<Option<(Self, Kind)>, TableError> {
        let bytes = decoded(saved);
        for separator in SEPARATORS {
            let mut rows = rows(&bytes, separator);
            let mut places = 0..rows.len().min(MOST_TITLE_ROWS + 1);
            let found = places.find_map(|at| Some((at, recognise(&rows[at], &rows[at + 1..])?)));
            let Some((titles, kind)) = found else { continue };
            let is_wide = |row: &Row| row.texts().filter(|text| !text.is_empty()).count() > 1;
            let wide_title = rows.drain(..titles).find(is_wide).map(|row| row.line);
            make_rectangular(&mut rows)?;
            let has_crlf = bytes.windows(2).any(|pair| pair == b"\r\n");
            let table = Self {
                headings: rows.remove(0),
                rows,
                wide_title,
                is_utf8: str::from_utf8(&bytes).is_ok(),
                // Canvas imports no tabs.
                separator: if separator == b'\t' { b',' } else { separator },
                line_end: if has_crlf { Terminator::CRLF } else { Terminator::Any(b'\n') },
                has_byte_order_mark: bytes != saved,
            };
            return Ok(Some((table, kind)));
        }
        if bytes.contains(&0) { Err(TableError::NotText) } else { Ok(None) }
    }

    /// Sorting a whole sheet can put rows above the headings, where they would be taken for titles.
    pub fn check_no_row_is_above(&self) -> Result<(), TableError> {
        self.wide_title.map_or(Ok(()), |line| Err(TableError::AboveHeadings { line }))
    }

    pub fn written(&self) -> io::Result<Vec<u8>> {
        let start = if self.has_byte_order_mark { BYTE_ORDER_MARK } else { "" };
        let mut csv = WriterBuilder::new()
            .delimiter(self.separator)
            .terminator(self.line_end)
            .from_writer(Vec::from(start));
        for row in [&self.headings].into_iter().chain(&self.rows) {
            csv.write_record(&row.cells)?;
        }
        csv.into_inner().map_err(|error| error.into_error())
    }
}

/// Those that are not empty.
fn rows(bytes: &[u8], separator: u8) -> Vec<Row> {
    let mut builder = ReaderBuilder::new();
    let mut reader =
        builder.delimiter(separator).has_headers(false).flexible(true).from_reader(bytes);
    let mut rows = Vec::new();
    let mut record = ByteRecord::new();
    let (mut start, mut line) = (0, 1);
    // With rows of any length and cells of any bytes, reading from memory cannot fail.
    while let Ok(true) = reader.read_byte_record(&mut record) {
        // A record's bytes begin with the line ends before it.
        let before = bytes[start..].iter().take_while(|byte| b"\r\n".contains(byte)).count();
        let end = reader.position().byte() as usize;
        let row = Row {
            line: line + line_ends(bytes, start..start + before),
            cells: record.iter().map(Vec::from).collect(),
            missing: 0,
            has_stray_quote: has_stray_quote(&bytes[start + before..end], &record),
        };
        line += line_ends(bytes, start..end);
        start = end;
        rows.extend((row.width() > 0).then_some(row));
    }
    rows
}

/// LF, CRLF and CR alone all end a line.
fn line_ends(bytes: &[u8], within: std::ops::Range<usize>) -> usize {
    let ends_a_line =
        |&at: &usize| matches!(bytes[at..], [b'\n', ..] | [b'\r'] | [b'\r', ..=9 | 11.., ..]);
    within.filter(ends_a_line).count()
}

/// `csv` reads on past a quotation mark in the wrong place, and may join two students' rows. Then a cell
/// that begins with one is not what was saved, once it is quoted again.
fn has_stray_quote(mut saved: &[u8], record: &ByteRecord) -> bool {
    for cell in record {
        let spelling = if saved.starts_with(b"\"") { quoted(cell) } else { cell.into() };
        let Some(rest) = saved.strip_prefix(&spelling[..]) else { return true };
        saved = rest.get(1..).unwrap_or_default();
    }
    false
}

fn quoted(cell: &[u8]) -> Vec<u8> {
    let doubled = Vec::from_iter(cell.split(|&byte| byte == b'"')).join(&b"\"\""[..]);
    [b"\"", &doubled[..], b"\""].concat()
}

/// The first row has the headings. A spreadsheet may leave out the empty cells at the end of a row, and
/// may keep empty columns before the first.
fn make_rectangular(rows: &mut [Row]) -> Result<(), TableError> {
    let headings = rows[0].cells.len();
    let is_empty = |&column: &usize| rows.iter().all(|row| row.text(column).is_empty());
    let margin = (0..headings).take_while(is_empty).count();
    // Some programs end every row with a separator.
    let all_run_on = rows[1..].iter().all(|row| row.cells.len() > headings);
    for row in rows {
        let line = row.line;
        if row.has_stray_quote {
            return Err(TableError::Quote { line });
        }
        if row.width() > headings || (row.cells.len() > headings && !all_run_on) {
            return Err(TableError::Cells { line, cells: row.cells.len(), headings });
        }
        row.missing = headings.saturating_sub(row.cells.len());
        row.cells.resize(headings, Vec::new());
        row.cells.drain(..margin);
    }
    Ok(())
}
