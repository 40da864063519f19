//! The checks that engines are held against. They walk the board cell by cell, as the statement
//! does, and share no code with any engine. The walk is skipped when a fast path in [`bits`] finds
//! nothing wrong.

mod bits;

use crate::{Axis, Board, Cell, Position, Run};

/// Why a placement is illegal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlacementError {
    /// A blockhouse is on a wall, in a pit or off the board.
    #[error("the blockhouse at {0} is not on an open cell")]
    NotOpen(Position),
    /// A cell is listed twice.
    #[error("two blockhouses stand at {0}")]
    Repeated(Position),
    /// Two blockhouses share a run. The first is the earlier in reading order.
    #[error("the blockhouses at {0} and at {1} hit each other")]
    Hit(Position, Position),
}

/// Why some runs are not a cover.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CoverError {
    /// The cells do not reach from one wall or edge exactly to the next.
    #[error("{0} is not a run")]
    NotARun(Run),
    /// A run is listed twice.
    #[error("{0} is listed twice")]
    Repeated(Run),
    /// An open cell is in none of the runs.
    #[error("the open cell at {0} is not covered")]
    Uncovered(Position),
}

/// Why a placement and a cover do not prove each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ProofError {
    /// The placement is illegal.
    #[error(transparent)]
    Placement(#[from] PlacementError),
    /// The runs are not a cover.
    #[error(transparent)]
    Cover(#[from] CoverError),
    /// Both are valid, but a larger placement or a smaller cover exists.
    #[error("the cover is longer than the placement")]
    Gap,
}

/// Checks that a placement is legal and that the cover proves it the largest.
pub fn check_proof(board: &Board, placement: &[Position], cover: &[Run]) -> Result<(), ProofError> {
    check_placement(board, placement)?;
    check_cover(board, cover)?;
    if placement.len() == cover.len() { Ok(()) } else { Err(ProofError::Gap) }
}

/// Checks that every blockhouse is on an open cell and that none can hit another.
///
/// Takes time linear in the cells and the blockhouses.
pub fn check_placement(board: &Board, placement: &[Position]) -> Result<(), PlacementError> {
    if bits::is_legal(board, placement) { Ok(()) } else { walk_placement(board, placement) }
}

fn walk_placement(board: &Board, placement: &[Position]) -> Result<(), PlacementError> {
    let mut occupied = CellSet::new(board);
    for &at in placement {
        if board.cell(at.row(), at.col()) != Cell::Open {
            return Err(PlacementError::NotOpen(at));
        }
        if occupied.contains(at) {
            return Err(PlacementError::Repeated(at));
        }
        occupied.insert(at);
    }
    // The blockhouse, if any, whose shot has come this far down each column, and along the row.
    let mut shooters_above = vec![None; board.cols()];
    for row in 0..board.rows() {
        let mut shooter_on_left = None;
        for (col, shooter_above) in shooters_above.iter_mut().enumerate() {
            let at = Position::new(row, col);
            if board.cell(row, col) == Cell::Wall {
                shooter_on_left = None;
                *shooter_above = None;
            } else if occupied.contains(at) {
                if let Some(shooter) = shooter_on_left.or(*shooter_above) {
                    return Err(PlacementError::Hit(shooter, at));
                }
                shooter_on_left = Some(at);
                *shooter_above = Some(at);
            }
        }
    }
    Ok(())
}

/// Checks that these are distinct runs of the board and that every open cell is in one of them.
/// No legal placement is then longer than the cover.
///
/// Takes time linear in the cells and the runs.
pub fn check_cover(board: &Board, cover: &[Run]) -> Result<(), CoverError> {
    if bits::is_cover(board, cover) { Ok(()) } else { walk_cover(board, cover) }
}

fn walk_cover(board: &Board, cover: &[Run]) -> Result<(), CoverError> {
    let mut by_rows = CellSet::new(board);
    let mut by_columns = CellSet::new(board);
    for &run in cover {
        let start = run.axis().position(run.line(), run.first());
        if board.run_through(start, run.axis()) != Some(run) {
            return Err(CoverError::NotARun(run));
        }
        let covered = match run.axis() {
            Axis::Row => &mut by_rows,
            Axis::Column => &mut by_columns,
        };
        if covered.contains(start) {
            return Err(CoverError::Repeated(run));
        }
        for at in run.cells() {
            covered.insert(at);
        }
    }
    for row in 0..board.rows() {
        for col in 0..board.cols() {
            let at = Position::new(row, col);
            let is_covered = by_rows.contains(at) || by_columns.contains(at);
            if board.cell(row, col) == Cell::Open && !is_covered {
                return Err(CoverError::Uncovered(at));
            }
        }
    }
    Ok(())
}

/// A set of cells of one board, a bit each.
struct CellSet {
    cols: usize,
    bits: Vec<u8>,
}

impl CellSet {
    fn new(board: &Board) -> Self {
        Self { cols: board.cols(), bits: vec![0; (board.rows() * board.cols()).div_ceil(8)] }
    }

    fn contains(&self, at: Position) -> bool {
        let (byte, bit) = self.locate(at);
        self.bits[byte] & bit != 0
    }

    fn insert(&mut self, at: Position) {
        let (byte, bit) = self.locate(at);
        self.bits[byte] |= bit;
    }

    /// The index of a cell's byte, and the mask of its bit.
    fn locate(&self, at: Position) -> (usize, u8) {
        let index = at.row() * self.cols + at.col();
        (index / 8, 1 << (index % 8))
    }
}

#[cfg(test)]
mod tests;
