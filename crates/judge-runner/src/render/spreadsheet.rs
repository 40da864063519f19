//! CSV that a teacher opens in a spreadsheet.

use std::io;

use serde::Serialize;

/// Has Excel read the names as UTF-8.
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// The fields of a row are the columns.
pub fn for_a_spreadsheet(rows: impl Iterator<Item = impl Serialize>) -> io::Result<Vec<u8>> {
    let mut csv = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::from(BYTE_ORDER_MARK));
    for row in rows {
        csv.serialize(row)?;
    }
    csv.into_inner().map_err(|error| error.into_error())
}

/// Puts an apostrophe before anything that a spreadsheet would take for a formula. Where a
/// spreadsheet parts cells by semicolons, one may also begin after each of those.
pub fn without_formula(cell: &str) -> String {
    const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
    let mut safe = String::new();
    for part in cell.split_inclusive(';') {
        if part.trim_start_matches([' ', '"']).starts_with(FORMULA_STARTS) {
            safe.push('\'');
        }
        safe += part;
    }
    safe
}
