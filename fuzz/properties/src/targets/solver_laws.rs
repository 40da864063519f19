//! The answers to related boards.

use firenet_board::{Board, Cell};
use firenet_parser::Format;
use firenet_solver::Solver;
use serde::{Deserialize, Serialize};

use crate::draw::boards;
use crate::draw::canvas::Canvas;
use crate::solving::Thresholds;
use crate::{Case, Choices, Input, json};

/// Turning or mirroring changes nothing, boards joined by a wall add up, and changing one cell
/// changes the answer only a little.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SolverLaws {
    thresholds: Thresholds,
    /// The cell to change. Each number wraps round at the board's side.
    changed_row: usize,
    changed_col: usize,
    /// The laws are checked on the first, and the last is joined to it. They may be the same.
    #[serde(with = "json::boards")]
    boards: Vec<Board>,
}

impl Case for SolverLaws {
    fn draw(choices: &mut Choices<'_>) -> Self {
        let cells = choices.size_limit(80, 17_000);
        let thresholds = Thresholds::draw(choices, cells);
        let changed_row = choices.below(256);
        let changed_col = choices.below(256);
        let first = boards::board(choices, Format::GRID, cells);
        let last = boards::board(choices, Format::GRID, cells / 4);
        Self { thresholds, changed_row, changed_col, boards: vec![first, last] }
    }

    fn check(&self) {
        let solver = self.thresholds.solver();
        let first = self.boards.first().expect("the case has a board");
        let last = self.boards.last().expect("the case has a board");
        let answer = solver.count(first);

        // Every other orientation is made of these two.
        for turned in [boards::transposed(first), boards::mirrored(first)] {
            assert_eq!(
                solver.count(&turned),
                answer,
                "turning it into {turned:?} changed the answer"
            );
        }
        let sum = answer + solver.count(last);
        assert_eq!(solver.count(&joined_by_wall(first, last)), sum, "the parts do not add up");
        self.check_changed_cell(&solver, first, answer);
    }

    fn input(&self) -> Option<Input> {
        Some(Input::of_boards(Format::GRID, &self.boards))
    }

    fn shrinkable_boards(&mut self) -> Option<&mut Vec<Board>> {
        Some(&mut self.boards)
    }
}

impl SolverLaws {
    fn check_changed_cell(&self, solver: &Solver<'_>, board: &Board, answer: usize) {
        let row = self.changed_row % board.rows();
        let col = self.changed_col % board.cols();
        let answer_with = |cell| {
            if cell == board.cell(row, col) {
                return answer;
            }
            let mut canvas = Canvas::copy_of(board);
            canvas.set(row, col, cell);
            solver.count(&canvas.finish())
        };
        let open = answer_with(Cell::Open);
        let pit = answer_with(Cell::Pit);
        let wall = answer_with(Cell::Wall);
        assert!((pit..=pit + 1).contains(&open), "a pit must cost 0 or 1, not {open} - {pit}");
        assert!((pit..=pit + 2).contains(&wall), "a wall must add 0 to 2, not {wall} - {pit}");
    }
}

/// The two side by side, or one above the other if they are tall. The line between them and any
/// space left over are walls, since a board gives a wall for every cell outside it.
fn joined_by_wall(first: &Board, last: &Board) -> Board {
    let most_rows = first.rows().max(last.rows());
    let most_cols = first.cols().max(last.cols());
    if most_rows <= most_cols {
        let last_start = first.cols() + 1;
        boards::from_fn(most_rows, last_start + last.cols(), |row, col| {
            if col < last_start { first.cell(row, col) } else { last.cell(row, col - last_start) }
        })
    } else {
        let last_start = first.rows() + 1;
        boards::from_fn(last_start + last.rows(), most_cols, |row, col| {
            if row < last_start { first.cell(row, col) } else { last.cell(row - last_start, col) }
        })
    }
}
