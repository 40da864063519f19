//! Stage 2: finish a board that is easy all over, without numbering its runs.
//!
//! Going down the board, each row run takes its first free column run, 64 cells at a time. One that
//! finds none searches the rows so far for an augmenting path, cell by cell. If there is none there
//! never will be, and no later path can use what the search reached (Kuhn). Those column runs are
//! *stuck*: they go into the cover, and later searches skip them.
//!
//! That is exact, and on brickwork or a lattice of rooms it needs almost no searches. Without this
//! stage, `bricks` and `rings` take 25 times as long, and boards with 50% walls twice.
//!
//! On other boards the searches would take far too long, so the stage gives up once they have cost
//! about what a graph of the rows so far would. Its cost is therefore linear in the cells.

use std::ops::Range;

use firenet_board::Board;

use super::Placed;
use super::bits::{Carry, Stretch, ones};
use crate::work;

/// 64 cells of a row.
#[derive(Clone, Copy)]
pub struct Word {
    clear: u64,
    blockhouses: u64,
    /// The blockhouses whose column run is stuck. During a search, also those that it has reached.
    stuck: u64,
}

impl Word {
    pub fn blockhouse_count(&self) -> usize {
        self.blockhouses.count_ones() as usize
    }

    pub fn placed(&self) -> Placed<u64> {
        Placed { row_in_cover: self.blockhouses & !self.stuck, column_in_cover: self.stuck }
    }
}

/// A largest placement on the live cells, with a [`Word`] for each word of `live`. It is `None` if
/// searching takes more than `steps_per_run` steps for each run so far.
#[inline(always)]
pub fn place(board: &Board, live: &[u64], steps_per_run: usize) -> Option<Vec<Word>> {
    let mut fitter = Fitter::new(board, live);
    let mut runs = 0;
    let mut left_free = Vec::new();
    for row in 0..board.rows() {
        runs += fitter.add_row(board, row, &mut left_free);
        // The limit doubles on the way down, as giving up throws away more and more work.
        let max_steps = (runs + runs / board.rows() * row).saturating_mul(steps_per_run);
        for col in left_free.drain(..) {
            let steps_before = fitter.steps;
            let outcome = fitter.search(Cell { row, col }, max_steps);
            work::add(fitter.steps - steps_before);
            match outcome {
                Search::Augmented => {}
                Search::NoPath => fitter.note_stuck_columns(),
                Search::OutOfSteps => return None,
            }
        }
    }
    Some(fitter.words)
}

struct Fitter<'a> {
    live: &'a [u64],
    cols: usize,
    words_per_row: usize,
    /// The rows so far.
    words: Vec<Word>,
    /// One for each word of a row.
    columns: Vec<Columns>,
    /// The search's queue. The first is the free row run's, which has no blockhouse yet.
    moves: Vec<Move>,
    /// The cells that all searches have looked at.
    steps: usize,
}

#[derive(Clone, Copy)]
struct Cell {
    row: usize,
    col: usize,
}

/// The runs that 64 columns are in, at the last row so far.
#[derive(Clone, Copy, Default)]
struct Columns {
    /// Those that have had a live cell.
    begun: u64,
    /// Those that have a blockhouse.
    taken: u64,
    /// Those that are stuck, so that their cells no longer count as live.
    stuck: u64,
}

/// A blockhouse that a search would like to move along its row.
#[derive(Clone, Copy)]
struct Move {
    from: Cell,
    /// The index of the earlier move that wants its column run.
    wanted_by: usize,
}

/// How a search ended.
enum Search {
    Augmented,
    NoPath,
    OutOfSteps,
}

/// What a column run holds, in the rows so far.
enum ColumnRun {
    Taken { row: usize },
    FreeAndEnded,
    FreeAndUnfinished,
}

/// The first thing met on going up or down a column.
enum Obstacle {
    Blockhouse { row: usize },
    Wall,
    EndOfRows,
}

const UP: isize = -1;
const DOWN: isize = 1;

impl<'a> Fitter<'a> {
    #[inline(always)]
    fn new(board: &Board, live: &'a [u64]) -> Self {
        let words_per_row = board.cols().div_ceil(64);
        Self {
            live,
            cols: board.cols(),
            words_per_row,
            words: Vec::with_capacity(live.len()),
            columns: vec![Columns::default(); words_per_row],
            moves: Vec::new(),
            steps: 0,
        }
    }

    /// Fits the next row, and adds the last column of each run that found no place to `left_free`.
    /// Returns the number of column runs begun plus that of row runs placed.
    #[inline(always)]
    fn add_row(&mut self, board: &Board, row: usize, left_free: &mut Vec<usize>) -> usize {
        let cells = board.wall_bits(row).iter().zip(&self.live[self.words.len()..]);
        let mut live_carry = Carry::default();
        let mut available_carry = Carry::default();
        let mut runs = 0;
        for (index, ((&walls, &live), columns)) in cells.zip(&mut self.columns).enumerate() {
            let clear = !walls;
            columns.stuck &= clear;
            let available = live & !columns.taken;
            let live = live & !columns.stuck;

            let after_available = available_carry.after(available, clear);
            let blockhouses = available & !after_available;
            self.words.push(Word { clear, blockhouses, stuck: 0 });
            runs += blockhouses.count_ones() + (live & !columns.begun).count_ones();
            columns.begun = (columns.begun & clear) | live;
            columns.taken = (columns.taken & clear) | blockhouses;

            let after_live = live_carry.after(live, clear);
            let walls_ending_free_runs = walls & after_live & !after_available;
            for bit in ones(walls_ending_free_runs) {
                left_free.push(64 * index + bit - 1);
            }
        }
        if live_carry.goes_on() && !available_carry.goes_on() {
            left_free.push(board.cols() - 1);
        }
        runs as usize
    }

