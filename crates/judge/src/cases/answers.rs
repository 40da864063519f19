//! Proved answers, as a format prints them.

use std::io::{self, Write};

use firenet_board::{Board, check_proof};
use firenet_parser::Format;
use firenet_solver::Solver;

/// Writes the answer to board number `number` of a file, from 1.
///
/// # Panics
/// If the solver fails its proof: no answer is better than a wrong one.
pub fn write_proved_answer(
    out: impl Write,
    format: &Format,
    number: u64,
    board: &Board,
) -> io::Result<()> {
    let solution = Solver::new().solve(board);
    let proof = check_proof(board, &solution.placement, &solution.cover);
    assert_eq!(proof, Ok(()), "on {board:?}");
    format.write_answer(out, number, solution.placement.len(), &solution.placement)
}
