//! A board as runs that cross, with one largest placement on it.

use firenet_board::{Board, Position};

use crate::Solver;
use crate::plain::{Crossing, label_runs};

/// The runs that have an open cell, by number: the row runs in reading order, then the column runs.
#[derive(Clone, Debug)]
pub struct Runs {
    pub row_runs: usize,
    /// Each run's open cells in order, with the run that crosses it there.
    pub cells: Vec<Vec<(Position, usize)>>,
    /// The run with which each shares a blockhouse, or `None` if it is empty.
    pub partner: Vec<Option<usize>>,
}

impl Runs {
    pub fn of(board: &Board) -> Self {
        let (labelled, placement) = (label_runs(board), Solver::new().solve(board).placement);
        let row_runs = labelled.len();
        let column_runs = labelled.iter().flatten().map(|cell| cell.column_run + 1).max();
        let all = row_runs + column_runs.unwrap_or(0);
        let mut runs = Self { row_runs, cells: vec![Vec::new(); all], partner: vec![None; all] };
        for Crossing { at, row_run, column_run } in labelled.into_iter().flatten() {
            let column_run = row_runs + column_run;
            runs.cells[row_run].push((at, column_run));
            runs.cells[column_run].push((at, row_run));
            if placement.binary_search(&at).is_ok() {
                runs.place(row_run, column_run);
            }
        }
        runs
    }

    pub fn crossed_by(&self, run: usize) -> impl DoubleEndedIterator<Item = usize> {
        self.cells[run].iter().map(|&(_, other)| other)
    }

    /// Puts a blockhouse where two runs cross.
    pub fn place(&mut self, one: usize, other: usize) {
        (self.partner[one], self.partner[other]) = (Some(other), Some(one));
    }

    /// Takes a run's blockhouse away, and gives the other run that this empties.
    pub fn lift(&mut self, run: usize) -> Option<usize> {
        self.partner[run].take().inspect(|&other| self.partner[other] = None)
    }
}
