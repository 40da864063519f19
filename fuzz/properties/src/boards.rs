//! Boards from a fuzzer's choices, biased to what random cells never give: long runs, few walls,
//! staircases, and sizes at which the code changes method.

use arbitrary::{Result, Unstructured};
use firenet_board::generate::{Density, Generator, Shape};
use firenet_board::{Board, Cell};
use firenet_parser::Format;

/// The table's, the small matchers', a vector's, three lanes' and one, two and three words'.
const THRESHOLDS: [usize; 8] = [4, 10, 16, 32, 48, 64, 128, 192];

fn side(choices: &mut Unstructured<'_>, most: usize) -> Result<usize> {
    let side = match choices.int_in_range(0..=3)? {
        0 => choices.int_in_range(1..=6)?,
        1 => choices.int_in_range(1..=most)?,
        _ => choices.choose(&THRESHOLDS)? + choices.int_in_range(0..=2)? - 1,
    };
    Ok(side.min(most))
}

/// A board that the format can spell, with sides up to `most`.
pub fn board(choices: &mut Unstructured<'_>, format: &Format, most: usize) -> Result<Board> {
    let rows = side(choices, most)?;
    let cols = if format.square { rows } else { side(choices, most)? };
    let shape = if choices.ratio(1, 2)? { Shape::Random } else { *choices.choose(Shape::ALL)? };
    let walls = Some(*choices.choose(&[10.0, 0.3, 2.0, 5.0, 15.0, 25.0, 50.0, 80.0])?);
    let has_pits = format.cells().contains(&Cell::Pit);
    let pits = if has_pits { *choices.choose(&[0.0, 0.0, 5.0, 40.0, 90.0])? } else { 0.0 };
    let base = Generator::new(choices.arbitrary::<u16>()?.into()).board(
        shape,
        rows,
        cols,
        Density { walls, pits },
    );
    let base = base.expect("the sides are in range");
    let mut cells: Vec<_> = (0..rows * cols).map(|at| base.cell(at / cols, at % cols)).collect();
    // Strokes along a row, a column or a diagonal. The shortest is one cell.
    for _ in 0..choices.int_in_range(0..=8)? {
        let (row, col) = (choices.choose_index(rows)?, choices.choose_index(cols)?);
        let (down, right) = *choices.choose(&[(0, 1), (1, 0), (1, 1)])?;
        let (length, cell) = (side(choices, most)?, *choices.choose(format.cells())?);
        let stroke = (0..length).map(|step| (row + step * down, col + step * right));
        stroke
            .filter(|&(row, col)| row < rows && col < cols)
            .for_each(|(row, col)| cells[row * cols + col] = cell);
    }
    let is_flipped = choices.arbitrary()?;
    Ok(redrawn(rows, cols, |row, col| {
        cells[if is_flipped { rows - 1 - row } else { row } * cols + col]
    }))
}

/// As many boards as one file of the format can hold, up to `most_boards`.
pub fn file(
    choices: &mut Unstructured<'_>,
    format: &Format,
    most_boards: usize,
    most_side: usize,
) -> Result<Vec<Board>> {
    let count = choices.int_in_range(1..=most_boards.min(format.most_boards()))?;
    (0..count).map(|_| board(choices, format, most_side)).collect()
}

/// Any format, and the main one half of the time.
pub fn format(choices: &mut Unstructured<'_>) -> Result<&'static Format> {
    Ok(Format::ALL.get(choices.choose_index(2 * Format::ALL.len())?).unwrap_or(Format::FIRENET))
}

pub fn redrawn(rows: usize, cols: usize, cell: impl FnMut(usize, usize) -> Cell) -> Board {
    Board::from_fn(rows, cols, cell).expect("the sides are in range")
}
