//! Boards put together into input files.

use std::path::PathBuf;

use firenet_board::Board;
use firenet_parser::Format;

use crate::size::cell_count;

/// The most boards in a contest-sized file.
pub const CONTEST_BOARDS: usize = 24;

/// A contest-sized file ends with the board that brings it to this many cells.
pub const CONTEST_CELLS: usize = 60_000;

/// The most boards in any file.
pub const LONGEST_FILE: usize = 4096;

/// The boards of one of Firenet's own files.
pub struct OwnFile {
    pub origin: Origin,
    pub boards: Vec<Board>,
}

/// Where a file came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    Sample,
    Traps,
    Shapes,
    Extremes,
    Random,
    Densities,
    Orders,
    LongFile,
    Sweep,
    User(PathBuf),
}

impl Origin {
    /// Whether the time limit holds for such a file as a whole, as it does for a contest's.
    pub fn decides_speed(&self) -> bool {
        !matches!(self, Self::Densities | Self::Orders | Self::LongFile | Self::Sweep)
    }
}

/// Parts boards into files of the size that a contest would use.
pub fn contest_sized(
    boards: impl IntoIterator<Item = Board>,
    format: &'static Format,
) -> impl Iterator<Item = Vec<Board>> {
    let mut boards = boards.into_iter();
    std::iter::from_fn(move || next_file(&mut boards, format, CONTEST_BOARDS, CONTEST_CELLS))
}

/// Files of small boards that double in length, so that an early failure is a short one.
pub fn batches(
    mut boards: impl Iterator<Item = Board>,
    format: &'static Format,
) -> impl Iterator<Item = Vec<Board>> {
    let mut length = 16;
    std::iter::from_fn(move || {
        length = LONGEST_FILE.min(2 * length);
        next_file(&mut boards, format, length, usize::MAX)
    })
}

/// Takes boards until the file has as many boards or cells as asked, or as the format allows.
fn next_file(
    boards: &mut impl Iterator<Item = Board>,
    format: &Format,
    most_boards: usize,
    most_cells: usize,
) -> Option<Vec<Board>> {
    let mut file = Vec::new();
    let mut cells = 0;
    while file.len() < most_boards.min(format.most_boards())
        && cells < most_cells
        && let Some(board) = boards.next()
    {
        cells += cell_count(&board);
        file.push(board);
    }
    (!file.is_empty()).then_some(file)
}
