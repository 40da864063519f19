//! Boards from a fuzzer's choices, biased to what random cells never give: long runs, few walls,
//! staircases, and sizes at which the code changes method.

use firenet_board::generate::{Density, Generator, Shape};
use firenet_board::{Board, Cell};
use firenet_parser::Format;

use super::canvas::Canvas;
use crate::Choices;

/// The sides at which the code changes method: the limits of the table (4) and of the small
/// matchers (10 and 16), the bytes in a vector (32), three lanes of 16, and one to three words.
const BOUNDARY_SIDES: [usize; 8] = [4, 10, 16, 32, 48, 64, 128, 192];

/// A little more than the last of those.
const LARGEST_SIDE: usize = 200;

/// Any format, and the main one half of the time.
pub fn format(choices: &mut Choices<'_>) -> &'static Format {
    choices.pick_half_the_time(Format::ALL).unwrap_or(Format::FIRENET)
}

/// Up to `most_boards` boards that one file of the format can hold, each of up to `most_cells`.
pub fn file(
    choices: &mut Choices<'_>,
    format: &Format,
    most_boards: usize,
    most_cells: usize,
) -> Vec<Board> {
    let length = 1..=most_boards.min(format.most_boards());
    choices.list(length, |choices| board(choices, format, most_cells))
}

/// A board that the format can spell, of up to `most_cells`.
pub fn board(choices: &mut Choices<'_>, format: &Format, most_cells: usize) -> Board {
    let (rows, cols) = rows_and_cols(choices, format, most_cells);
    let mut board = shaped(choices, format, rows, cols);
    if choices.one_in(2) {
        board = upside_down(&board);
    }
    let mut canvas = Canvas::copy_of(&board);
    let strokes = choices.pick(&[0, 0, 0, 1, 1, 2, 4, 8]);
    for _ in 0..strokes {
        add_stroke(choices, format, &mut canvas);
    }
    canvas.finish()
}

fn rows_and_cols(choices: &mut Choices<'_>, format: &Format, most_cells: usize) -> (usize, usize) {
    if format.square {
        let side = side(choices, most_cells.isqrt());
        return (side, side);
    }
    // The first side may be long, since a thin board crosses words and tiles at little cost.
    let first = side(choices, LARGEST_SIDE.min(most_cells.div_ceil(2)));
    let second = side(choices, LARGEST_SIDE.min(most_cells / first));
    if choices.one_in(2) { (first, second) } else { (second, first) }
}

/// A very short side, any side, or, half of the time, one that is at or next to a boundary.
fn side(choices: &mut Choices<'_>, most: usize) -> usize {
    let kind = choices.below(4);
    let detail = usize::from(choices.byte());
    let side = match kind {
        0 => 1 + detail % 6,
        1 => 1 + detail % most,
        _ => {
            let boundary = BOUNDARY_SIDES[detail % BOUNDARY_SIDES.len()];
            let nearby = [boundary - 1, boundary, boundary + 1];
            nearby[detail / BOUNDARY_SIDES.len() % nearby.len()]
        }
    };
    side.min(most)
}

/// One of the shapes of `firenet gen`.
pub fn shaped(choices: &mut Choices<'_>, format: &Format, rows: usize, cols: usize) -> Board {
    let shape = *choices.pick_half_the_time(Shape::ALL).unwrap_or(&Shape::Random);
    let wall_percent = choices.pick(&[10.0, 0.3, 2.0, 5.0, 15.0, 25.0, 50.0, 80.0]);
    let pit_percent = choices.pick(&[0.0, 0.0, 5.0, 40.0, 90.0]);
    let has_pits = format.cells().contains(&Cell::Pit);
    let density =
        Density { walls: Some(wall_percent), pits: if has_pits { pit_percent } else { 0.0 } };
    let seed = choices.below(1 << 16) as u64;
    Generator::new(seed).board(shape, rows, cols, density).expect("the sides are in range")
}

/// Sets some cells along a row, a column or a diagonal to one kind.
fn add_stroke(choices: &mut Choices<'_>, format: &Format, canvas: &mut Canvas) {
    let mut row = choices.below(canvas.rows);
    let mut col = choices.below(canvas.cols);
    let (down, right) = choices.pick(&[(0, 1), (1, 0), (1, 1)]);
    let length = side(choices, LARGEST_SIDE);
    let cell = choices.pick(format.cells());
    for _ in 0..length {
        if row == canvas.rows || col == canvas.cols {
            break;
        }
        canvas.set(row, col, cell);
        row += down;
        col += right;
    }
}

pub fn upside_down(board: &Board) -> Board {
    from_fn(board.rows(), board.cols(), |row, col| board.cell(board.rows() - 1 - row, col))
}

pub fn mirrored(board: &Board) -> Board {
    from_fn(board.rows(), board.cols(), |row, col| board.cell(row, board.cols() - 1 - col))
}

pub fn transposed(board: &Board) -> Board {
    from_fn(board.cols(), board.rows(), |row, col| board.cell(col, row))
}

/// [`Board::from_fn`], for sides that are known to be in range.
pub fn from_fn(rows: usize, cols: usize, cell: impl FnMut(usize, usize) -> Cell) -> Board {
    Board::from_fn(rows, cols, cell).expect("the sides are in range")
}
