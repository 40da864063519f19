//! What the pictures of boards have in common.

use firenet_board::Board;

/// The longest side that is drawn. Every statement's boards are within it.
pub const MAX_SIDE: usize = 500;

pub fn is_drawable(board: &Board) -> bool {
    board.rows().max(board.cols()) <= MAX_SIDE
}

/// Why no more blockhouses fit than there are runs in the cover.
pub fn proof_sentence(runs: usize) -> String {
    const REASON: &str = "and a run holds at most one blockhouse.";
    match runs {
        0 => "No blockhouse fits: there is no open cell.".to_owned(),
        1 => format!("No more than 1 fits: every open cell is in this 1 run, {REASON}"),
        _ => format!(
            "No more than {runs} fit: every open cell is in one of these {runs} runs, {REASON}"
        ),
    }
}
