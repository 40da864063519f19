//! Every largest placement, in turn, by backtracking over the row runs in reading order.
//!
//! A row run's *choices* are its open cells from left to right, and then to stay empty. The board
//! always holds a largest placement. A row run makes a choice only if the later row runs can make
//! up for it by a chain of moves, as in [`plain`](crate::plain). So no dead end is ever entered.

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
    Ok(Placements { runs, choices: Vec::new(), reached, attempt: 0, has_begun: false })
}

/// The iterator that [`placements`] gives.
#[derive(Clone, Debug)]
pub struct Placements {
    runs: Runs,
    /// For each row run that has chosen: the index of its cell, or one past the last for empty.
    choices: Vec<usize>,
    /// For each run.
    reached: Vec<Reached>,
    /// How many times a row run has been asked to choose.
    attempt: u64,
    has_begun: bool,
}

/// When a search last came to a run, and from which.
#[derive(Clone, Copy, Debug, Default)]
struct Reached {
    attempt: u64,
    from: usize,
}

impl Iterator for Placements {
    type Item = Vec<Position>;

    fn next(&mut self) -> Option<Vec<Position>> {
        if self.has_begun {
            self.advance_last_choice()?;
        }
        self.has_begun = true;
        while self.choices.len() < self.runs.row_run_count {
            let choice = self.choose_from(0).expect("the board holds a largest placement");
            self.choices.push(choice);
        }
        let row_runs = self.runs.cells.iter().zip(&self.choices);
        let chosen_cells = row_runs.filter_map(|(cells, &choice)| cells.get(choice));
        Some(chosen_cells.map(|cell| cell.at).collect())
    }
}

impl Placements {
    /// Moves the last row run that has a later choice on to it, and forgets the choices after that
    /// run. It is `None` if no row run has one.
    fn advance_last_choice(&mut self) -> Option<()> {
        loop {
            let old_choice = self.choices.pop()?;
            if let Some(choice) = self.choose_from(old_choice + 1) {
                self.choices.push(choice);
                return Some(());
            }
        }
    }

    /// Finds the first possible choice, from `first` on, of the first row run that has not chosen,
    /// and moves the blockhouses to suit it.
    fn choose_from(&mut self, first: usize) -> Option<usize> {
        let row_run = self.choices.len();
        let stay_empty = self.runs.cells[row_run].len();
        self.attempt += 1;

        // The row run gives up its blockhouse. If no later run can replace it, the placement is one
        // short, and `unfilled` is the column run that it stood in.
        let mut unfilled = None;
        if let Some(column_run) = self.runs.lift(row_run) {
            let is_refilled = self.refill(column_run);
            if !is_refilled {
                unfilled = Some(column_run);
            }
        }

        for choice in first..stay_empty {
            let column_run = self.runs.cells[row_run][choice].crossing_run;
            if !self.is_movable(column_run) {
                continue;
            }
            let displaced = self.runs.lift(column_run);
            self.runs.place(row_run, column_run);
            let Some(displaced) = displaced else { return Some(choice) };
            // Taking a later run's place adds nothing, which matters only if the placement is
            // short.
            if unfilled.is_none() {
                return Some(choice);
            }
            let is_refilled = self.refill(displaced);
            if is_refilled {
                return Some(choice);
            }
            self.runs.lift(row_run);
            self.runs.place(displaced, column_run);
        }

        if let Some(column_run) = unfilled {
            self.runs.place(row_run, column_run);
            return None;
        }
        (first <= stay_empty).then_some(stay_empty)
    }

    /// Whether a chain of moves may use a run. It may not use a row run that has chosen or is
    /// choosing, or the mate of one.
    fn is_movable(&self, run: usize) -> bool {
        let row_run = if self.runs.is_row_run(run) { Some(run) } else { self.runs.mate[run] };
        row_run.is_none_or(|row_run| row_run > self.choices.len())
    }

    /// Adds a blockhouse to an empty run by a chain of moves, if there is one.
    ///
    /// What a failed search reached leads nowhere, so the searches of one attempt skip it, and
    /// between them look at each cell at most twice.
    fn refill(&mut self, start: usize) -> bool {
        let mut must_move = VecDeque::from([start]);
        while let Some(from) = must_move.pop_front() {
            for cell in &self.runs.cells[from] {
                let run = cell.crossing_run;
                if self.reached[run].attempt == self.attempt || !self.is_movable(run) {
                    continue;
                }
                self.reached[run] = Reached { attempt: self.attempt, from };
                let Some(holder) = self.runs.mate[run] else {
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
