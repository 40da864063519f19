//! `firenet check`.

use std::path::PathBuf;

use clap::Args;
use firenet_board::{Board, PlacementError, Position, check_placement};
use firenet_parser::Format;
use firenet_solver::Solver;

use crate::input::Input;
use crate::options::{FormatArgument, cores};
use crate::render::canvas::Canvas;
use crate::render::picture::{MAX_SIDE, is_drawable};
use crate::render::style::{BAD, GOOD, NOTABLE};
use crate::render::text::counted;
use crate::stop::{Outcome, Stop, print_finding};

#[derive(Args)]
pub struct Arguments {
    /// A file of boards with O for each blockhouse; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    #[command(flatten)]
    format: FormatArgument,
}

pub fn run(arguments: &Arguments) -> Outcome {
    let format = arguments.format.format;
    let mut input = Input::open(&arguments.file, format)?.with_blockhouses();
    let solver = Solver::new().threads(cores());
    let (mut number, mut all_legal) = (0_u64, true);
    while let Some(boards) = input.boards()? {
        let mut text = String::new();
        for (board, placement) in boards {
            number += 1;
            let finding = match check_placement(&board, &placement) {
                Ok(()) => legal(&board, placement.len(), format, solver),
                Err(fault) => {
                    all_legal = false;
                    let picture = draw_fault(&board, &placement, fault, format);
                    format!("{BAD}illegal{BAD:#}: {fault}\n{picture}")
                }
            };
            text += &format!("board {number}: {finding}");
        }
        if !print_finding(&text)? {
            break;
        }
    }
    if all_legal { Ok(()) } else { Err(Stop::WRONG) }
}

fn legal(board: &Board, placed: usize, format: &Format, solver: Solver<'_>) -> String {
    let (most, has) = (solver.count(board), counted(placed, "blockhouse"));
    if placed == most {
        return format!("{GOOD}legal and the largest{GOOD:#}, with {has}\n");
    }
    let finding =
        format!("{NOTABLE}legal but not the largest{NOTABLE:#}: it has {has}, and {most} can fit");
    if !is_drawable(board) {
        return format!(
            "{finding}; the board is too large to draw, but `firenet solve --json` places them\n"
        );
    }
    let picture = Canvas::new(board, format).with_blockhouses(&solver.solve(board).placement);
    format!("{finding}:\n{}", picture.lines("  "))
}

/// Draws the two blockhouses: on the whole board, or on the part around them if that is too large.
fn draw_fault(
    board: &Board,
    placement: &[Position],
    fault: PlacementError,
    format: &Format,
) -> String {
    let PlacementError::Hit(first, second) = fault else { return String::new() };
    let reach = if is_drawable(board) { MAX_SIDE } else { 3 };
    let around = |first: usize, second: usize, side: usize| {
        first.saturating_sub(reach)..side.min(second + reach + 1)
    };
    let rows = around(first.row(), second.row(), board.rows());
    let cols = around(first.col(), second.col(), board.cols());
    if rows.len().max(cols.len()) > MAX_SIDE {
        return "  (they are too far apart to draw)\n".to_owned();
    }
    let corner = Position::new(rows.start, cols.start);
    let heading = if is_drawable(board) { String::new() } else { format!("  from {corner}:\n") };
    let canvas = Canvas::of_part(board, format, rows, cols).with_blockhouses(placement);
    heading + &canvas.with_hit(first, second).lines("  ")
}
