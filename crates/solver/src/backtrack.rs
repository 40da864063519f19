//! The classic search, and the oracle for the other engines, with which it shares nothing.
//!
//! Try a blockhouse on each later open cell that is not under fire, recurse, undo, and keep the
//! largest placement seen. It is right because it visits every legal placement once, and for the
//! same reason costs up to 2 to the power of the open cells.

use firenet_board::{Board, Cell, Position};

/// The most open cells that the search takes on: those of a 6 × 6 board.
pub const MAX_OPEN_CELLS: usize = 36;

/// The board has more than [`MAX_OPEN_CELLS`] open cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("backtracking takes at most {MAX_OPEN_CELLS} open cells, and this board has {open_cells}")]
pub struct TooLarge {
    open_cells: usize,
}

/// A largest placement, in reading order.
pub fn solve(board: &Board) -> Result<Vec<Position>, TooLarge> {
    let open_cells = board.count(Cell::Open);
    if open_cells > MAX_OPEN_CELLS {
        return Err(TooLarge { open_cells });
    }
    let cells = (0..board.rows()).flat_map(|row| (0..board.cols()).map(move |col| (row, col)));
    let open = cells.filter(|&(row, col)| board.cell(row, col) == Cell::Open);
    let open: Vec<_> = open.map(|(row, col)| Position::new(row, col)).collect();
    let mut best = Vec::new();
    extend(board, &open, &mut Vec::new(), &mut best);
    Ok(best)
}

fn extend(board: &Board, safe: &[Position], placed: &mut Vec<Position>, best: &mut Vec<Position>) {
    if placed.len() > best.len() {
        best.clone_from(placed);
    }
    for (index, &at) in safe.iter().enumerate() {
        // Even a blockhouse on every cell that is left would not beat the best.
        if placed.len() + safe.len() - index <= best.len() {
            return;
        }
        let later = safe[index + 1..].iter().copied();
        let still_safe: Vec<_> = later.filter(|&other| !hits(board, at, other)).collect();
        placed.push(at);
        extend(board, &still_safe, placed, best);
        placed.pop();
    }
}

/// Whether a shot from `from` reaches `to`, which is later in reading order.
fn hits(board: &Board, from: Position, to: Position) -> bool {
    let passes = |row, col| board.cell(row, col) != Cell::Wall;
    if from.row() == to.row() {
        (from.col()..to.col()).all(|col| passes(from.row(), col))
    } else {
        from.col() == to.col() && (from.row()..to.row()).all(|row| passes(row, from.col()))
    }
}
