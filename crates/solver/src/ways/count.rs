//! The number of largest placements, found by going along the board's longer side.

use firenet_board::Board;
use num_bigint::BigUint;

use super::limits::{MAX_BYTES, MAX_SHORTER_SIDE, MAX_STEPS, TooLarge};
use super::plan::plan_each_part;
use super::runs::Runs;
use super::tally;

/// The exact number of largest placements. It is 1 for a board with no open cell.
///
/// Counting is as hard as computing the permanent of a matrix. The time is at most proportional to
/// the cells, times the digits of the result, times 2 to the power of the shorter side. A board
/// that might exceed [`MAX_STEPS`] or [`MAX_BYTES`] is refused before any of that work is done.
pub fn count(board: &Board) -> Result<BigUint, TooLarge> {
    let rows = board.rows();
    let cols = board.cols();
    if rows.min(cols) > MAX_SHORTER_SIDE {
        return Err(TooLarge::ShorterSide(rows.min(cols)));
    }
    if cols > rows {
        let upright = Board::from_fn(cols, rows, |row, col| board.cell(col, row));
        return count(&upright.expect("the sides are a board's"));
    }
    let plans = plan_each_part(Runs::of(board));
    let costs: Vec<_> = plans.iter().map(tally::cost).collect();
    let steps = costs.iter().map(|cost| cost.steps).sum();
    if steps > MAX_STEPS {
        return Err(TooLarge::Steps(steps));
    }
    // The parts are counted one at a time.
    let bytes = costs.iter().map(|cost| cost.bytes).max().unwrap_or(0);
    if bytes > MAX_BYTES {
        return Err(TooLarge::Bytes(bytes));
    }
    Ok(plans.iter().map(tally::ways).product())
}
