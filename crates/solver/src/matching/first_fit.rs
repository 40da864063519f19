//! Stage 2: finish a board that is easy all over, without numbering its runs. Without it,
//! `bricks` and `rings` take 25 times as long, and boards with 50% walls twice.
//!
//! Each row run takes its first free column run, 64 cells at a time. One that finds none searches
//! the rows above for an augmenting path, cell by cell. If there is none there never will be, and
//! no later path can use what the search reached (Kuhn), so those column runs go into the cover.
//!
//! That is exact, and on brickwork or a lattice of rooms it is all but free. Elsewhere searches are
//! ruinous, so the stage gives up once they have cost about what a graph of the rows so far would.

use std::ops::Range;

use firenet_board::Board;

use super::plane::{Carry, ones, stretch};
use crate::work;

/// 64 cells of a row.
#[derive(Clone, Copy)]
pub struct Word {
    clear: u64,
    pub blockhouses: u64,
    /// The blockhouses whose column run is in the cover. For the rest it is the row run. During a
    /// search it also holds those that the search has reached.
    pub stuck: u64,
}

/// A largest placement on the live cells, in a word for each of theirs. `None` if searching takes
/// more than `steps_per_run` steps for each run so far, or twice that by the last row.
#[inline(always)]
pub fn place(board: &Board, live: &[u64], steps_per_run: usize) -> Option<Vec<Word>> {
    let width = board.cols().div_ceil(64);
    let mut fitter = Fitter {
        live,
        cols: board.cols(),
        width,
        words: Vec::with_capacity(live.len()),
        columns: vec![Columns::default(); width],
        moves: Vec::new(),
        steps: 0,
    };
    let (mut runs, mut failed) = (0_usize, Vec::new());
    for row in 0..board.rows() {
        runs += fitter.add_row(board, row, &mut failed);
        // The nearer the end, the more work giving up would throw away.
        let most_steps = (runs + runs / board.rows() * row).saturating_mul(steps_per_run);
        for col in failed.drain(..) {
            let (before, ended) = (fitter.steps, fitter.search((row, col), most_steps));
            work::add(fitter.steps - before);
            ended?;
        }
    }
    Some(fitter.words)
}

/// A row and a column.
type Cell = (usize, usize);

struct Fitter<'a> {
    live: &'a [u64],
    cols: usize,
    /// The words in a row.
    width: usize,
    /// The rows so far.
    words: Vec<Word>,
    columns: Vec<Columns>,
    /// The search's queue.
    moves: Vec<Move>,
    /// The cells that all searches have looked at.
    steps: usize,
}

/// The runs that 64 columns are in, at the last row so far.
#[derive(Clone, Copy, Default)]
struct Columns {
    /// Those that have had a live cell.
    begun: u64,
    /// Those that have a blockhouse.
    taken: u64,
    /// Those that are in the cover, so that their cells are as good as dead.
    stuck: u64,
}

/// A blockhouse that a search would like to move along its row.
#[derive(Clone, Copy)]
struct Move {
    from: Cell,
    /// The earlier move that wants its column run.
    parent: usize,
}

