//! What a count must do, worked out first so that its cost is known.
//!
//! Call a run *spare* if some largest placement leaves it empty. A run that crosses a spare one
//! shares its blockhouse with a spare one in every largest placement, and all the other runs share
//! theirs among themselves (Dulmage and Mendelsohn). So the largest placements are exactly those
//! that use only such cells and leave only spare runs empty, and no sizes need be compared.
//! Without the useless cells, most boards fall into parts that do not touch.

use std::collections::HashMap;

use super::runs::Runs;

/// The steps for one part of a board.
pub type Plan = Vec<Step>;

pub struct Step {
    pub action: Action,
    /// A bound on the bits of any tally after this step.
    pub max_bits: f64,
}

/// A column run is *active* from its first useful cell to its last. The runs that are active at one
/// time are indexed from 0, in the order in which they began.
pub enum Action {
    /// A column run becomes active.
    BeginColumn,
    /// A row run puts its blockhouse in one of these active runs, or stays empty if it is spare.
    FillRow { crossed_indices: Vec<usize>, is_spare: bool },
    /// A column run stops being active. It must have a blockhouse unless it is spare.
    EndColumn { index: usize, is_spare: bool },
}

pub fn plan_each_part(mut runs: Runs) -> Vec<Plan> {
    let is_spare = spare_runs(&runs);
    drop_useless_cells(&mut runs, &is_spare);
    parts(&runs).iter().map(|row_runs| plan(&runs, row_runs, &is_spare)).collect()
}

/// The empty runs, and those whose blockhouse can move to a spare run.
fn spare_runs(runs: &Runs) -> Vec<bool> {
    let mut is_spare: Vec<bool> = runs.mate.iter().map(Option::is_none).collect();
    let mut to_visit: Vec<usize> = (0..is_spare.len()).filter(|&run| is_spare[run]).collect();
    while let Some(spare) = to_visit.pop() {
        for holder in runs.crossed_by(spare).filter_map(|run| runs.mate[run]) {
            if !is_spare[holder] {
                is_spare[holder] = true;
                to_visit.push(holder);
            }
        }
    }
    is_spare
}

/// Drops the cells where a run that must share its blockhouse with a spare run crosses another
/// kind.
fn drop_useless_cells(runs: &mut Runs, is_spare: &[bool]) {
    let crosses_spare: Vec<bool> =
        (0..is_spare.len()).map(|run| runs.crossed_by(run).any(|other| is_spare[other])).collect();
    for (run, cells) in runs.cells.iter_mut().enumerate() {
        cells.retain(|cell| {
            let other = cell.crossing_run;
            let either_is_spare = is_spare[run] || is_spare[other];
            let either_needs_spare = crosses_spare[run] || crosses_spare[other];
            either_is_spare || !either_needs_spare
        });
    }
}

/// The row runs of each connected part, in reading order.
fn parts(runs: &Runs) -> Vec<Vec<usize>> {
    let mut is_seen = vec![false; runs.cells.len()];
    let mut parts = Vec::new();
    for first in 0..runs.row_run_count {
        if is_seen[first] {
            continue;
        }
        let mut part = Vec::new();
        let mut to_visit = vec![first];
        while let Some(run) = to_visit.pop() {
            if is_seen[run] {
                continue;
            }
            is_seen[run] = true;
            if runs.is_row_run(run) {
                part.push(run);
            }
            to_visit.extend(runs.crossed_by(run));
        }
        part.sort_unstable();
        parts.push(part);
    }
    parts
}

fn plan(runs: &Runs, row_runs: &[usize], is_spare: &[bool]) -> Plan {
    let mut plan = Plan::new();
    let mut active_runs = Vec::new();
    let mut bound = TallyBound::default();
    for &row_run in row_runs {
        let mut crossed_indices = Vec::new();
        for column_run in runs.crossed_by(row_run) {
            bound.add_cell(column_run);
            match active_runs.iter().position(|&run| run == column_run) {
                Some(index) => crossed_indices.push(index),
                None => {
                    crossed_indices.push(active_runs.len());
                    active_runs.push(column_run);
                    plan.push(Step { action: Action::BeginColumn, max_bits: bound.bits });
                }
            }
        }
        let action = Action::FillRow { crossed_indices, is_spare: is_spare[row_run] };
        plan.push(Step { action, max_bits: bound.bits });

        for index in (0..active_runs.len()).rev() {
            let column_run = active_runs[index];
            let ends_here = runs.crossed_by(column_run).next_back() == Some(row_run);
            if ends_here {
                active_runs.remove(index);
                let action = Action::EndColumn { index, is_spare: is_spare[column_run] };
                plan.push(Step { action, max_bits: bound.bits });
            }
        }
    }
    plan
}

/// A column run with n cells so far is in one of n + 1 states: empty, or with its blockhouse on one
/// of them. The product of those numbers bounds every tally.
#[derive(Default)]
struct TallyBound {
    states_by_column_run: HashMap<usize, f64>,
    /// The logarithm of the product, to base 2.
    bits: f64,
}

impl TallyBound {
    fn add_cell(&mut self, column_run: usize) {
        let states = self.states_by_column_run.entry(column_run).or_insert(1.0);
        self.bits += ((*states + 1.0) / *states).log2();
        *states += 1.0;
    }
}
