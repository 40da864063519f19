//! What a path pays, in distance, to go through a long row run.
//!
//! Without tolls a room is one step wide. All its column runs then have the label of the nearest
//! door, which hides the others, and once that door is used they must all be raised to show the
//! next. With tolls each keeps the distance of its own door. `hall` and `patchwork` take half the
//! work for it.

use super::graph::{Node, Side};

#[derive(Clone, Copy)]
pub struct Tolls {
    /// For each cell, in units of 2⁻¹⁶.
    rate: u32,
}

impl Tolls {
    pub const NONE: Self = Self { rate: 0 };

    /// A run pays one for every `means` times the mean length, so most runs of a random board pay none.
    pub fn new(rows: &Side, means: usize) -> Self {
        let cells: u64 = rows.nodes.iter().map(|run| u64::from(run.last - run.first) + 1).sum();
        let runs = rows.nodes.len() as u64;
        Self { rate: (runs << 16).checked_div(cells * means as u64).unwrap_or(0) as u32 }
    }

    pub fn of(self, run: &Node) -> u32 {
        (u32::from(run.last - run.first) * self.rate) >> 16
    }
}
