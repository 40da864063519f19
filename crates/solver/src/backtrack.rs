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

/// What the search has just done. For the playground; not a stable API.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step<'a> {
    Placed { at: Position, is_best_so_far: bool },
    GaveUp { cells_left: &'a [Position] },
    TookBack { at: Position },
}

/// A largest placement, in reading order.
pub fn solve(board: &Board) -> Result<Vec<Position>, TooLarge> {
    watch(board, |_| ())
}

/// Solves, and tells `watcher` of each step. For the playground; not a stable API.
#[doc(hidden)]
pub fn watch(board: &Board, mut watcher: impl FnMut(Step)) -> Result<Vec<Position>, TooLarge> {
    let open_cells = board.count(Cell::Open);
    if open_cells > MAX_OPEN_CELLS {
        return Err(TooLarge { open_cells });
    }
    let mut open = Vec::new();
    for row in 0..board.rows() {
        let open_cols = (0..board.cols()).filter(|&col| board.cell(row, col) == Cell::Open);
        open.extend(open_cols.map(|col| Position::new(row, col)));
    }
    let mut best = Vec::new();
    extend(board, &open, &mut Vec::new(), &mut best, &mut watcher);
    Ok(best)
}

/// Tries every way to add to `placed`. `safe` has the later open cells that are not under its fire.
fn extend(
    board: &Board,
    safe: &[Position],
    placed: &mut Vec<Position>,
    best: &mut Vec<Position>,
    watcher: &mut impl FnMut(Step),
) {
    for (index, &at) in safe.iter().enumerate() {
        // Even a blockhouse on every cell that is left would not beat the best.
        let cells_left = &safe[index..];
        if placed.len() + cells_left.len() <= best.len() {
            watcher(Step::GaveUp { cells_left });
            return;
        }
        placed.push(at);
        let is_best_so_far = placed.len() > best.len();
        if is_best_so_far {
            best.clone_from(placed);
        }
        watcher(Step::Placed { at, is_best_so_far });
        let later = safe[index + 1..].iter().copied();
        let still_safe: Vec<_> = later.filter(|&other| !hits(board, at, other)).collect();
        extend(board, &still_safe, placed, best, watcher);
        placed.pop();
        watcher(Step::TookBack { at });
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
