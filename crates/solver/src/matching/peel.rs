//! Stage 1: place the blockhouses that are forced, 64 cells at a time.
//!
//! A *live* cell is an open cell that is not yet under fire, and a *leaf* is the only live cell of
//! its run. Some largest placement uses any given leaf (Karp and Sipser), and some smallest cover
//! uses the run that crosses it. So a leaf gets a blockhouse and the crossing run is removed, which
//! may make new leaves. On a board with many walls, this solves most of it before a single run has
//! been numbered.
//!
//! A *pass* goes over the board row by row. It takes new leaves too as it meets them, so it follows
//! a chain of forced moves for as long as the chain goes its way. Passes go down and up in turn,
//! while they find enough leaves to pay for themselves.
//!
//! A pass costs a few dozen operations for every 64 cells, and less in rows that have not changed.

use firenet_board::Board;

use super::Placed;
use super::bits::{Carry, above_highest};
use crate::work;

pub struct Peeled {
    /// The cells that are left, as words, row after row.
    pub live: Vec<u64>,
    /// How many were placed.
    pub blockhouses: usize,
}

/// Stops once a pass down and a pass up find no more than one leaf in `cells_per_leaf` cells.
/// Calls `record` with the index of a word of cells, and the blockhouses that were placed in it.
#[inline(always)]
pub fn peel(
    board: &Board,
    cells_per_leaf: usize,
    record: impl FnMut(usize, Placed<u64>),
) -> Peeled {
    let too_few_leaves = board.rows() * board.cols() / cells_per_leaf;
    // Setting up a loop costs more than a word or two, so those widths are compiled without one.
    match board.cols().div_ceil(64) {
        1 => Peeler::new(board, 1, record).peel(too_few_leaves),
        2 => Peeler::new(board, 2, record).peel(too_few_leaves),
        words_per_row => Peeler::new(board, words_per_row, record).peel(too_few_leaves),
    }
}

/// Where a pass looks for leaves.
#[derive(Clone, Copy, PartialEq)]
enum Look {
    Everywhere,
    InChangedRows,
    /// The pass only removes the cells that the one before put under fire behind itself.
    Nowhere,
}

#[derive(Clone, Copy)]
enum Direction {
    Down,
    Up,
}

struct Peeler<'a, Record> {
    board: &'a Board,
    words_per_row: usize,
    record: Record,
    live: Vec<u64>,
    /// What the last pass found out about the cells that are ahead of this one. A bit has one of
    /// two meanings, which saves a second bit for every cell:
    ///
    /// - On a live cell: its column run has another live cell ahead.
    /// - On any other cell: a blockhouse stands here, and the cells ahead are under its fire.
    notes: Vec<u64>,
    /// The memory for the fields of a [`Row`].
    scratch: Vec<u64>,
}

/// What is known of each cell of the current row.
struct Row<'a> {
    /// Its column run has a blockhouse, in this row or behind it.
    column_taken: &'a mut [u64],
    /// Its column run has a live cell behind this row.
    live_behind: &'a mut [u64],
    /// It is the only live cell of its column run.
    column_leaves: &'a mut [u64],
    /// Its row run has a live cell further right.
    live_on_right: &'a mut [u64],
    /// Its row run has one of `column_leaves` further right.
    leaf_on_right: &'a mut [u64],
}

impl<'a, Record: FnMut(usize, Placed<u64>)> Peeler<'a, Record> {
    /// Starts as a pass down the board that found nothing would leave it.
    #[inline(always)]
    fn new(board: &'a Board, words_per_row: usize, record: Record) -> Self {
        let mut live = Vec::with_capacity(board.rows() * words_per_row);
        let mut notes = Vec::with_capacity(board.rows() * words_per_row);
        let mut scratch = vec![0; Row::FIELDS * words_per_row];
        let live_above = &mut scratch[..words_per_row];
        for row in 0..board.rows() {
            let open = &board.open_bits(row)[..words_per_row];
            let walls = board.wall_bits(row);
            live.extend_from_slice(open);
            notes.extend(live_above.iter().zip(open).map(|(above, open)| above & open));
            for (above, (open, walls)) in live_above.iter_mut().zip(open.iter().zip(walls)) {
                *above = (*above & !walls) | open;
            }
        }
        Self { board, words_per_row, record, live, notes, scratch }
    }

    #[inline(always)]
    fn peel(mut self, too_few_leaves: usize) -> Peeled {
        let mut look = Look::Everywhere;
        let mut direction = Direction::Up;
        let mut blockhouses = 0;
        // The first pass is always followed by one that looks.
        let mut found_before = usize::MAX;
        loop {
            let found = self.pass(look, direction);
            if found == 0 {
                return Peeled { live: self.live, blockhouses };
            }
            blockhouses += found;
            let is_worth_looking = found.saturating_add(found_before) > too_few_leaves;
            look = if is_worth_looking { Look::InChangedRows } else { Look::Nowhere };
            found_before = found;
            direction = match direction {
                Direction::Down => Direction::Up,
                Direction::Up => Direction::Down,
            };
        }
    }

