//! What a count must do, worked out first so that its cost is known.
//!
//! Call a run *spare* if some largest placement leaves it empty. A run that crosses a spare one
//! shares its blockhouse with a spare one in every largest placement, and all the other runs share
//! theirs among themselves (Dulmage and Mendelsohn). So the largest placements are exactly those
//! that use only such cells and leave only spare runs empty, and no sizes need be compared.
//! Without the useless cells, most boards fall into parts that do not touch.

use std::collections::HashMap;

use super::runs::Runs;

/// A column run is *live* from its first useful cell to its last, and live runs are numbered from 0
/// in the order in which they began.
pub enum Step {
    BeginLive,
    FillRowRun { crosses_live: Vec<usize>, is_spare: bool },
    EndLive { live: usize, is_spare: bool },
}

/// The steps for one part of a board. Each has a bound on the bits of any tally after it.
pub type Plan = Vec<(Step, f64)>;

pub fn plan_each_part(mut runs: Runs) -> Vec<Plan> {
    let is_spare = spare_runs(&runs);
    drop_useless_cells(&mut runs, &is_spare);
    parts(&runs).iter().map(|row_runs| plan(&runs, row_runs, &is_spare)).collect()
}

/// The empty runs, and those whose blockhouse can move to a spare run.
fn spare_runs(runs: &Runs) -> Vec<bool> {
    let mut is_spare: Vec<bool> = runs.partner.iter().map(Option::is_none).collect();
    let mut to_visit: Vec<usize> = (0..is_spare.len()).filter(|&run| is_spare[run]).collect();
    while let Some(spare) = to_visit.pop() {
        for holder in runs.crossed_by(spare).filter_map(|run| runs.partner[run]) {
            if !std::mem::replace(&mut is_spare[holder], true) {
                to_visit.push(holder);
            }
        }
    }
    is_spare
}

fn drop_useless_cells(runs: &mut Runs, is_spare: &[bool]) {
    let crosses_spare: Vec<bool> =
        (0..is_spare.len()).map(|run| runs.crossed_by(run).any(|other| is_spare[other])).collect();
    for (run, cells) in runs.cells.iter_mut().enumerate() {
        cells.retain(|&(_, other)| {
            is_spare[run] || is_spare[other] || !(crosses_spare[run] || crosses_spare[other])
        });
    }
}

/// The row runs of each connected part, in reading order.
fn parts(runs: &Runs) -> Vec<Vec<usize>> {
    let mut is_seen = vec![false; runs.cells.len()];
    let mut parts = Vec::new();
    for first in 0..runs.row_runs {
        let (mut part, mut to_visit) = (Vec::new(), vec![first]);
        while let Some(run) = to_visit.pop() {
            if !std::mem::replace(&mut is_seen[run], true) {
                part.extend((run < runs.row_runs).then_some(run));
                to_visit.extend(runs.crossed_by(run));
            }
        }
        part.sort_unstable();
        parts.extend((!part.is_empty()).then_some(part));
    }
    parts
}

fn plan(runs: &Runs, row_runs: &[usize], is_spare: &[bool]) -> Plan {
    let (mut plan, mut live_runs) = (Plan::new(), Vec::new());
    // A column run with n cells so far is in one of n + 1 states, and their product bounds a tally.
    let (mut states, mut bits) = (HashMap::new(), 0.0);
    for &row_run in row_runs {
        let mut crosses_live = Vec::new();
        for column_run in runs.crossed_by(row_run) {
            let states: &mut f64 = states.entry(column_run).or_insert(1.0);
            bits += ((*states + 1.0) / *states).log2();
            *states += 1.0;
            if !live_runs.contains(&column_run) {
                live_runs.push(column_run);
                plan.push((Step::BeginLive, bits));
            }
            crosses_live.extend(live_runs.iter().position(|&run| run == column_run));
        }
        plan.push((Step::FillRowRun { crosses_live, is_spare: is_spare[row_run] }, bits));
        for live in (0..live_runs.len()).rev() {
            if runs.crossed_by(live_runs[live]).next_back() == Some(row_run) {
                let is_spare = is_spare[live_runs.remove(live)];
                plan.push((Step::EndLive { live, is_spare }, bits));
            }
        }
    }
    plan
}
