//! A board as most solutions see it: each open cell is where two numbered runs cross.

use firenet_board::{Axis, Board, Cell, Position};

/// An open cell.
#[derive(Clone, Copy)]
pub struct Crossing {
    pub at: Position,
    pub row_run: usize,
    pub column_run: usize,
}

/// The open cells in reading order. Only runs that hold one are numbered: from 0, row runs row by
/// row, and column runs column by column.
pub struct Crossings {
    pub cells: Vec<Crossing>,
    pub row_runs: usize,
    pub column_runs: usize,
}

impl Crossings {
    pub fn of(board: &Board) -> Self {
        Self::with_lines_joined(board, &[])
    }

    /// Along the `joined` axes, a run goes on from the end of one line into the next.
    pub fn with_lines_joined(board: &Board, joined: &[Axis]) -> Self {
        let rows = board.rows();
        let cols = board.cols();
        let mut down = Numbering::default();
        let mut column_run_at = vec![0; rows * cols];
        for col in 0..cols {
            if !joined.contains(&Axis::Column) {
                down.end_run();
            }
            for row in 0..rows {
                column_run_at[row * cols + col] = down.step(board.cell(row, col)).unwrap_or(0);
            }
        }
        let mut across = Numbering::default();
        let mut cells = Vec::with_capacity(rows * cols);
        for row in 0..rows {
            if !joined.contains(&Axis::Row) {
                across.end_run();
            }
            for col in 0..cols {
                if let Some(row_run) = across.step(board.cell(row, col)) {
                    let column_run = column_run_at[row * cols + col];
                    cells.push(Crossing { at: Position::new(row, col), row_run, column_run });
                }
            }
        }
        Self { cells, row_runs: across.runs, column_runs: down.runs }
    }

    /// The first open cell of each column run.
    pub fn tops_of_column_runs(&self) -> Vec<Position> {
        let mut tops = vec![Position::new(0, 0); self.column_runs];
        for cell in self.cells.iter().rev() {
            tops[cell.column_run] = cell.at;
        }
        tops
    }

    /// A value for each run.
    pub fn for_each_run<T: Clone>(&self, value: T) -> ByRun<T> {
        ByRun { values: vec![value; self.row_runs + self.column_runs], row_runs: self.row_runs }
    }
}

pub struct ByRun<T> {
    values: Vec<T>,
    row_runs: usize,
}

impl<T: Copy> ByRun<T> {
    /// The values of a cell's row run and column run.
    pub fn through(&self, cell: &Crossing) -> [T; 2] {
        [self.values[cell.row_run], self.values[self.row_runs + cell.column_run]]
    }

    /// Changes the values of a cell's row run and column run.
    pub fn update(&mut self, cell: &Crossing, change: impl Fn(T) -> T) {
        for run in [cell.row_run, self.row_runs + cell.column_run] {
            self.values[run] = change(self.values[run]);
        }
    }
}

#[derive(Default)]
struct Numbering {
    runs: usize,
    is_in_run: bool,
}

impl Numbering {
    /// Moves on to a cell, and gives its run's number if it is open.
    fn step(&mut self, cell: Cell) -> Option<usize> {
        if cell == Cell::Wall {
            self.end_run();
        }
        if cell != Cell::Open {
            return None;
        }
        if !self.is_in_run {
            self.runs += 1;
            self.is_in_run = true;
        }
        Some(self.runs - 1)
    }

    fn end_run(&mut self) {
        self.is_in_run = false;
    }
}
