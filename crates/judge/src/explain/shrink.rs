//! From a failing file to the smallest one found: fewest boards, then size, then walls.
//!
//! It knows the program only through a function that tries some boards. A candidate is kept only
//! once it has been seen to fail, so the result fails however early the search is stopped.

use std::ops::Range;

use firenet_board::{Board, Cell};
use firenet_parser::Format;

use crate::cases::{SmallBoards, batches, rank};
use crate::mistakes::Orientation;

/// What trying some boards showed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attempt {
    Passes,
    /// It fails in the way being shrunk, perhaps visibly at the board with this index.
    Fails {
        suspect: Option<usize>,
    },
    /// It fails in another way, which may hide this one.
    FailsOtherwise,
    /// No more may be tried.
    Stop,
}

/// The smallest failing file found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shrunk {
    pub boards: Vec<Board>,
    /// The search for fewer boards came to its end.
    pub is_short: bool,
    /// It is one board, and every smaller board was tried.
    pub is_smallest: bool,
}

/// A sequence longer than this is not shrunk board by board.
const FEW_BOARDS: usize = 8;

/// A file longer than this is searched in fewer executions, and less thoroughly.
const MANY_BOARDS: usize = 64;

/// The most sequences of the very simplest boards that are tried.
const SIMPLEST_SEQUENCES: usize = 400;

/// `boards` must fail, and suit the format. `suspect` is as in [`Attempt::Fails`].
pub fn shrink(
    format: &'static Format,
    boards: Vec<Board>,
    suspect: Option<usize>,
    attempt: &mut dyn FnMut(&[Board]) -> Attempt,
) -> Shrunk {
    let best = Shrunk { boards, is_short: false, is_smallest: false };
    let mut search = Search { format, attempt, best };
    let _ = search.run(suspect);
    search.best
}

struct Search<'a> {
    format: &'static Format,
    attempt: &'a mut dyn FnMut(&[Board]) -> Attempt,
    best: Shrunk,
}

struct Stopped;

