//! What the playground's page asks of Firenet. No call remembers anything, and a board is passed as
//! the text that [`Board`] prints. An error's message is shown to the user.

mod backtracking;
mod boards;
mod graph;
mod link;
mod matching;
mod paste;
mod play;
mod scene;

use firenet_board::Board;
use wasm_bindgen::JsError;

/// The longest side that the page draws.
const MAX_SIDE: usize = 30;

fn parse(text: &str) -> Result<Board, JsError> {
    let board: Board = text.parse()?;
    if !fits(&board) {
        return Err(JsError::new(&format!("a side here is at most {MAX_SIDE}")));
    }
    Ok(board)
}

fn fits(board: &Board) -> bool {
    board.rows().max(board.cols()) <= MAX_SIDE
}

/// A number with a noun, such as "1 run" or "2 runs".
fn counted(count: usize, noun: &str) -> String {
    let ending = if count == 1 { "" } else { "s" };
    format!("{count} {noun}{ending}")
}