    /// Must go the other way from the last pass. Returns how many blockhouses it placed.
    #[inline(always)]
    fn pass(&mut self, look: Look, direction: Direction) -> usize {
        let rows = self.board.rows();
        let words = self.words_per_row;
        let mut row = Row::new(&mut self.scratch, words);
        let mut found = 0;
        for rows_done in 0..rows {
            let index = match direction {
                Direction::Down => rows_done,
                Direction::Up => rows - 1 - rows_done,
            };
            let first_word = index * words;
            let walls = &self.board.wall_bits(index)[..words];
            let live = &mut self.live[first_word..][..words];
            let notes = &mut self.notes[first_word..][..words];

            let has_changed = row.enter(walls, live, notes);
            work::add(words);
            if look == Look::Everywhere || (look == Look::InChangedRows && has_changed) {
                work::add(work::PEEL_WORD * words);
                row.look_right(walls, live);
                row.place(walls, live, notes, |word, placed| {
                    found += (placed.row_in_cover | placed.column_in_cover).count_ones() as usize;
                    (self.record)(first_word + word, placed);
                });
            }
            row.leave(live);
        }
        found
    }
}

impl<'a> Row<'a> {
    const FIELDS: usize = 5;

    #[inline(always)]
    fn new(scratch: &'a mut [u64], words: usize) -> Self {
        scratch.fill(0);
        let (column_taken, rest) = scratch.split_at_mut(words);
        let (live_behind, rest) = rest.split_at_mut(words);
        let (column_leaves, rest) = rest.split_at_mut(words);
        let (live_on_right, rest) = rest.split_at_mut(words);
        let leaf_on_right = &mut rest[..words];
        Self { column_taken, live_behind, column_leaves, live_on_right, leaf_on_right }
    }

    /// Removes the cells that are under fire along their columns, and finds the column leaves.
    /// Returns whether the row can have a new leaf of either kind.
    #[inline(always)]
    fn enter(&mut self, walls: &[u64], live: &mut [u64], notes: &mut [u64]) -> bool {
        let mut changed = 0;
        for word in 0..walls.len() {
            let taken_behind = self.column_taken[word] & !walls[word];
            let taken_here = notes[word] & !live[word];
            let taken = taken_behind | taken_here;
            let live_behind = self.live_behind[word] & !walls[word];
            let live_ahead = notes[word];
            let alone_in_column = !(live_behind | live_ahead);
            let survivors = live[word] & !taken;
            changed |= live[word] & (taken | alone_in_column);

            self.column_taken[word] = taken;
            self.live_behind[word] = live_behind;
            self.column_leaves[word] = survivors & alone_in_column;
            live[word] = survivors;
            // What is behind this pass is ahead of the next.
            notes[word] = survivors & live_behind;
        }
        changed != 0
    }

    /// Fills in `live_on_right` and `leaf_on_right`. A [`Carry`] cannot, as it only goes
    /// rightwards.
    #[inline(always)]
    fn look_right(&mut self, walls: &[u64], live: &[u64]) {
        // Within each word first, which compiles to vector instructions.
        for word in 0..walls.len() {
            let clear = !walls[word];
            let live_on_right = left_in_run(live[word], clear);
            let leaf_on_right = left_in_run(self.column_leaves[word], clear);
            self.live_on_right[word] = live_on_right;
            self.leaf_on_right[word] = leaf_on_right;
        }
        // Then the last run of each word learns what the first cell of the next word knows.
        for word in (1..walls.len()).rev() {
            let last_run = above_highest(walls[word - 1]);
            let last_run_if_first_cell_in = |cells: u64| last_run & (cells & 1).wrapping_neg();
            let live_from_here = self.live_on_right[word] | live[word];
            self.live_on_right[word - 1] |= last_run_if_first_cell_in(live_from_here);
            let leaf_from_here = self.leaf_on_right[word] | self.column_leaves[word];
            self.leaf_on_right[word - 1] |= last_run_if_first_cell_in(leaf_from_here);
        }
    }

    /// Places a blockhouse in each row run that has a leaf of either kind.
    #[inline(always)]
    fn place(
        &mut self,
        walls: &[u64],
        live: &mut [u64],
        notes: &mut [u64],
        mut record: impl FnMut(usize, Placed<u64>),
    ) {
        let mut live_carry = Carry::default();
        let mut leaf_carry = Carry::default();
        for word in 0..walls.len() {
            let clear = !walls[word];
            let column_leaves = self.column_leaves[word];
            let leaf_on_right = self.leaf_on_right[word];
            let live_on_left = live_carry.after(live[word], clear);
            let leaf_on_left = leaf_carry.after(column_leaves, clear);

            // A row run with column leaves takes the last of them, and goes into the cover.
            let last_column_leaves = column_leaves & !leaf_on_right;
            let in_covered_row = leaf_on_left | column_leaves | leaf_on_right;
            // Any other with one live cell takes that, and the column run goes into the cover.
            let alone_in_row = !(live_on_left | self.live_on_right[word]);
            let row_leaves = live[word] & alone_in_row & !column_leaves;

            live[word] &= !(in_covered_row | row_leaves);
            notes[word] = (notes[word] & live[word]) | row_leaves;
            self.column_taken[word] |= row_leaves;
            record(word, Placed { row_in_cover: last_column_leaves, column_in_cover: row_leaves });
        }
    }

    #[inline(always)]
    fn leave(&mut self, live: &[u64]) {
        self.live_behind.iter_mut().zip(live).for_each(|(behind, live)| *behind |= live);
    }
}

/// The cells of a word that are left of one of `cells` in its run. Each step doubles the range.
#[inline(always)]
fn left_in_run(cells: u64, clear: u64) -> u64 {
    let mut reached = (cells >> 1) & clear;
    // The cells that begin a stretch of `range` clear cells.
    let mut passable = clear;
    for range in [1, 2, 4, 8, 16, 32] {
        reached |= (reached >> range) & passable;
        passable &= passable >> range;
    }
    reached
}
