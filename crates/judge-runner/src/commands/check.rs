//! `firenet check`.

use std::path::PathBuf;

use clap::Args;
use firenet_board::{Board, PlacementError, Position, check_placement};
use firenet_parser::Format;
use firenet_solver::Solver;

use crate::input::{DrawnBoard, Input};
use crate::options::{FormatArgument, cores};
use crate::render::canvas::Canvas;
use crate::render::picture::{MAX_SIDE, is_drawable};
use crate::render::style::{BAD, GOOD, NOTABLE};
use crate::render::text::counted;
use crate::stop::{Stop, print};

#[derive(Args)]
pub struct Arguments {
    /// A file of boards with O for each blockhouse; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    #[command(flatten)]
    format: FormatArgument,
}

/// On a board that is too large to draw, this many cells are drawn around two that hit each other.
const SURROUNDINGS: usize = 3;

pub fn run(arguments: &Arguments) -> Result<(), Stop> {
    let format = arguments.format.format;
    let mut input = Input::open(&arguments.file, format)?.with_blockhouses();
    let solver = Solver::new().threads(cores());
    let mut number = 0_u64;
    let mut are_all_legal = true;
    while let Some(boards) = input.boards()? {
        let mut text = String::new();
        for DrawnBoard { board, blockhouses } in boards {
            number += 1;
            let result = match check_placement(&board, &blockhouses) {
                Ok(()) => legal(&board, blockhouses.len(), format, solver),
                Err(fault) => {
                    are_all_legal = false;
                    let picture = draw_fault(&board, &blockhouses, fault, format);
                    format!("{BAD}illegal{BAD:#}: {fault}\n{picture}")
                }
            };
            text += &format!("board {number}: {result}");
        }
        match print(&text) {
            // The boards so far still decide the status.
            Err(Stop::ClosedPipe) => break,
            printed => printed?,
        }
    }
    if are_all_legal { Ok(()) } else { Err(Stop::WRONG) }
}

fn legal(board: &Board, placed: usize, format: &Format, solver: Solver<'_>) -> String {
    let most = solver.count(board);
    let has = counted(placed, "blockhouse");
    if placed == most {
        return format!("{GOOD}legal and the largest{GOOD:#}, with {has}\n");
    }
    let result =
        format!("{NOTABLE}legal but not the largest{NOTABLE:#}: it has {has}, and {most} can fit");
    if !is_drawable(board) {
        return format!(
            "{result}; the board is too large to draw, but `firenet solve --json` places them\n"
        );
    }
    let picture = Canvas::new(board, format).with_blockhouses(&solver.solve(board).placement);
    format!("{result}:\n{}", picture.lines("  "))
}

/// Draws the two blockhouses: on the whole board, or on the part around them if that is too large.
fn draw_fault(
    board: &Board,
    placement: &[Position],
    fault: PlacementError,
    format: &Format,
) -> String {
    let PlacementError::Hit(first, second) = fault else { return String::new() };
    let draw =
        |canvas: Canvas| canvas.with_blockhouses(placement).with_hit(first, second).lines("  ");
    if is_drawable(board) {
        return draw(Canvas::new(board, format));
    }
    let around = |first: usize, second: usize, side: usize| {
        first.saturating_sub(SURROUNDINGS)..side.min(second + SURROUNDINGS + 1)
    };
    let rows = around(first.row(), second.row(), board.rows());
    let cols = around(first.col(), second.col(), board.cols());
    if rows.len().max(cols.len()) > MAX_SIDE {
        return "  (they are too far apart to draw)\n".to_owned();
    }
    let corner = Position::new(rows.start, cols.start);
    format!("  from {corner}:\n{}", draw(Canvas::of_part(board, format, rows, cols)))
}
