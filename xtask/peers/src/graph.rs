//! The labelling that a user of a matching library has to write: one pass, into reused arrays.

/// Row run `i` meets the column runs `edges[starts[i]..starts[i + 1]]`.
#[derive(Default)]
pub struct Graph {
    starts: Vec<i32>,
    edges: Vec<i32>,
    column_runs: i32,
    /// The run that each column is in, or -1 below a wall.
    current: Vec<i32>,
}

impl Graph {
    pub fn label(&mut self, rows: &[&[u8]]) {
        self.starts.clear();
        self.edges.clear();
        self.edges.reserve(rows.len() * rows.len());
        self.column_runs = 0;
        self.current.clear();
        self.current.resize(rows.len(), -1);
        for row in rows {
            let mut in_run = false;
            for (&cell, column_run) in row.iter().zip(&mut self.current) {
                if cell != b'.' {
                    (in_run, *column_run) = (false, -1);
                    continue;
                }
                if !in_run {
                    in_run = true;
                    self.starts.push(self.edges.len() as i32);
                }
                if *column_run < 0 {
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

    pub fn starts(&self) -> &[i32] {
        &self.starts
    }

    pub fn edges(&self) -> &[i32] {
        &self.edges
    }
}
