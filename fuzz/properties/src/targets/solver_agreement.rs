//! The engines, against each other.

use std::num::NonZeroUsize;

use firenet_board::{Board, Cell, SmallBoard, TinyBoard};
use firenet_parser::Format;
use firenet_solver::{Solver, Tuning, backtrack, plain, table};
use serde::{Deserialize, Serialize};

use crate::draw::boards;
use crate::solving::{Thresholds, draw_threads, proved_solution};
use crate::{Case, Choices, Input, json};

/// The most open cells for backtracking, and for the plain matcher. Both engines take more, but
/// too slowly for fuzzing.
const MOST_BACKTRACKED_CELLS: usize = 16;
const MOST_PLAINLY_MATCHED_CELLS: usize = 2000;

/// Starting threads costs as much as this many cells do, so smaller cases have one thread.
const COST_OF_THREADS: usize = 1000;

/// The engines give the same count, and the proof is accepted. Threads and vector instructions
/// change nothing.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SolverAgreement {
    thresholds: Thresholds,
    threads: NonZeroUsize,
    #[serde(with = "json::boards")]
    boards: Vec<Board>,
}

impl Case for SolverAgreement {
    fn draw(choices: &mut Choices<'_>) -> Self {
        let cells = choices.size_limit(96, 40_000);
        let thresholds = Thresholds::draw(choices, cells);
        let threads = draw_threads(choices);
        let threads = if cells > COST_OF_THREADS { threads } else { NonZeroUsize::MIN };
        let board = boards::board(choices, Format::GRID, cells);
        Self { thresholds, threads, boards: vec![board] }
    }

    fn check(&self) {
        for board in &self.boards {
            self.check_board(board);
        }
    }

    fn input(&self) -> Option<Input> {
        Some(Input::of_boards(Format::GRID, &self.boards))
    }

    fn shrinkable_boards(&mut self) -> Option<&mut Vec<Board>> {
        Some(&mut self.boards)
    }
}

impl SolverAgreement {
    fn check_board(&self, board: &Board) {
        let solver = self.thresholds.solver().threads(self.threads);
        let portable = Solver::new().tuned(Tuning { vector: false, ..self.thresholds.tuning() });
        let solution = proved_solution(&solver, board);
        let count = solution.placement.len();
        assert_eq!(Solver::new().count(board), count, "the usual settings differ");
        assert!(portable.solve(board) == solution, "threads or instructions changed the solution");
        if let Some(tiny) = TinyBoard::new(board) {
            assert_eq!(usize::from(table::count(tiny)), count, "the table differs");
        }
        if let Some(small) = SmallBoard::new(board) {
            assert_eq!(solver.count_small(&small), count, "packing differs");
            assert_eq!(portable.count_small(&small), count, "packing differs without vectors");
        }
        let open_cells = board.count(Cell::Open);
        if open_cells <= MOST_BACKTRACKED_CELLS {
            let found = backtrack::solve(board).map(|placement| placement.len());
            assert_eq!(found, Ok(count), "backtracking differs");
            assert!(plain::shortest_chain(board, &solution.placement).is_empty());
            if let Some((_, fewer)) = solution.placement.split_first() {
                assert_eq!(plain::shortest_chain(board, fewer).len(), 1, "a hint is too long");
            }
        } else if open_cells <= MOST_PLAINLY_MATCHED_CELLS {
            let found = plain::solve(board).unwrap().placement.len();
            assert_eq!(found, count, "the plain matcher differs");
        }
    }
}
