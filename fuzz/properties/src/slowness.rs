//! A board on which the engine works too hard is a finding.

use std::sync::LazyLock;

use firenet_board::Board;
use firenet_solver::Solver;

use crate::case::Case;
use crate::choices::Choices;
use crate::layers;

/// In the steps of `Solver::work`. A random board with 5% walls takes about 4 at the default side,
/// and the slowest known, made of lattices of short runs, come close to this.
const MOST_WORK_PER_CELL: u64 = 45;

/// Large enough for work that outgrows the cells to stand out, and small enough to try often.
static SIDE: LazyLock<usize> = LazyLock::new(|| {
    let side = std::env::var("FIRENET_FUZZ_SIDE");
    side.map_or(256, |side| side.parse().expect("FIRENET_FUZZ_SIDE is a whole number"))
});

pub fn draw(choices: &mut Choices<'_>) -> Case {
    let mut case = Case::default();
    case.boards.push(layers::board(choices, *SIDE, *SIDE, 8));
    case
}

pub fn check(case: &Case) {
    share_of_allowed_work(case);
}

/// From 0 to 1, for a fuzzer to climb.
///
/// # Panics
/// If it is more.
pub fn share_of_allowed_work(case: &Case) -> f64 {
    let work = case.boards.iter().map(work_per_cell).fold(0.0, f64::max);
    let share = work / MOST_WORK_PER_CELL as f64;
    assert!(share <= 1.0, "it took {work:.1} steps a cell, of {MOST_WORK_PER_CELL} allowed");
    share
}

/// The engine works in whole tiles of 64 × 64 cells.
fn work_per_cell(board: &Board) -> f64 {
    let cells = board.rows().next_multiple_of(64) * board.cols().next_multiple_of(64);
    Solver::new().work(board) as f64 / cells as f64
}
