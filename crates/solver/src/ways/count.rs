//! The number of largest placements, found by going along the board's longer side.

use firenet_board::Board;
use num_bigint::BigUint;

use super::limits::{MAX_BYTES, MAX_SHORTER_SIDE, MAX_STEPS, TooLarge};
use super::plan::plan_each_part;
use super::runs::Runs;
use super::tally;

/// The exact number of largest placements. It is 1 for a board with no open cell.
///
/// The problem is as hard as a permanent. The time is at most proportional to the cells, times the
/// digits of the result, times 2 to the power of the shorter side. A board that might pass
/// [`MAX_STEPS`] or [`MAX_BYTES`] is refused before any of that work is done.
pub fn count(board: &Board) -> Result<BigUint, TooLarge> {
    let (rows, cols) = (board.rows(), board.cols());
    if rows.min(cols) > MAX_SHORTER_SIDE {
        return Err(TooLarge::ShorterSide(rows.min(cols)));
    }
    if cols > rows {
        let upright = Board::from_fn(cols, rows, |row, col| board.cell(col, row));
        return count(&upright.expect("the sides are a board's"));
    }
    let plans = plan_each_part(Runs::of(board));
    let (steps, bytes): (Vec<u64>, Vec<u64>) = plans.iter().map(tally::cost).unzip();
    match (steps.iter().sum(), bytes.into_iter().max().unwrap_or(0)) {
        (steps, _) if steps > MAX_STEPS => Err(TooLarge::Steps(steps)),
        (_, bytes) if bytes > MAX_BYTES => Err(TooLarge::Bytes(bytes)),
        _ => Ok(plans.iter().map(tally::ways).product()),
    }
}
