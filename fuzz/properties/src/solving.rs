//! What the cases for the solver share: its settings, and the check of its proof.

use std::num::NonZeroUsize;

use firenet_board::{Board, check_proof};
use firenet_solver::{Solution, Solver, Tuning};
use serde::{Deserialize, Serialize};

use crate::Choices;

/// On a board of this many cells, some thresholds are so slow that they would look like a hang.
const MANY_CELLS: usize = 8000;

/// The fields of [`Tuning`] that a case changes. `None` leaves one at its default.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Thresholds {
    small_side: Option<usize>,
    cells_per_leaf: Option<usize>,
    dense_runs: Option<usize>,
    steps_per_run: Option<usize>,
    rows_per_step: Option<usize>,
    push_percent: Option<usize>,
    toll_lengths: Option<usize>,
    pushing_rounds: Option<usize>,
    band_rows: Option<usize>,
    parallel_frontier: Option<usize>,
    bands_per_thread: Option<usize>,
}

impl Thresholds {
    /// Thresholds for a board of up to `cells`. The values let small boards reach every stage.
    pub fn draw(choices: &mut Choices<'_>, cells: usize) -> Self {
        let mut thresholds = Self {
            small_side: choices.pick_or_none(&[0]),
            cells_per_leaf: choices.pick_or_none(&[1, 20, usize::MAX]),
            dense_runs: choices.pick_or_none(&[0, 0]),
            steps_per_run: choices.pick_or_none(&[0, 0, 40, usize::MAX]),
            rows_per_step: choices.pick_or_none(&[0]),
            push_percent: choices.pick_or_none(&[0, 500]),
            toll_lengths: choices.pick_or_none(&[0, 1]),
            pushing_rounds: choices.pick_or_none(&[0, 2]),
            band_rows: choices.pick_or_none(&[1, 30]),
            parallel_frontier: choices.pick_or_none(&[0, 16]),
            bands_per_thread: choices.pick_or_none(&[1]),
        };
        if cells >= MANY_CELLS {
            thresholds.steps_per_run = thresholds.steps_per_run.filter(|&steps| steps == 0);
            thresholds.push_percent = thresholds.push_percent.filter(|&percent| percent > 0);
        }
        thresholds
    }

    pub fn tuning(&self) -> Tuning {
        let usual = Tuning::default();
        Tuning {
            small_side: self.small_side.unwrap_or(usual.small_side),
            cells_per_leaf: self.cells_per_leaf.unwrap_or(usual.cells_per_leaf),
            dense_runs: self.dense_runs.unwrap_or(usual.dense_runs),
            steps_per_run: self.steps_per_run.unwrap_or(usual.steps_per_run),
            rows_per_step: self.rows_per_step.unwrap_or(usual.rows_per_step),
            push_percent: self.push_percent.unwrap_or(usual.push_percent),
            toll_lengths: self.toll_lengths.unwrap_or(usual.toll_lengths),
            pushing_rounds: self.pushing_rounds.unwrap_or(usual.pushing_rounds),
            band_rows: self.band_rows.unwrap_or(usual.band_rows),
            parallel_frontier: self.parallel_frontier.unwrap_or(usual.parallel_frontier),
            bands_per_thread: self.bands_per_thread.unwrap_or(usual.bands_per_thread),
            // A case with several threads uses them however small its board is.
            parallel_cells: 0,
            ..usual
        }
    }

    pub fn solver(&self) -> Solver<'static> {
        Solver::new().tuned(self.tuning())
    }
}

/// One thread half of the time, and otherwise two or three.
pub fn draw_threads(choices: &mut Choices<'_>) -> NonZeroUsize {
    NonZeroUsize::new(choices.pick(&[1, 1, 2, 3])).expect("none of them is 0")
}

/// Solves a board, and asserts that the proof holds and that counting gives the same number.
pub fn proved_solution(solver: &Solver<'_>, board: &Board) -> Solution {
    let solution = solver.solve(board);
    assert_eq!(check_proof(board, &solution.placement, &solution.cover), Ok(()));
    assert_eq!(solver.count(board), solution.placement.len(), "counting differs from solving");
    solution
}