    /// Searches breadth-first from the free row run through a cell.
    #[inline(always)]
    fn search(&mut self, start: Cell, max_steps: usize) -> Search {
        self.moves.clear();
        self.moves.push(Move { from: start, wanted_by: 0 });
        let mut current = 0;
        while let Some(&Move { from, .. }) = self.moves.get(current) {
            for col in self.row_run(from) {
                let to = Cell { row: from.row, col };
                let (word, bit) = self.locate(to);
                self.steps += 1;
                if self.steps > max_steps {
                    return Search::OutOfSteps;
                }
                let is_vacant = self.live[word] & !self.words[word].blockhouses & bit != 0;
                if !is_vacant {
                    continue;
                }
                match self.column_run(to) {
                    ColumnRun::Taken { row } => {
                        self.ask_to_move(Cell { row, col }, current);
                        continue;
                    }
                    ColumnRun::FreeAndUnfinished => self.columns[col / 64].taken |= bit,
                    ColumnRun::FreeAndEnded => {}
                }
                self.augment(current, col);
                return Search::Augmented;
            }
            current += 1;
        }
        Search::NoPath
    }

    /// Queues a blockhouse, unless it is stuck or in the queue already.
    #[inline(always)]
    fn ask_to_move(&mut self, from: Cell, wanted_by: usize) {
        let (word, bit) = self.locate(from);
        if self.words[word].stuck & bit == 0 {
            self.words[word].stuck |= bit;
            self.moves.push(Move { from, wanted_by });
        }
    }

    /// Spares later rows a search into the unfinished column runs that a failed search reached.
    fn note_stuck_columns(&mut self) {
        for reached in &self.moves[1..] {
            let (word, bit) = self.locate(reached.from);
            let mut is_unfinished = true;
            for below in self.words[word..].iter().step_by(self.words_per_row) {
                self.steps += 1;
                work::add(1);
                if below.clear & bit == 0 {
                    is_unfinished = false;
                    break;
                }
            }
            if is_unfinished {
                self.columns[reached.from.col / 64].stuck |= bit;
            }
        }
    }

    /// The columns of the row run through a cell.
    fn row_run(&self, cell: Cell) -> Range<usize> {
        let words = &self.words[cell.row * self.words_per_row..][..self.words_per_row];
        let run = Stretch::around(cell.col, self.words_per_row, |word| words[word].clear);
        run.first..self.cols.min(run.last + 1)
    }

    /// The column run through a cell that has no blockhouse itself.
    #[inline(always)]
    fn column_run(&mut self, cell: Cell) -> ColumnRun {
        if let Obstacle::Blockhouse { row } = self.look_along_column(cell, UP) {
            return ColumnRun::Taken { row };
        }
        match self.look_along_column(cell, DOWN) {
            Obstacle::Blockhouse { row } => ColumnRun::Taken { row },
            Obstacle::Wall => ColumnRun::FreeAndEnded,
            Obstacle::EndOfRows => ColumnRun::FreeAndUnfinished,
        }
    }

    #[inline(always)]
    fn look_along_column(&mut self, from: Cell, direction: isize) -> Obstacle {
        let (mut index, bit) = self.locate(from);
        let mut row = from.row;
        loop {
            row = row.wrapping_add_signed(direction);
            index = index.wrapping_add_signed(direction * self.words_per_row as isize);
            let Some(word) = self.words.get(index) else { return Obstacle::EndOfRows };
            self.steps += 1;
            if word.blockhouses & bit != 0 {
                return Obstacle::Blockhouse { row };
            }
            if word.clear & bit == 0 {
                return Obstacle::Wall;
            }
        }
    }

    /// Makes move `index`, to the column `col`, and then the moves that were waiting for it.
    fn augment(&mut self, mut index: usize, mut col: usize) {
        // The search found a path, so what it reached is not stuck.
        for reached in &self.moves[1..] {
            let (word, bit) = self.locate(reached.from);
            self.words[word].stuck &= !bit;
        }
        loop {
            let Move { from, wanted_by } = self.moves[index];
            let (word, bit) = self.locate(Cell { row: from.row, col });
            self.words[word].blockhouses |= bit;
            // The first move is the free row run's, which has no blockhouse to take away.
            if index == 0 {
                return;
            }
            let (word, bit) = self.locate(from);
            self.words[word].blockhouses &= !bit;
            index = wanted_by;
            col = from.col;
        }
    }

    /// The index of a cell's word, and the mask of its bit.
    fn locate(&self, cell: Cell) -> (usize, u64) {
        (cell.row * self.words_per_row + cell.col / 64, 1 << (cell.col % 64))
    }
}
