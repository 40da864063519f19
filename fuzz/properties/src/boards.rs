//! Boards from a fuzzer's choices, biased to what random cells never give: long runs, few walls,
//! staircases, and sizes at which the code changes method.

use firenet_board::generate::{Density, Generator, Shape};
use firenet_board::{Board, Cell};
use firenet_parser::{Format, Writer};

use crate::canvas::Canvas;
use crate::choices::Choices;

/// The table's, the small matchers', a vector's, three lanes' and one, two and three words'.
const THRESHOLDS: [usize; 8] = [4, 10, 16, 32, 48, 64, 128, 192];

const MOST_SIDE: usize = 200;

fn side(choices: &mut Choices<'_>, most: usize) -> usize {
    let (kind, detail) = (choices.below(4), usize::from(choices.byte()));
    let side = match kind {
        0 => 1 + detail % 6,
        1 => 1 + detail % most,
        _ => THRESHOLDS[detail % 8] + detail / 8 % 3 - 1,
    };
    side.min(most)
}

/// A board that the format can spell, of up to `most_cells`.
pub fn board(choices: &mut Choices<'_>, format: &Format, most_cells: usize) -> Board {
    let (rows, cols) = if format.square {
        let side = side(choices, most_cells.isqrt());
        (side, side)
    } else {
        // A thin board crosses words and tiles at little cost.
        let first = side(choices, MOST_SIDE.min(most_cells.div_ceil(2)));
        let second = side(choices, MOST_SIDE.min(most_cells / first));
        if choices.one_in(2) { (first, second) } else { (second, first) }
    };
    let mut canvas = Canvas::copy_of(&shaped(choices, format, rows, cols));
    if choices.one_in(2) {
        canvas.turn_upside_down();
    }
    // Strokes along a row, a column or a diagonal. The shortest is one cell.
    for _ in 0..choices.pick(&[0, 0, 0, 1, 1, 2, 4, 8]) {
        let (row, col) = (choices.below(rows), choices.below(cols));
        let (down, right) = choices.pick(&[(0, 1), (1, 0), (1, 1)]);
        let (length, cell) = (side(choices, MOST_SIDE), choices.pick(format.cells()));
        let stroke = (0..length).map(|step| (row + step * down, col + step * right));
        stroke
            .take_while(|&(row, col)| row < rows && col < cols)
            .for_each(|(row, col)| canvas.set(row, col, cell));
    }
    canvas.finish()
}

/// One of the shapes of `firenet gen`.
pub fn shaped(choices: &mut Choices<'_>, format: &Format, rows: usize, cols: usize) -> Board {
    let shape = Shape::ALL.get(choices.below(2 * Shape::ALL.len())).unwrap_or(&Shape::Random);
    let walls = Some(choices.pick(&[10.0, 0.3, 2.0, 5.0, 15.0, 25.0, 50.0, 80.0]));
    let pits = choices.pick(&[0.0, 0.0, 5.0, 40.0, 90.0]);
    let pits = if format.cells().contains(&Cell::Pit) { pits } else { 0.0 };
    let mut generator = Generator::new(choices.below(1 << 16) as u64);
    generator.board(*shape, rows, cols, Density { walls, pits }).expect("the sides are in range")
}

/// As many boards as one file of the format can hold, up to `most_boards`.
pub fn file(
    choices: &mut Choices<'_>,
    format: &Format,
    most_boards: usize,
    most_cells: usize,
) -> Vec<Board> {
    let count = choices.within(1..=most_boards.min(format.most_boards()));
    (0..count).map(|_| board(choices, format, most_cells)).collect()
}

/// Any format, and the main one half of the time.
pub fn format(choices: &mut Choices<'_>) -> &'static Format {
    Format::ALL.get(choices.below(2 * Format::ALL.len())).unwrap_or(Format::FIRENET)
}

pub fn redrawn(rows: usize, cols: usize, cell: impl FnMut(usize, usize) -> Cell) -> Board {
    Board::from_fn(rows, cols, cell).expect("the sides are in range")
}

/// The file that holds these boards.
pub fn written(format: &'static Format, boards: &[Board]) -> Vec<u8> {
    let mut writer = Writer::new(Vec::new(), format, boards.len()).unwrap();
    boards.iter().for_each(|board| writer.board(board, &[]).unwrap());
    writer.finish().unwrap()
}