impl Fitter<'_> {
    /// Fits the next row, and adds the last column of each run that found no place to `failed`.
    /// Returns the number of column runs begun plus that of row runs placed.
    #[inline(always)]
    fn add_row(&mut self, board: &Board, row: usize, failed: &mut Vec<usize>) -> usize {
        let cells = board.wall_bits(row).iter().zip(&self.live[self.words.len()..]);
        let (mut had_live, mut had_free, mut runs) = (Carry::default(), Carry::default(), 0);
        for (index, ((&walls, &live), Columns { begun, taken, stuck })) in
            cells.zip(&mut self.columns).enumerate()
        {
            *stuck &= !walls;
            let (clear, live, free) = (!walls, live & !*stuck, live & !*taken);
            let after_free = had_free.after(free, clear);
            let blockhouses = free & !after_free;
            self.words.push(Word { clear, blockhouses, stuck: 0 });
            runs += blockhouses.count_ones() + (live & !*begun).count_ones();
            (*begun, *taken) = (*begun & clear | live, *taken & clear | blockhouses);
            for bit in ones((had_live.after(live, clear) ^ after_free) & walls) {
                failed.push(64 * index + bit - 1);
            }
        }
        failed.extend((had_live != had_free).then_some(board.cols() - 1));
        runs as usize
    }

    /// Searches breadth-first from the free row run through a cell. `None` if the steps run out.
    #[inline(always)]
    fn search(&mut self, start: Cell, most_steps: usize) -> Option<()> {
        self.moves.clear();
        self.moves.push(Move { from: start, parent: 0 });
        let mut next = 0;
        while let Some(&Move { from: (row, from), .. }) = self.moves.get(next) {
            for col in self.row_run((row, from)) {
                let (word, bit) = self.locate((row, col));
                self.steps += 1;
                if self.steps > most_steps {
                    return None;
                }
                if self.live[word] & !self.words[word].blockhouses & bit == 0 {
                    continue;
                }
                match self.blockhouse_in_column((row, col)) {
                    Ok(row) => {
                        let (word, bit) = self.locate((row, col));
                        if self.words[word].stuck & bit == 0 {
                            self.words[word].stuck |= bit;
                            self.moves.push(Move { from: (row, col), parent: next });
                        }
                    }
                    Err(reaches_last_row) => {
                        self.columns[col / 64].taken |= if reaches_last_row { bit } else { 0 };
                        self.augment(next, col);
                        return Some(());
                    }
                }
            }
            next += 1;
        }
        self.note_stuck_columns();
        Some(())
    }

    /// Spares later rows a search into what a failed one has reached.
    fn note_stuck_columns(&mut self) {
        for reached in &self.moves[1..] {
            let (word, bit) = self.locate(reached.from);
            let mut below =
                self.words[word..].iter().step_by(self.width).inspect(|_| self.steps += 1);
            if below.all(|word| word.clear & bit != 0) {
                self.columns[reached.from.1 / 64].stuck |= bit;
            }
        }
    }

    /// The columns of the row run through a cell.
    fn row_run(&self, (row, col): Cell) -> Range<usize> {
        let words = &self.words[row * self.width..][..self.width];
        let (first, last) = stretch(col, self.width, |word| words[word].clear);
        first..self.cols.min(last + 1)
    }

    /// The row of the blockhouse of the column run through a cell that has none itself, or else
    /// whether that run reaches the last row.
    #[inline(always)]
    fn blockhouse_in_column(&mut self, cell: Cell) -> Result<usize, bool> {
        let (start, bit) = self.locate(cell);
        let mut reaches_edge = false;
        for direction in [-1, 1] {
            let (mut row, mut index) = (cell.0, start);
            reaches_edge = loop {
                row = row.wrapping_add_signed(direction);
                index = index.wrapping_add_signed(direction * self.width as isize);
                let Some(word) = self.words.get(index) else { break true };
                self.steps += 1;
                if word.blockhouses & bit != 0 {
                    return Ok(row);
                }
                if word.clear & bit == 0 {
                    break false;
                }
            };
        }
        Err(reaches_edge)
    }

    /// Makes move `index`, to a column, and then those that were waiting for it.
    fn augment(&mut self, mut index: usize, mut to: usize) {
        for reached in &self.moves[1..] {
            let (word, bit) = self.locate(reached.from);
            self.words[word].stuck ^= bit;
        }
        loop {
            let Move { from, parent } = self.moves[index];
            let (word, bit) = self.locate((from.0, to));
            self.words[word].blockhouses |= bit;
            // The first move is the free row run's, which has no blockhouse to take away.
            if index == 0 {
                return;
            }
            let (word, bit) = self.locate(from);
            self.words[word].blockhouses ^= bit;
            (index, to) = (parent, from.1);
        }
    }

    /// A cell's word and bit.
    fn locate(&self, (row, col): Cell) -> (usize, u64) {
        (row * self.width + col / 64, 1 << (col % 64))
    }
}
