//! The shrinker's steps that make one board of a failing file smaller.

use std::ops::Range;

use firenet_board::{Board, Cell};
use firenet_problem::mistakes::Orientation;
use firenet_problem::size::{Rank, Size, rank};

use super::shrinker::{Shrinker, Stopped};

/// How many of the simplest boards are tried in place of one in a sequence. In the main format,
/// these are all up to 2 × 2.
const SIMPLEST_BOARDS: usize = 18;

/// Walls and pits are opened in at most this many groups, so on a large board not one by one.
const MOST_GROUPS: usize = 64;

/// If a side has more bands than this, only those at its two ends are cut out.
const MOST_BANDS: usize = 8;

impl Shrinker<'_> {
    pub(crate) fn shrink_board(&mut self, index: usize) -> Result<(), Stopped> {
        // A board that fails alone is held against every smaller one at the end of the search.
        if self.length() > 1 {
            self.try_simplest_boards(index)?;
        }
        loop {
            let before = self.rank_of(index);
            self.cut_lines(index)?;
            self.open_cells(index)?;
            if self.rank_of(index) == before {
                return Ok(());
            }
        }
    }

    fn rank_of(&self, index: usize) -> Rank {
        rank(&self.best.boards[index])
    }

    fn try_simplest_boards(&mut self, index: usize) -> Result<(), Stopped> {
        for board in self.small.boards().take(SIMPLEST_BOARDS) {
            if rank(&board) >= self.rank_of(index) || self.replace_if_it_fails(index, board)? {
                break;
            }
        }
        Ok(())
    }

    /// Cuts out bands of rows and columns, wide ones first.
    fn cut_lines(&mut self, index: usize) -> Result<(), Stopped> {
        let mut width = Size::of(&self.best.boards[index]).longer_side() / 2;
        while width > 0 {
            if !self.cut_once(index, width)? {
                width /= 2;
            }
        }
        Ok(())
    }

    /// Keeps the first cut of this width after which the file still fails, if there is one.
    fn cut_once(&mut self, index: usize, width: usize) -> Result<bool, Stopped> {
        let board = self.best.boards[index].clone();
        for cut in Cut::all(&board, width, self.format.square) {
            if self.replace_if_it_fails(index, cut.apply(&board))? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Opens walls and pits in groups, large groups first.
    fn open_cells(&mut self, index: usize) -> Result<(), Stopped> {
        let mut group = self.rank_of(index).closed_cells;
        while group > 0 && self.rank_of(index).closed_cells <= MOST_GROUPS * group {
            let mut start = 0;
            while start < self.rank_of(index).closed_cells {
                let opened = with_cells_opened(&self.best.boards[index], start..start + group);
                if !self.replace_if_it_fails(index, opened)? {
                    start += group;
                }
            }
            group /= 2;
        }
        Ok(())
    }

    /// A failure may need two boards to be equal, or to be images of each other. So it first
    /// replaces all such boards together, and then this one alone.
    fn replace_if_it_fails(&mut self, index: usize, new: Board) -> Result<bool, Stopped> {
        let old = &self.best.boards[index];
        let mut together = self.best.boards.clone();
        for other in &mut together {
            if let Some(orientation) = Orientation::ALL.iter().find(|it| it.turn(old) == *other) {
                *other = orientation.turn(&new);
            }
        }
        let mut alone = self.best.boards.clone();
        alone[index] = new;
        if together != alone && self.keep_if_it_fails(together)? {
            return Ok(true);
        }
        self.keep_if_it_fails(alone)
    }
}

/// Rows and columns to take out of a board together. Either range may be empty.
struct Cut {
    rows: Range<usize>,
    cols: Range<usize>,
}

impl Cut {
    /// A board that must stay square loses a band of rows and a band of columns at once.
    fn all(board: &Board, width: usize, stays_square: bool) -> Vec<Self> {
        let row_bands = bands(board.rows(), width);
        let column_bands = bands(board.cols(), width);
        let mut cuts = Vec::new();
        if stays_square {
            for rows in &row_bands {
                for cols in &column_bands {
                    cuts.push(Self { rows: rows.clone(), cols: cols.clone() });
                }
            }
        } else {
            cuts.extend(row_bands.into_iter().map(|rows| Self { rows, cols: 0..0 }));
            cuts.extend(column_bands.into_iter().map(|cols| Self { rows: 0..0, cols }));
        }
        cuts
    }

    fn apply(&self, board: &Board) -> Board {
        let before_cut =
            |line, cut: &Range<usize>| if line < cut.start { line } else { line + cut.len() };
        let size =
            Size { rows: board.rows() - self.rows.len(), cols: board.cols() - self.cols.len() };
        size.board(|row, col| board.cell(before_cut(row, &self.rows), before_cut(col, &self.cols)))
    }
}

/// Bands of `width` lines along a side, from its far end to its start. None is the whole side.
fn bands(side: usize, width: usize) -> Vec<Range<usize>> {
    if width >= side {
        return Vec::new();
    }
    let count = side / width;
    let mut bands = Vec::new();
    bands.push(side - width..side);
    for band in (0..count - 1).rev() {
        if count <= MOST_BANDS || band == 0 {
            bands.push(band * width..(band + 1) * width);
        }
    }
    bands
}

/// The walls and pits are numbered from 0 in reading order, and those in `numbers` are opened.
fn with_cells_opened(board: &Board, numbers: Range<usize>) -> Board {
    let mut next_number = 0;
    Size::of(board).board(|row, col| {
        let cell = board.cell(row, col);
        if cell == Cell::Open {
            return cell;
        }
        let number = next_number;
        next_number += 1;
        if numbers.contains(&number) { Cell::Open } else { cell }
    })
}
