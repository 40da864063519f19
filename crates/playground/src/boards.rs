//! Making a board, its answers, and writing it as input.

use firenet_board::generate::{Density, Generator, Shape};
use firenet_parser::{Format, Writer};
use firenet_solver::Solver;
use firenet_solver::ways::{self, MAX_SHORTER_SIDE, TooLarge};
use wasm_bindgen::prelude::*;

use crate::parse;

/// The input of the statement's sample.
#[wasm_bindgen]
pub fn sample() -> String {
    include_str!("../../../fixtures/sample.in").to_owned()
}

#[wasm_bindgen(js_name = shapeNames)]
pub fn shape_names() -> Vec<String> {
    Shape::ALL.iter().map(|shape| shape.name().to_owned()).collect()
}

#[wasm_bindgen(js_name = formatNames)]
pub fn format_names() -> Vec<String> {
    Format::ALL.iter().map(|format| format.name.to_owned()).collect()
}

#[wasm_bindgen]
pub fn generate(shape: &str, rows: usize, cols: usize, seed: u32) -> Result<String, JsError> {
    let shape = Shape::ALL.iter().find(|known| known.name() == shape);
    let shape = *shape.ok_or_else(|| JsError::new("there is no such shape"))?;
    Ok(Generator::new(seed.into()).board(shape, rows, cols, Density::default())?.to_string())
}

/// The size of a largest placement.
#[wasm_bindgen]
pub fn answer(board: &str) -> Result<usize, JsError> {
    Ok(Solver::new().count(&parse(board)?))
}

/// The number of largest placements. This may take minutes, so the page asks from a worker.
#[wasm_bindgen(js_name = countWays)]
pub fn count_ways(board: &str) -> Result<String, JsError> {
    match ways::count(&parse(board)?) {
        Ok(count) => Ok(count.to_string()),
        Err(TooLarge::ShorterSide(_)) => {
            Err(JsError::new(&format!("both sides are over {MAX_SHORTER_SIDE}")))
        }
        Err(_) => Err(JsError::new("it would take too much time or memory")),
    }
}

/// A file that holds only this board, or nothing if the format cannot spell it.
#[wasm_bindgen(js_name = asInput)]
pub fn as_input(board: &str, format: &str) -> Option<String> {
    let mut writer = Writer::new(Vec::new(), Format::named(format)?, 1).ok()?;
    writer.board(&parse(board).ok()?, &[]).ok()?;
    String::from_utf8(writer.finish().ok()?).ok()
}

/// The format to write a board in when none is chosen. These two paste back with no format named,
/// whereas some judges give opposite meanings to one character.
#[wasm_bindgen(js_name = usualFormat)]
pub fn usual_format(board: &str) -> String {
    let fits_main = as_input(board, Format::FIRENET.name).is_some();
    let format = if fits_main { Format::FIRENET } else { Format::GRID };
    format.name.to_owned()
}
