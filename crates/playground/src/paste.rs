//! Reading pasted input.

use std::cmp::Reverse;

use firenet_board::Board;
use firenet_parser::{Diagnostic, Format, ReadError, Reader, formats_that_read};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::{MAX_SIDE, counted, fits};

/// Enough for all the boards that the statement allows.
const MAX_MIB: usize = 2;

#[derive(Serialize, Tsify)]
pub struct Pasted {
    /// There is at least one.
    boards: Vec<Page>,
    /// The format that read them.
    format: String,
    /// How it was read, and any warnings.
    report: String,
}

#[derive(Serialize, Tsify)]
struct Page {
    title: String,
    board: String,
}

struct Reading {
    boards: Vec<Board>,
    warnings: Vec<Diagnostic>,
}

/// Reads `text` in the named format, or with no name in whichever format reads it.
#[wasm_bindgen]
pub fn paste(text: &str, format: &str) -> Result<Ts<Pasted>, JsError> {
    if text.len() > MAX_MIB << 20 {
        return Err(JsError::new(&format!("This page reads at most {MAX_MIB} MiB of input.")));
    }
    let format = match Format::named(format) {
        Some(format) => format,
        None => find_format(text)?,
    };
    let name = format.name;
    let reading = read(text, format).map_err(|error| match error {
        ReadError::Malformed(fault) => {
            JsError::new(&format!("This does not read in the {name} format.\n{}", quote(&fault)))
        }
        other => other.into(),
    })?;
    let total = reading.boards.len();
    let mut report = format!("Read {} in the {name} format.", counted(total, "board"));
    let mut boards = Vec::new();
    for (number, board) in (1..).zip(&reading.boards).filter(|(_, board)| fits(board)) {
        let title = format!("Board {number} of {total}");
        boards.push(Page { title, board: board.to_string() });
    }
    if total == 0 {
        return Err(JsError::new("It has no board."));
    }
    if boards.is_empty() {
        return Err(JsError::new(&format!("Every board in it has a side over {MAX_SIDE}.")));
    }
    if boards.len() < total {
        let too_large = counted(total - boards.len(), "board");
        report += &format!(" Left out {too_large} with a side over {MAX_SIDE}.");
    }
    for warning in &reading.warnings {
        report += &format!("\nWarning at {}", quote(warning));
    }
    Ok(Pasted { boards, format: name.to_owned(), report }.into_ts()?)
}

/// Judges give different meanings to one character, so a format is chosen only if all that read
/// the text see the same boards.
fn find_format(text: &str) -> Result<&'static Format, JsError> {
    let is_whole = true;
    let with_blockhouses = false;
    let formats = formats_that_read(text.as_bytes(), is_whole, with_blockhouses);
    let Some(&first) = formats.first() else {
        // Text after the last board keeps a format off that list, but is only a warning.
        return read(text, Format::FIRENET)
            .map(|_| Format::FIRENET)
            .map_err(|_| furthest_fault(text));
    };
    let boards_in = |format| read(text, format).ok().map(|reading| reading.boards);
    let boards = boards_in(first);
    if formats[1..].iter().all(|&other| boards_in(other) == boards) {
        return Ok(first);
    }
    let names: Vec<_> = formats.iter().map(|format| format.name).collect();
    let names = names.join(", ");
    Err(JsError::new(&format!("These formats read it differently: {names}. Choose one.")))
}

fn furthest_fault(text: &str) -> JsError {
    let faults = Format::ALL.iter().filter_map(|format| match read(text, format) {
        Err(ReadError::Malformed(fault)) => Some((format.name, fault)),
        _ => None,
    });
    let furthest = faults.min_by_key(|(_, fault)| Reverse((fault.line, fault.column)));
    let (name, fault) = furthest.expect("the main format found a fault");
    JsError::new(&format!(
        "No format reads all of this. If it is not {name}, choose its format. As {name}:\n{}",
        quote(&fault)
    ))
}

fn read(text: &str, format: &'static Format) -> Result<Reading, ReadError> {
    let mut reader = Reader::new(text.as_bytes(), format);
    let boards = reader.by_ref().collect::<Result<_, _>>()?;
    reader.finish()?;
    Ok(Reading { boards, warnings: reader.take_notes() })
}

/// The parser's message, and its line with a caret at the place.
fn quote(diagnostic: &Diagnostic) -> String {
    let Diagnostic { excerpt, label, help, .. } = diagnostic;
    let line = format!("{}{}", excerpt.before, excerpt.after).replace('\t', " ");
    let indent = " ".repeat(excerpt.before.chars().count());
    let help = help.as_ref().map(|help| format!("\nhelp: {help}")).unwrap_or_default();
    format!("{diagnostic}\n  {line}\n  {indent}^ {label}{help}")
}
