//! The labelling that a user of a matching library has to write: one pass, into reused arrays.

/// Stands for a column's run at the top edge and below a wall, where none has begun.
const NO_RUN: i32 = -1;

/// Row run `i` crosses the column runs `edges[starts[i]..starts[i + 1]]`.
#[derive(Default)]
pub struct Graph {
    starts: Vec<i32>,
    edges: Vec<i32>,
    column_runs: i32,
    /// The run that each column is in, at the row being labelled.
    run_in_column: Vec<i32>,
}

impl Graph {
    /// Replaces the graph with that of a square board.
    pub fn label(&mut self, rows: &[&[u8]]) {
        self.starts.clear();
        self.edges.clear();
        self.edges.reserve(rows.len() * rows.len());
        self.column_runs = 0;
        self.run_in_column.clear();
        self.run_in_column.resize(rows.len(), NO_RUN);
        for row in rows {
            let mut in_row_run = false;
            for (&cell, column_run) in row.iter().zip(&mut self.run_in_column) {
                if cell != b'.' {
                    in_row_run = false;
                    *column_run = NO_RUN;
                    continue;
                }
                if !in_row_run {
                    in_row_run = true;
                    self.starts.push(self.edges.len() as i32);
                }
                if *column_run == NO_RUN {
                    *column_run = self.column_runs;
                    self.column_runs += 1;
                }
                self.edges.push(*column_run);
            }
        }
        self.starts.push(self.edges.len() as i32);
    }

    pub fn row_runs(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn column_runs(&self) -> i32 {
        self.column_runs
    }

    pub fn column_runs_crossing(&self, row_run: usize) -> &[i32] {
        let start = self.starts[row_run] as usize;
        let end = self.starts[row_run + 1] as usize;
        &self.edges[start..end]
    }

    pub fn starts(&self) -> &[i32] {
        &self.starts
    }

    pub fn edges(&self) -> &[i32] {
        &self.edges
    }
}
