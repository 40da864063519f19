//! A board as the part of a link after `#`.

use percent_encoding::percent_decode_str;
use wasm_bindgen::prelude::*;

use crate::{counted, parse};

/// Chat programs take a final dot or a star for punctuation, so a link has letters.
#[wasm_bindgen(js_name = asLink)]
pub fn as_link(board: &str) -> String {
    board.replace('.', "o").replace('*', "p").replace('\n', "-")
}

/// The board that a link spells.
#[wasm_bindgen(js_name = fromLink)]
pub fn from_link(link: &str) -> Result<String, JsError> {
    let letters = percent_decode_str(link).decode_utf8_lossy();
    let rows: Vec<_> = letters.split('-').filter(|row| !row.is_empty()).collect();
    for (number, row) in (1..).zip(&rows) {
        if let Some(unknown) = row.chars().find(|&letter| !"oXp.*".contains(letter)) {
            return Err(JsError::new(&format!(
                "row {number} has {unknown:?}, where a cell is o if open, X for a wall or p for a pit"
            )));
        }
        if row.len() != rows[0].len() {
            let cells = counted(row.len(), "cell");
            let width = rows[0].len();
            return Err(JsError::new(&format!("row {number} has {cells}, but row 1 has {width}")));
        }
    }
    if rows.is_empty() {
        return Err(JsError::new("it has no cell"));
    }
    let board = rows.join("\n").replace('o', ".").replace('p', "*");
    parse(&board)?;
    Ok(board)
}
