//! The boards that are few enough to try every one.

use firenet_board::{Board, Cell};
use firenet_parser::Format;

use crate::size::Size;

pub const SMALL_SIDE: usize = 4;

/// The most small boards that a format may have.
const MOST_BOARDS: usize = 100_000;

/// Trying every small board may take this many executions, where a file holds only a few.
const MOST_EXECUTIONS: usize = 5000;

/// Every small board of a format.
#[derive(Debug)]
pub struct SmallBoards {
    format: &'static Format,
    sizes: Vec<Size>,
    pub count: usize,
    /// Every size of up to this many cells, with sides up to 4, is included.
    pub cells: usize,
}

impl SmallBoards {
    /// Takes all sizes with 1 cell, then all with 2, and so on, for as long as they are few enough.
    pub fn of(format: &'static Format) -> Self {
        let most = MOST_EXECUTIONS.saturating_mul(format.most_boards()).min(MOST_BOARDS);
        let mut allowed: Vec<_> = Size::all_up_to(SMALL_SIDE, format.square).collect();
        allowed.sort_by_key(|size| size.cells());
        let mut small = Self { format, sizes: Vec::new(), count: 0, cells: 0 };
        for sizes in allowed.chunk_by(|left, right| left.cells() == right.cells()) {
            let cells = sizes[0].cells();
            let boards = sizes.len() * format.cells().len().pow(cells as u32);
            if small.count + boards > most {
                break;
            }
            small.sizes.extend(sizes);
            small.count += boards;
            small.cells = cells;
        }
        small
    }

    pub fn includes(&self, size: Size) -> bool {
        self.sizes.contains(&size)
    }

    /// The least of them: one open cell.
    pub fn simplest() -> Board {
        Size::square(1).board(|_, _| Cell::Open)
    }

    /// In the order of their [`Rank`](super::Rank), each made only when it is asked for.
    pub fn boards(&self) -> impl Iterator<Item = Board> + use<> {
        let kinds = self.format.cells();
        self.sizes.clone().into_iter().flat_map(move |size| boards_of_size(size, kinds))
    }
}

/// Those with the fewest walls and pits come first.
fn boards_of_size(size: Size, kinds: &'static [Cell]) -> impl Iterator<Item = Board> {
    let cells = size.cells();
    let top = kinds.len() - 1;
    let all = (0..=cells).flat_map(move |closed| fillings(cells, closed, top));
    all.map(move |digits| size.board(|row, col| kinds[digits[row * size.cols + col]]))
}

/// A digit for each cell, in reading order, which picks its kind. 0 is open.
type Digits = [usize; SMALL_SIDE * SMALL_SIDE];

/// Every way to give `closed` of the cells a digit from 1 to `top`, counting down: 110, 101, 011.
/// So of two boards with as many walls, the one that has them earlier comes first.
fn fillings(cells: usize, closed: usize, top: usize) -> impl Iterator<Item = Digits> {
    let mut first = Digits::default();
    first[..closed].fill(top);
    std::iter::successors(Some(first), move |last| next_filling(last, cells, closed, top))
}

/// Lowers the last digit that can be lowered, and makes the digits after it as large as can be.
fn next_filling(last: &Digits, cells: usize, closed: usize, top: usize) -> Option<Digits> {
    for place in (0..cells).rev().filter(|&place| last[place] > 0) {
        let mut next = *last;
        next[place] -= 1;
        let (start, rest) = next[..cells].split_at_mut(place + 1);
        let still_to_close = closed - start.iter().filter(|&&digit| digit > 0).count();
        if still_to_close <= rest.len() {
            rest.fill(0);
            rest[..still_to_close].fill(top);
            return Some(next);
        }
    }
    None
}