impl Search<'_> {
    fn run(&mut self, suspect: Option<usize>) -> Result<(), Stopped> {
        let small = SmallBoards::of(self.format);
        if self.adopt(vec![SmallBoards::simplest()])? {
            (self.best.is_short, self.best.is_smallest) = (true, true);
            return Ok(());
        }
        self.drop_boards(suspect)?;
        self.best.is_short = true;
        while self.best.boards.len() <= FEW_BOARDS {
            let length = self.best.boards.len();
            (0..length).try_for_each(|index| self.shrink_board(index, &small))?;
            self.try_simplest_sequences(&small)?;
            self.drop_boards(None)?;
            if self.best.boards.len() == length {
                break;
            }
        }
        if let [board] = &self.best.boards[..] {
            self.try_every_smaller_board(rank(board), &small)?;
        }
        Ok(())
    }

    fn trial(&mut self, boards: &[Board]) -> Result<Attempt, Stopped> {
        Some((self.attempt)(boards)).filter(|&trial| trial != Attempt::Stop).ok_or(Stopped)
    }

    /// Makes the candidate the best if it fails, and says whether it does.
    fn adopt(&mut self, candidate: Vec<Board>) -> Result<bool, Stopped> {
        let fails = matches!(self.trial(&candidate)?, Attempt::Fails { .. });
        if fails {
            self.best.boards = candidate;
        }
        Ok(fails)
    }

    fn drop_boards(&mut self, suspect: Option<usize>) -> Result<(), Stopped> {
        let alone = suspect.and_then(|index| self.best.boards.get(index)).cloned();
        if self.best.boards.len() == 1
            || alone.map_or(Ok(false), |board| self.adopt(vec![board]))?
        {
            return Ok(());
        }
        // Each execution on a long file may be slow, and what follows the wrong answer is rarely needed.
        let length = self.best.boards.len();
        if let Some(last) = suspect.filter(|&last| length > MANY_BOARDS && last + 1 < length) {
            self.adopt(self.best.boards[..=last].to_vec())?;
        }
        self.bisect(|boards, length| boards[..length].to_vec())?;
        self.bisect(|boards, length| boards[boards.len() - length..].to_vec())?;
        // Where only the length matters, nothing between the ends can be dropped.
        let length = self.best.boards.len();
        if length > FEW_BOARDS && self.adopt(vec![SmallBoards::simplest(); length])? {
            return self.bisect(|boards, length| boards[..length].to_vec());
        }
        let mut step = length / 2;
        while step > 0 && (step > length / MANY_BOARDS || self.best.boards.len() <= MANY_BOARDS) {
            let mut start = 0;
            while start + step <= self.best.boards.len() && step < self.best.boards.len() {
                let mut rest = self.best.boards.clone();
                rest.drain(start..start + step);
                start += if self.adopt(rest)? { 0 } else { step };
            }
            step /= 2;
        }
        Ok(())
    }

    /// Finds the least length at which `part(best, length)` fails, supposing that longer ones do.
    fn bisect(&mut self, part: impl Fn(&[Board], usize) -> Vec<Board>) -> Result<(), Stopped> {
        // A long file that needs all its boards shows that in one execution.
        let length = self.best.boards.len();
        if length > MANY_BOARDS && !self.adopt(part(&self.best.boards, length - 1))? {
            return Ok(());
        }
        let mut passing = 0;
        while passing + 1 < self.best.boards.len() {
            // Doubling first, as short files are both likelier and quicker.
            let length = passing.midpoint(self.best.boards.len()).min(2 * passing + 1);
            if !self.adopt(part(&self.best.boards, length))? {
                passing = length;
            }
        }
        Ok(())
    }

    fn shrink_board(&mut self, index: usize, small: &SmallBoards) -> Result<(), Stopped> {
        let limit = rank(&self.best.boards[index]);
        // For a board alone these come last, with every other smaller one, as cuts gain more.
        let count = if self.best.boards.len() > 1 { 18 } else { 0 };
        let mut simplest = small.boards().take(count).take_while(|board| rank(board) < limit);
        while let Some(board) = simplest.next()
            && !self.replace(index, board)?
        {}
        loop {
            let before = rank(&self.best.boards[index]);
            self.cut_lines(index)?;
            self.open_cells(index)?;
            if rank(&self.best.boards[index]) == before {
                return Ok(());
            }
        }
    }

    /// A failure may need two boards to be equal, or images of each other. So those that are, are
    /// first replaced together.
    fn replace(&mut self, index: usize, board: Board) -> Result<bool, Stopped> {
        let (mut alone, mut together) = (self.best.boards.clone(), self.best.boards.clone());
        let old = std::mem::replace(&mut alone[index], board);
        for other in &mut together {
            if let Some(way) = Orientation::ALL.iter().find(|way| way.turn(&old) == *other) {
                *other = way.turn(&alone[index]);
            }
        }
        Ok(together != alone && self.adopt(together)? || self.adopt(alone)?)
    }

    /// Changing one board at a time misses a smaller sequence in which every board is another.
    fn try_simplest_sequences(&mut self, small: &SmallBoards) -> Result<(), Stopped> {
        let length = self.best.boards.len() as u32;
        let choices = (1_usize..).take_while(|choices| choices.pow(length) <= SIMPLEST_SEQUENCES);
        let pool: Vec<_> =
            small.boards().take(if length > 1 { choices.count() } else { 0 }).collect();
        let (ranks, base) = (Vec::from_iter(pool.iter().map(rank)), pool.len());
        let picks = |number| (0..length).rev().map(move |place| number / base.pow(place) % base);
        let limit = total(self.best.boards.iter().map(rank));
        let mut smaller: Vec<_> = (0..base.pow(length))
            .map(|number| (total(picks(number).map(|pick: usize| ranks[pick])), number))
            .filter(|&(size, _)| size < limit)
            .collect();
        smaller.sort_unstable();
        for (_, number) in smaller {
            if self.adopt(picks(number).map(|pick| pool[pick].clone()).collect())? {
                break;
            }
        }
        Ok(())
    }

    /// Cuts out bands of rows and columns, wide ones first.
    fn cut_lines(&mut self, index: usize) -> Result<(), Stopped> {
        let mut width = self.best.boards[index].rows().max(self.best.boards[index].cols()) / 2;
        'narrower: while width > 0 {
            let board = self.best.boards[index].clone();
            for (rows, cols) in cuts(&board, width, self.format.square) {
                let past = |line, cut: &Range<usize>| {
                    if line < cut.start { line } else { line + cut.len() }
                };
                let cell = |row, col| board.cell(past(row, &rows), past(col, &cols));
                let smaller =
                    Board::from_fn(board.rows() - rows.len(), board.cols() - cols.len(), cell);
                if smaller.map_or(Ok(false), |smaller| self.replace(index, smaller))? {
                    continue 'narrower;
                }
            }
            width /= 2;
        }
        Ok(())
    }

    /// Opens walls and pits, many at a time first. On a large board it stops short of single ones.
    fn open_cells(&mut self, index: usize) -> Result<(), Stopped> {
        let mut step = rank(&self.best.boards[index]).2;
        while step > 0 && rank(&self.best.boards[index]).2 <= 64 * step {
            let mut start = 0;
            while start < rank(&self.best.boards[index]).2 {
                let (board, mut closed) = (&self.best.boards[index], 0);
                let opened = Board::from_fn(board.rows(), board.cols(), |row, col| {
                    let cell = board.cell(row, col);
                    closed += usize::from(cell != Cell::Open);
                    if closed > start && closed <= start + step { Cell::Open } else { cell }
                });
                start += if opened.map_or(Ok(false), |opened| self.replace(index, opened))? {
                    0
                } else {
                    step
                };
            }
            step /= 2;
        }
        Ok(())
    }

    /// Edits reach only a local least. Boards of the same rank are tried too, so that the result
    /// does not depend on where the search began.
    fn try_every_smaller_board(
        &mut self,
        limit: (usize, usize, usize),
        small: &SmallBoards,
    ) -> Result<(), Stopped> {
        let mut is_covered = false;
        let candidates = small.boards().take_while(|board| rank(board) <= limit);
        for batch in batches(candidates, self.format) {
            if self.first_to_fail(&batch)? {
                is_covered = true;
                break;
            }
        }
        // Thin rectangles with a side above 4 are not among the small boards.
        self.best.is_smallest =
            is_covered && (self.format.square || rank(&self.best.boards[0]).0 <= 4);
        Ok(())
    }

    /// Adopts the first of these boards that fails alone.
    fn first_to_fail(&mut self, boards: &[Board]) -> Result<bool, Stopped> {
        let middle = match (boards.len(), self.trial(boards)?) {
            (1, Attempt::Fails { .. }) => {
                self.best.boards = boards.to_vec();
                return Ok(true);
            }
            (1, _) | (_, Attempt::Passes) => return Ok(false),
            (length, Attempt::Fails { suspect: Some(suspect) }) => suspect.clamp(1, length - 1),
            (length, _) => length / 2,
        };
        Ok(self.first_to_fail(&boards[..middle])? || self.first_to_fail(&boards[middle..])?)
    }
}

/// The cells of some boards, and those of them that are not open.
fn total(ranks: impl Iterator<Item = (usize, usize, usize)>) -> (usize, usize) {
    ranks.fold((0, 0), |sum, (cells, _, closed)| (sum.0 + cells, sum.1 + closed))
}

/// The bands of rows and of columns to try cutting out together. A square loses one of each.
fn cuts(board: &Board, width: usize, square: bool) -> Vec<(Range<usize>, Range<usize>)> {
    let bands = |side: usize| -> Vec<_> {
        let count = if width < side { side / width } else { 0 };
        // Of many, only those at the two ends.
        let kept = (0..count).rev().filter(|&band| count <= 8 || band == 0 || band == count - 1);
        kept.map(|band| {
            if band == count - 1 { side - width..side } else { band * width..(band + 1) * width }
        })
        .collect()
    };
    let (rows, cols) = (bands(board.rows()), bands(board.cols()));
    if square {
        rows.iter().flat_map(|rows| cols.iter().map(|cols| (rows.clone(), cols.clone()))).collect()
    } else {
        rows.into_iter()
            .map(|rows| (rows, 0..0))
            .chain(cols.into_iter().map(|cols| (0..0, cols)))
            .collect()
    }
}
