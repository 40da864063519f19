//! Proved answers, as a format prints them.

use std::io::{self, Write};
use std::sync::{LazyLock, OnceLock};

use firenet_board::{Board, Position, TinyBoard, check_proof};
use firenet_parser::{Answers, Format};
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
    // The same small boards come up for shrinking, for diagnosis and for each student of a class.
    static COUNTS: LazyLock<Vec<OnceLock<u8>>> = LazyLock::new(|| vec![OnceLock::new(); 1 << 16]);
    if format.answers != Answers::Placement
        && let Some(TinyBoard(bits)) = TinyBoard::new(board)
    {
        let count = COUNTS[usize::from(bits)].get_or_init(|| proved(board).len() as u8);
        return format.write_answer(out, number, usize::from(*count), &[]);
    }
    let placement = proved(board);
    format.write_answer(out, number, placement.len(), &placement)
}

fn proved(board: &Board) -> Vec<Position> {
    let solution = Solver::new().solve(board);
    let proof = check_proof(board, &solution.placement, &solution.cover);
    assert_eq!(proof, Ok(()), "on {board:?}");
    solution.placement
}
