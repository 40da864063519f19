//! Every largest placement, in turn, as an odometer whose wheels are the row runs.
//!
//! A wheel's settings are its open cells from left to right, and then "empty". The board always holds
//! a largest placement, and a wheel takes a setting only if the later wheels can make up for it by a
//! chain of moves, as in [`plain`](crate::plain). So no dead end is ever entered.

use std::collections::VecDeque;

use firenet_board::{Board, Cell, Position};

use super::limits::{MAX_OPEN_CELLS, TooLarge};
use super::runs::Runs;

/// Every largest placement once. Each is in reading order, and they come sorted as lists.
///
/// The wait for each is at most proportional to the runs times the open cells. A board with no open
/// cell has one, which is empty.
pub fn placements(board: &Board) -> Result<Placements, TooLarge> {
    let open_cells = board.count(Cell::Open);
    if open_cells > MAX_OPEN_CELLS {
        return Err(TooLarge::OpenCells(open_cells));
    }
    let runs = Runs::of(board);
    let reached = vec![Reached::default(); runs.cells.len()];
    Ok(Placements { runs, settings: Vec::new(), reached, turns: 0, has_begun: false })
}

/// The iterator that [`placements`] gives.
#[derive(Clone, Debug)]
pub struct Placements {
    runs: Runs,
    /// For each row run that is set: which of its cells has the blockhouse, or one past the last.
    settings: Vec<usize>,
    reached: Vec<Reached>,
    turns: u64,
    has_begun: bool,
}

/// When a search last came to a run, and from which.
#[derive(Clone, Copy, Debug, Default)]
struct Reached {
    turn: u64,
    from: usize,
}

impl Iterator for Placements {
    type Item = Vec<Position>;

    fn next(&mut self) -> Option<Vec<Position>> {
        while self.has_begun {
            let setting = self.settings.pop()?;
            if self.set_next_row_run(setting + 1) {
                break;
            }
        }
        self.has_begun = true;
        while self.settings.len() < self.runs.row_runs {
            assert!(self.set_next_row_run(0), "the setting that it has now is possible");
        }
        let cells = self.runs.cells.iter().zip(&self.settings);
        Some(cells.filter_map(|(cells, &setting)| Some(cells.get(setting)?.0)).collect())
    }
}

impl Placements {
    /// Gives the first row run that is not set its first possible setting from `least` on, if any.
    fn set_next_row_run(&mut self, least: usize) -> bool {
        let row_run = self.settings.len();
        let empty = self.runs.cells[row_run].len();
        self.turns += 1;
        let vacated = self.runs.lift(row_run);
        let may_be_empty = vacated.is_none_or(|column_run| self.refill(column_run));
        for setting in least..empty {
            let (_, column_run) = self.runs.cells[row_run][setting];
            if !self.is_movable(column_run) {
                continue;
            }
            let displaced = self.runs.lift(column_run);
            self.runs.place(row_run, column_run);
            match displaced {
                Some(displaced) if !may_be_empty && !self.refill(displaced) => {
                    self.runs.lift(row_run);
                    self.runs.place(displaced, column_run);
                }
                _ => {
                    self.settings.push(setting);
                    return true;
                }
            }
        }
        match vacated {
            Some(column_run) if !may_be_empty => self.runs.place(row_run, column_run),
            _ if least <= empty => self.settings.push(empty),
            _ => {}
        }
        self.settings.len() > row_run
    }

    /// Whether a run is neither a row run up to the one being set, nor held by one.
    fn is_movable(&self, run: usize) -> bool {
        let row_run = if run < self.runs.row_runs { Some(run) } else { self.runs.partner[run] };
        row_run.is_none_or(|row_run| row_run > self.settings.len())
    }

    /// Adds a blockhouse to an empty run by a chain of moves, if there is one.
    ///
    /// What a failed search reached leads nowhere, so the searches of one turn skip it, and between
    /// them look at each cell at most twice.
    fn refill(&mut self, start: usize) -> bool {
        let mut must_move = VecDeque::from([start]);
        while let Some(from) = must_move.pop_front() {
            for &(_, run) in &self.runs.cells[from] {
                if self.reached[run].turn == self.turns || !self.is_movable(run) {
                    continue;
                }
                self.reached[run] = Reached { turn: self.turns, from };
                let Some(holder) = self.runs.partner[run] else {
                    self.make_moves_back_from(run);
                    return true;
                };
                must_move.push_back(holder);
            }
        }
        false
    }

    fn make_moves_back_from(&mut self, end: usize) {
        let mut free = Some(end);
        while let Some(run) = free {
            let from = self.reached[run].from;
            free = self.runs.lift(from);
            self.runs.place(from, run);
        }
    }
}
