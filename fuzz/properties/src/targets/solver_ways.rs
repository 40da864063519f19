//! Counting and listing the largest placements, against brute force.

use firenet_board::{Board, Cell, Position, check_placement};
use firenet_parser::Format;
use firenet_solver::ways;
use serde::{Deserialize, Serialize};

use crate::draw::boards;
use crate::{Case, Choices, Input, json};

/// The list is that of all legal placements, less those that are not the largest, in order. The
/// count is its length.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SolverWays {
    #[serde(with = "json::boards")]
    boards: Vec<Board>,
}

impl Case for SolverWays {
    fn draw(choices: &mut Choices<'_>) -> Self {
        let cells = choices.size_limit(12, 24);
        Self { boards: vec![boards::board(choices, Format::GRID, cells)] }
    }

    fn check(&self) {
        for board in &self.boards {
            let expected = largest_placements(board);
            assert_eq!(Vec::from_iter(ways::placements(board).unwrap()), expected);
            assert_eq!(ways::count(board).unwrap(), expected.len().into());
        }
    }

    fn input(&self) -> Option<Input> {
        Some(Input::of_boards(Format::GRID, &self.boards))
    }

    fn shrinkable_boards(&mut self) -> Option<&mut Vec<Board>> {
        Some(&mut self.boards)
    }
}

fn largest_placements(board: &Board) -> Vec<Vec<Position>> {
    let mut legal = vec![Vec::new()];
    for row in 0..board.rows() {
        for col in (0..board.cols()).filter(|&col| board.cell(row, col) == Cell::Open) {
            for index in 0..legal.len() {
                let larger = [&legal[index][..], &[Position::new(row, col)]].concat();
                if check_placement(board, &larger).is_ok() {
                    legal.push(larger);
                }
            }
        }
    }
    let most = legal.iter().map(Vec::len).max();
    legal.retain(|placement| Some(placement.len()) == most);
    legal.sort();
    legal
}
