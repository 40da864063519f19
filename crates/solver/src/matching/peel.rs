//! Stage 1: place the blockhouses that need no thought, 64 cells at a time.
//!
//! A *live* cell is an open cell that is not yet under fire, and a *leaf* is the only live cell of
//! its run. Some largest placement uses any given leaf (Karp and Sipser), and some smallest cover
//! uses the run that crosses it. Removing that run makes new leaves. A pass goes row by row and
//! takes those too as it meets them, so it follows a chain of forced moves as far as the chain runs
//! its way. Passes go down and up in turn while they find enough to pay for themselves. With many
//! walls they solve most of the board before a single run has been numbered.
//!
//! A pass costs a few dozen operations for every 64 cells, and less in rows that have not changed.

use firenet_board::Board;

use super::plane::Carry;
use crate::work;

/// Sets of cells are bits, row after row, laid out as the board's own.
pub struct Peeled {
    pub live: Vec<u64>,
    /// How many blockhouses were placed.
    pub count: usize,
}

/// Stops once a pass down and a pass up find no more than one leaf in `cells_per_leaf` cells.
///
/// Calls `record(word, with_row, with_column)` for the blockhouses of a word of cells: those whose
/// row run is in the cover, and those whose column run is.
#[inline(always)]
pub fn peel(board: &Board, cells_per_leaf: usize, record: impl FnMut(usize, u64, u64)) -> Peeled {
    let enough = board.rows() * board.cols() / cells_per_leaf;
    // Setting up a loop costs more than a word or two, so those are compiled without one.
    match board.cols().div_ceil(64) {
        1 => Peeler::new(board, 1, record).peel(enough),
        2 => Peeler::new(board, 2, record).peel(enough),
        width => Peeler::new(board, width, record).peel(enough),
    }
}

/// Where a pass looks for leaves.
#[derive(Clone, Copy, PartialEq)]
enum Look {
    Everywhere,
    Changed,
    /// It only removes the cells that the last pass put under fire behind itself.
    Nowhere,
}

struct Peeler<'a, Record> {
    board: &'a Board,
    /// The words in a row.
    width: usize,
    record: Record,
    live: Vec<u64>,
    /// What the last pass left for this one. On a live cell: that its column run has another
    /// further on. On any other: that a blockhouse stands there, and the rest of its column run dies.
    notes: Vec<u64>,
    /// For a [`Row`].
    room: Vec<u64>,
}

/// What is known of each cell of the current row.
struct Row<'a> {
    /// Its column run has a blockhouse, in this row or one that has been passed.
    taken: &'a mut [u64],
    /// Its column run has a live cell in a row that has been passed.
    behind: &'a mut [u64],
    /// It is the only live cell of its column run.
    leaves: &'a mut [u64],
    /// Its row run has a live cell, or one of `leaves`, further right.
    live_on_right: &'a mut [u64],
    leaf_on_right: &'a mut [u64],
}

impl<'a, Record: FnMut(usize, u64, u64)> Peeler<'a, Record> {
    /// Starts as a pass down the board that found nothing would leave it.
    #[inline(always)]
    fn new(board: &'a Board, width: usize, record: Record) -> Self {
        let [mut live, mut notes] = [(); 2].map(|()| Vec::with_capacity(board.rows() * width));
        let mut room = vec![0; 5 * width];
        let behind = &mut room[..width];
        for row in 0..board.rows() {
            let (open, walls) = (&board.open_bits(row)[..width], board.wall_bits(row));
            live.extend_from_slice(open);
            notes.extend(behind.iter().zip(open).map(|(behind, open)| behind & open));
            for (behind, (open, walls)) in behind.iter_mut().zip(open.iter().zip(walls)) {
                *behind = *behind & !walls | open;
            }
        }
        Self { board, width, record, live, notes, room }
    }

    #[inline(always)]
    fn peel(mut self, enough: usize) -> Peeled {
        let (mut look, mut is_down) = (Look::Everywhere, false);
        let (mut before, mut count) = (usize::MAX, 0);
        loop {
            let found = self.pass(look, is_down);
            if found == 0 {
                return Peeled { live: self.live, count };
            }
            look =
                if found.saturating_add(before) > enough { Look::Changed } else { Look::Nowhere };
            (is_down, before, count) = (!is_down, found, count + found);
        }
    }

