//! The solver's settings, as part of a case.

use std::num::NonZeroUsize;

use firenet_solver::{Solver, Tuning};

use crate::case::Case;
use crate::choices::Choices;

/// A field of [`Tuning`]: its name, where it is, and the values that are tried.
type Threshold = (&'static str, fn(&mut Tuning) -> &mut usize, &'static [usize]);

/// The values let small boards reach every stage. Each is as likely as the default.
const THRESHOLDS: &[Threshold] = &[
    ("small_side", |tuning| &mut tuning.small_side, &[0]),
    ("cells_per_leaf", |tuning| &mut tuning.cells_per_leaf, &[1, 20, usize::MAX]),
    ("dense_runs", |tuning| &mut tuning.dense_runs, &[0, 0]),
    ("steps_per_run", |tuning| &mut tuning.steps_per_run, &[0, 0, 40, usize::MAX]),
    ("rows_per_step", |tuning| &mut tuning.rows_per_step, &[0]),
    ("push_percent", |tuning| &mut tuning.push_percent, &[0, 500]),
    ("toll_lengths", |tuning| &mut tuning.toll_lengths, &[0, 1]),
    ("pushing_rounds", |tuning| &mut tuning.pushing_rounds, &[0, 2]),
    ("band_rows", |tuning| &mut tuning.band_rows, &[1, 30]),
    ("parallel_frontier", |tuning| &mut tuning.parallel_frontier, &[0, 16]),
    ("bands_per_thread", |tuning| &mut tuning.bands_per_thread, &[1]),
];

/// Right, but so slow on a large board that they would pass for a hang.
const RUINOUS: [(&str, usize); 3] =
    [("steps_per_run", usize::MAX), ("steps_per_run", 40), ("push_percent", 0)];

/// For a board of up to `cells`.
pub fn draw_thresholds(choices: &mut Choices<'_>, case: &mut Case, cells: usize) {
    let is_bearable = |setting| cells < 8000 || !RUINOUS.contains(&setting);
    for &(name, _, values) in THRESHOLDS {
        let index = choices.below(values.len() + 1).checked_sub(1);
        let value = index.map(|index| values[index]);
        case.set_number(name, value.filter(|&value| is_bearable((name, value))));
    }
}

/// A case with `threads` uses them however small its board.
pub fn tuning(case: &Case) -> Tuning {
    let mut tuning = Tuning { parallel_cells: 0, ..Tuning::default() };
    for (name, field, _) in THRESHOLDS {
        let field = field(&mut tuning);
        *field = case.number(name).unwrap_or(*field);
    }
    tuning
}

pub fn solver(case: &Case) -> Solver<'static> {
    let threads = case.number("threads").and_then(NonZeroUsize::new);
    Solver::new().tuned(tuning(case)).threads(threads.unwrap_or(NonZeroUsize::MIN))
}
