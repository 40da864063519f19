//! Boards put together into input files.

use std::path::PathBuf;

use firenet_board::Board;
use firenet_parser::Format;

/// The boards, and the cells, that a contest-sized file has at most.
pub const CONTEST_FILE: (usize, usize) = (24, 60_000);

/// The most boards in any file.
pub const LONGEST_FILE: usize = 4096;

/// Where a file came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    Sample,
    Traps,
    Shapes,
    Extremes,
    Random,
    Orders,
    Sweep,
    User(PathBuf),
}

pub fn contest_sized(
    boards: impl IntoIterator<Item = Board>,
    format: &'static Format,
) -> impl Iterator<Item = Vec<Board>> {
    let mut boards = boards.into_iter();
    std::iter::from_fn(move || next_file(&mut boards, format, CONTEST_FILE))
}

/// Files of small boards that double in length, so that an early failure is a short one.
pub fn batches(
    mut boards: impl Iterator<Item = Board>,
    format: &'static Format,
) -> impl Iterator<Item = Vec<Board>> {
    let mut length = 16;
    std::iter::from_fn(move || {
        length = LONGEST_FILE.min(2 * length);
        next_file(&mut boards, format, (length, usize::MAX))
    })
}

/// Takes boards until the file has as many boards or cells as asked, or as the format allows.
fn next_file(
    boards: &mut impl Iterator<Item = Board>,
    format: &Format,
    (most_boards, most_cells): (usize, usize),
) -> Option<Vec<Board>> {
    let (mut file, mut cells) = (Vec::new(), 0);
    while file.len() < most_boards.min(format.most_boards())
        && cells < most_cells
        && let Some(board) = boards.next()
    {
        cells += board.rows() * board.cols();
        file.push(board);
    }
    (!file.is_empty()).then_some(file)
}
