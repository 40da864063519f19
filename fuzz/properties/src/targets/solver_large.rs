//! The reader and the solver, on boards of up to two million cells.

use std::num::NonZeroUsize;

use firenet_board::{Board, MAX_SIDE};
use firenet_parser::{Format, Reader};
use serde::{Deserialize, Serialize};

use crate::draw::layers;
use crate::reading::written;
use crate::solving::{Thresholds, draw_threads, proved_solution};
use crate::{Case, Choices, Input, json};

/// A board is never drawn thinner than this.
const SHORTEST_SIDE: usize = 3;

/// A large board is read back from its text, and has its proof accepted.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SolverLarge {
    thresholds: Thresholds,
    threads: NonZeroUsize,
    #[serde(with = "json::boards")]
    boards: Vec<Board>,
}

impl Case for SolverLarge {
    fn draw(choices: &mut Choices<'_>) -> Self {
        let cells = choices.size_limit(1 << 13, 1 << 21);
        let thresholds = Thresholds::draw(choices, cells);
        let threads = draw_threads(choices);
        // Half of the boards are square. The others are long and thin, so that at little cost they
        // have a side above 256, or more than 64 tiles of 64 × 64 cells in a line.
        let square = cells.isqrt();
        let about = choices.pick(&[square, square, square, square, 257, 1024, 4200, MAX_SIDE]);
        let long = (about + choices.below(3)).min(MAX_SIDE).min(cells / SHORTEST_SIDE);
        let short = (cells / long).min(MAX_SIDE);
        let (rows, cols) = if choices.one_in(2) { (long, short) } else { (short, long) };
        let board = layers::board(choices, rows, cols, MAX_SIDE);
        Self { thresholds, threads, boards: vec![board] }
    }

    fn check(&self) {
        let text = written(Format::GRID, &self.boards);
        let read: Result<Vec<_>, _> = Reader::new(text.as_slice(), Format::GRID).collect();
        assert!(read.unwrap() == self.boards, "the boards did not come back from their text");
        let solver = self.thresholds.solver().threads(self.threads);
        for board in &self.boards {
            proved_solution(&solver, board);
        }
    }

    fn input(&self) -> Option<Input> {
        Some(Input::of_boards(Format::GRID, &self.boards))
    }

    fn shrinkable_boards(&mut self) -> Option<&mut Vec<Board>> {
        Some(&mut self.boards)
    }
}
