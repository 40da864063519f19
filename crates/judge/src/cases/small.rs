//! The boards that are few enough to try every one.

use firenet_board::{Board, Cell};
use firenet_parser::Format;

pub const SMALL_SIDE: usize = 4;

/// Trying every small board may take this many executions, where a file holds only a few.
const MOST_EXECUTIONS: usize = 5000;

/// Every small board of a format.
#[derive(Debug)]
pub struct SmallBoards {
    format: &'static Format,
    sizes: Vec<(usize, usize)>,
    pub count: usize,
    /// Every size of up to this many cells, with sides up to 4, is included.
    pub cells: usize,
}

impl SmallBoards {
    pub fn of(format: &'static Format) -> Self {
        let most = MOST_EXECUTIONS.saturating_mul(format.most_boards()).min(100_000);
        let mut small = Self { format, sizes: Vec::new(), count: 0, cells: 0 };
        for cells in 1..=SMALL_SIDE * SMALL_SIDE {
            let sizes = (1..=SMALL_SIDE).map(|rows| (rows, cells / rows));
            let is_allowed = |&(rows, cols): &(usize, usize)| {
                rows * cols == cells && cols <= SMALL_SIDE && (rows == cols || !format.square)
            };
            let sizes: Vec<_> = sizes.filter(is_allowed).collect();
            let count = small.count + sizes.len() * format.cells().len().pow(cells as u32);
            if count > most {
                break;
            }
            if !sizes.is_empty() {
                (small.count, small.cells) = (count, cells);
                small.sizes.extend(sizes);
            }
        }
        small
    }

    pub fn includes(&self, size: (usize, usize)) -> bool {
        self.sizes.contains(&size)
    }

    /// The least of them: one open cell.
    pub fn simplest() -> Board {
        Board::from_fn(1, 1, |_, _| Cell::Open).expect("a side of 1 is allowed")
    }

    /// In the order of [`rank`], each made only when it is asked for.
    pub fn boards(&self) -> impl Iterator<Item = Board> + use<> {
        let kinds = self.format.cells();
        self.sizes.clone().into_iter().flat_map(move |(rows, cols)| {
            let all = (0..=rows * cols)
                .flat_map(move |closed| fillings(rows * cols, closed, kinds.len() - 1));
            all.map(move |digits| {
                Board::from_fn(rows, cols, |row, col| kinds[digits[row * cols + col]])
                    .expect("small sides are allowed")
            })
        })
    }
}

/// A digit for each cell, in reading order. 0 is open.
type Digits = [usize; SMALL_SIDE * SMALL_SIDE];

/// Every way to give `closed` cells a digit from 1 to `top`, counting down. So of two boards with as
/// many walls, the one that has them earlier comes first.
fn fillings(cells: usize, closed: usize, top: usize) -> impl Iterator<Item = Digits> {
    let mut first = Digits::default();
    first[..closed].fill(top);
    std::iter::successors(Some(first), move |last| {
        // The last digit that can fall, and leave room after it for the other closed cells.
        (0..cells).rev().find_map(|place| {
            let mut next = *last;
            next[place] = last[place].checked_sub(1)?;
            let rest = closed - next[..=place].iter().filter(|&&digit| digit > 0).count();
            next[place + 1..].fill(0);
            next[place + 1..cells].get_mut(..rest)?.fill(top);
            Some(next)
        })
    })
}

/// What "smaller" means: fewer cells, then fewer rows, then fewer walls and pits.
pub fn rank(board: &Board) -> (usize, usize, usize) {
    let cells = board.rows() * board.cols();
    (cells, board.rows(), cells - board.count(Cell::Open))
}
