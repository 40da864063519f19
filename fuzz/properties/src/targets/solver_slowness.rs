//! The engine's work for each cell.

use std::sync::LazyLock;

use firenet_board::Board;
use firenet_parser::Format;
use firenet_solver::Solver;
use serde::{Deserialize, Serialize};

use crate::draw::layers;
use crate::{Case, Choices, Input, json};

/// In the steps of `Solver::work`. A random board with 5% walls takes about 4 at the default side,
/// and the slowest known, made of lattices of short runs, come close to this.
const MOST_WORK_PER_CELL: f64 = 45.0;

/// Large enough for work that outgrows the cells to stand out, and small enough to try often.
const DEFAULT_SIDE: usize = 256;

/// Larger shapes would take longer to draw than to solve.
const LARGEST_SHAPE: usize = 8;

/// The engine works in whole tiles of this side.
const TILE_SIDE: usize = 64;

static SIDE: LazyLock<usize> = LazyLock::new(|| match std::env::var("FIRENET_FUZZ_SIDE") {
    Ok(side) => side.parse().expect("FIRENET_FUZZ_SIDE is a whole number"),
    Err(_) => DEFAULT_SIDE,
});

/// The engine's counted steps stay under a bound for each cell.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SolverSlowness {
    #[serde(with = "json::boards")]
    boards: Vec<Board>,
}

impl Case for SolverSlowness {
    fn draw(choices: &mut Choices<'_>) -> Self {
        Self { boards: vec![layers::board(choices, *SIDE, *SIDE, LARGEST_SHAPE)] }
    }

    fn check(&self) {
        self.share_of_allowed_work();
    }

    fn input(&self) -> Option<Input> {
        Some(Input::of_boards(Format::GRID, &self.boards))
    }

    fn shrinkable_boards(&mut self) -> Option<&mut Vec<Board>> {
        Some(&mut self.boards)
    }
}

impl SolverSlowness {
    /// From 0 to 1. The fuzzer tries to raise it.
    ///
    /// # Panics
    /// If it is more than 1.
    pub fn share_of_allowed_work(&self) -> f64 {
        let work = self.boards.iter().map(work_per_cell).fold(0.0, f64::max);
        let share = work / MOST_WORK_PER_CELL;
        assert!(share <= 1.0, "it took {work:.1} steps a cell, of {MOST_WORK_PER_CELL} allowed");
        share
    }
}

fn work_per_cell(board: &Board) -> f64 {
    let cells = board.rows().next_multiple_of(TILE_SIDE) * board.cols().next_multiple_of(TILE_SIDE);
    Solver::new().work(board) as f64 / cells as f64
}
