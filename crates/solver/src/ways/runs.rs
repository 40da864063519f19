//! A board as runs that cross, with one largest placement on it.

use firenet_board::{Board, Position};

use crate::Solver;
use crate::plain::label_runs;

/// The runs that have an open cell, by number: the row runs in reading order, then the column runs.
#[derive(Clone, Debug)]
pub struct Runs {
    pub row_run_count: usize,
    /// Each run's open cells, in order.
    pub cells: Vec<Vec<OpenCell>>,
    /// The run with which each shares a blockhouse, or `None` if it is empty.
    pub mate: Vec<Option<usize>>,
}

/// An open cell of a run.
#[derive(Clone, Copy, Debug)]
pub struct OpenCell {
    pub at: Position,
    /// The other run through it.
    pub crossing_run: usize,
}

impl Runs {
    pub fn of(board: &Board) -> Self {
        let row_runs = label_runs(board);
        let placement = Solver::new().solve(board).placement;
        let row_run_count = row_runs.len();
        let column_run_count = row_runs.iter().flatten().map(|cell| cell.column_run + 1).max();
        let count = row_run_count + column_run_count.unwrap_or(0);
        let mut runs =
            Self { row_run_count, cells: vec![Vec::new(); count], mate: vec![None; count] };
        for cell in row_runs.into_iter().flatten() {
            let column_run = row_run_count + cell.column_run;
            runs.cells[cell.row_run].push(OpenCell { at: cell.at, crossing_run: column_run });
            runs.cells[column_run].push(OpenCell { at: cell.at, crossing_run: cell.row_run });
            if placement.binary_search(&cell.at).is_ok() {
                runs.place(cell.row_run, column_run);
            }
        }
        runs
    }

    pub fn is_row_run(&self, run: usize) -> bool {
        run < self.row_run_count
    }

    pub fn crossed_by(&self, run: usize) -> impl DoubleEndedIterator<Item = usize> {
        self.cells[run].iter().map(|cell| cell.crossing_run)
    }

    /// Puts a blockhouse where two runs cross.
    pub fn place(&mut self, one: usize, other: usize) {
        self.mate[one] = Some(other);
        self.mate[other] = Some(one);
    }

    /// Takes a run's blockhouse away, and gives the other run that this empties.
    pub fn lift(&mut self, run: usize) -> Option<usize> {
        let mate = self.mate[run].take()?;
        self.mate[mate] = None;
        Some(mate)
    }
}