    /// Must go the other way from the last pass. Returns how many blockhouses it placed.
    #[inline(always)]
    fn pass(&mut self, look: Look, is_down: bool) -> usize {
        let (rows, width, mut found) = (self.board.rows(), self.width, 0);
        self.room.fill(0);
        let (taken, room) = self.room.split_at_mut(width);
        let (behind, room) = room.split_at_mut(width);
        let (leaves, room) = room.split_at_mut(width);
        let (live_on_right, room) = room.split_at_mut(width);
        let leaf_on_right = &mut room[..width];
        let mut row = Row { taken, behind, leaves, live_on_right, leaf_on_right };
        for step in 0..rows {
            let index = if is_down { step } else { rows - 1 - step };
            let (walls, start) = (&self.board.wall_bits(index)[..width], index * width);
            let (live, notes) =
                (&mut self.live[start..][..width], &mut self.notes[start..][..width]);
            let has_changed = row.enter(walls, live, notes);
            work::add(width);
            if look == Look::Everywhere || look == Look::Changed && has_changed {
                work::add(5 * width);
                row.look_right(walls, live);
                row.place(walls, live, notes, |word, with_row, with_column| {
                    found += (with_row | with_column).count_ones() as usize;
                    (self.record)(start + word, with_row, with_column);
                });
            }
            row.behind.iter_mut().zip(live).for_each(|(behind, live)| *behind |= *live);
        }
        found
    }
}

impl Row<'_> {
    /// Moves on to a row. Returns whether it can have a new leaf.
    #[inline(always)]
    fn enter(&mut self, walls: &[u64], live: &mut [u64], notes: &mut [u64]) -> bool {
        let mut changed = 0;
        for word in 0..walls.len() {
            let taken = self.taken[word] & !walls[word] | notes[word] & !live[word];
            let behind = self.behind[word] & !walls[word];
            let (survivors, alone) = (live[word] & !taken, !(behind | notes[word]));
            changed |= live[word] & (taken | alone);
            (self.taken[word], self.behind[word]) = (taken, behind);
            (self.leaves[word], live[word], notes[word]) =
                (survivors & alone, survivors, survivors & behind);
        }
        changed != 0
    }

    #[inline(always)]
    fn look_right(&mut self, walls: &[u64], live: &[u64]) {
        // Within each word first, which compiles to vector instructions.
        for word in 0..walls.len() {
            let mut clear = !walls[word];
            let mut seen = [live[word], self.leaves[word]].map(|cells| cells >> 1 & clear);
            for shift in [1, 2, 4, 8, 16, 32] {
                seen = [seen[0] | seen[0] >> shift & clear, seen[1] | seen[1] >> shift & clear];
                clear &= clear >> shift;
            }
            [self.live_on_right[word], self.leaf_on_right[word]] = seen;
        }
        for word in (1..walls.len()).rev() {
            let last_run = !u64::MAX.unbounded_shr(walls[word - 1].leading_zeros());
            let reaching = |cells: u64| last_run & (cells & 1).wrapping_neg();
            self.live_on_right[word - 1] |= reaching(self.live_on_right[word] | live[word]);
            self.leaf_on_right[word - 1] |= reaching(self.leaf_on_right[word] | self.leaves[word]);
        }
    }

    /// Places a blockhouse in each row run that has a leaf of either kind.
    #[inline(always)]
    fn place(
        &mut self,
        walls: &[u64],
        live: &mut [u64],
        notes: &mut [u64],
        mut record: impl FnMut(usize, u64, u64),
    ) {
        let (mut had_live, mut had_leaf) = (Carry::default(), Carry::default());
        for word in 0..walls.len() {
            let (clear, leaves, leaf_on_right) =
                (!walls[word], self.leaves[word], self.leaf_on_right[word]);
            let after_live = had_live.after(live[word], clear);
            let from_leaf = had_leaf.after(leaves, clear) | leaves;
            let alone = live[word] & !(after_live | self.live_on_right[word] | from_leaf);
            live[word] &= !(alone | from_leaf | leaf_on_right);
            notes[word] = notes[word] & live[word] | alone;
            self.taken[word] |= alone;
            record(word, leaves & !leaf_on_right, alone);
        }
    }
}
