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

use super::plane::spread_up;

/// Each has a bit for each cell: row after row, laid out as the board's own.
pub struct Peeled {
    pub live: Vec<u64>,
    /// The blockhouses whose row run is in the cover.
    pub with_row: Vec<u64>,
    /// The blockhouses whose column run is.
    pub with_column: Vec<u64>,
    pub count: usize,
}

/// Stops once a pass down and a pass up find no more than one leaf in `cells_per_leaf` cells.
#[inline(always)]
pub fn peel(board: &Board, cells_per_leaf: usize) -> Peeled {
    let (rows, width) = (board.rows(), board.cols().div_ceil(64));
    let mut live = Vec::with_capacity(rows * width);
    (0..rows).for_each(|row| live.extend_from_slice(board.open_bits(row)));
    let empty = || vec![0; rows * width];
    let mut peeled = Peeled { live, with_row: empty(), with_column: empty(), count: 0 };
    let mut pass = Pass { board, ahead: empty(), row: Row::new(width), is_down: false };
    pass.run(&mut peeled, Look::Nowhere);
    let (mut found, mut look) = (pass.run(&mut peeled, Look::Everywhere), Look::Changed);
    while look == Look::Changed {
        let before = std::mem::replace(&mut found, pass.run(&mut peeled, look));
        if found == 0 {
            return peeled;
        }
        if before + found <= rows * board.cols() / cells_per_leaf {
            look = Look::Nowhere;
        }
    }
    pass.run(&mut peeled, look);
    peeled
}

/// Where a pass looks for leaves.
#[derive(Clone, Copy, PartialEq)]
enum Look {
    Everywhere,
    Changed,
    /// It only removes the cells that the last pass put under fire behind itself.
    Nowhere,
}

struct Pass<'a> {
    board: &'a Board,
    /// The cells whose column run has a live cell further on. Each pass writes it for the next.
    ahead: Vec<u64>,
    row: Row,
    is_down: bool,
}

/// What is known of each cell of the current row.
struct Row {
    /// Its column run has a blockhouse, in this row or one that has been passed.
    taken: Vec<u64>,
    /// Its column run has a live cell in a row that has been passed.
    behind: Vec<u64>,
    /// It is the only live cell of its column run.
    leaves: Vec<u64>,
    /// Its row run has a live cell, or one of `leaves`, further right.
    live_on_right: Vec<u64>,
    leaf_on_right: Vec<u64>,
}

impl Pass<'_> {
    /// Goes the other way from the last pass. Returns how many blockhouses it placed.
    #[inline(always)]
    fn run(&mut self, peeled: &mut Peeled, look: Look) -> usize {
        let (rows, width, mut found) = (self.board.rows(), self.row.taken.len(), 0);
        self.row.taken.fill(0);
        self.row.behind.fill(0);
        for step in 0..rows {
            let index = if self.is_down { step } else { rows - 1 - step };
            let words = index * width..(index + 1) * width;
            let (walls, live) = (self.board.wall_bits(index), &mut peeled.live[words.clone()]);
            let with_column = &mut peeled.with_column[words.clone()];
            let changed = self.row.enter(walls, live, with_column, &mut self.ahead[words.clone()]);
            if look == Look::Everywhere || look == Look::Changed && changed {
                self.row.look_right(walls, live);
                found += self.row.place(walls, live, with_column, &mut peeled.with_row[words]);
            }
            self.row.behind.iter_mut().zip(live).for_each(|(behind, live)| *behind |= *live);
        }
        self.is_down = !self.is_down;
        peeled.count += found;
        found
    }
}

impl Row {
    fn new(width: usize) -> Self {
        let [taken, behind, leaves, live_on_right, leaf_on_right] = [(); 5].map(|()| vec![0; width]);
        Self { taken, behind, leaves, live_on_right, leaf_on_right }
    }

    /// Moves on to a row. Returns whether it can have a new leaf.
    #[inline(always)]
    fn enter(&mut self, walls: &[u64], live: &mut [u64], placed: &[u64], ahead: &mut [u64]) -> bool {
        let mut changed = 0;
        let own = self.taken.iter_mut().zip(&mut self.behind).zip(&mut self.leaves);
        let cells = walls.iter().zip(live).zip(placed).zip(ahead);
        for (((taken, behind), leaves), (((walls, live), placed), ahead)) in own.zip(cells) {
            *taken = *taken & !walls | placed;
            *behind &= !walls;
            changed |= *live & (*taken | !(*behind | *ahead));
            *live &= !*taken;
            *leaves = *live & !(*behind | *ahead);
            *ahead = *behind;
        }
        changed != 0
    }

    #[inline(always)]
    fn look_right(&mut self, walls: &[u64], live: &[u64]) {
        // Within each word first, which compiles to vector instructions.
        let results = self.live_on_right.iter_mut().zip(&mut self.leaf_on_right);
        for ((live_seen, leaf_seen), ((walls, live), leaves)) in
            results.zip(walls.iter().zip(live).zip(&self.leaves))
        {
            let mut clear = !walls;
            (*live_seen, *leaf_seen) = (live >> 1 & clear, leaves >> 1 & clear);
            for shift in [1, 2, 4, 8, 16, 32] {
                *live_seen |= *live_seen >> shift & clear;
                *leaf_seen |= *leaf_seen >> shift & clear;
                clear &= clear >> shift;
            }
        }
        let (mut has_live, mut has_leaf) = (0_u64, 0_u64);
        let results = self.live_on_right.iter_mut().zip(&mut self.leaf_on_right);
        for ((live_seen, leaf_seen), ((walls, live), leaves)) in
            results.zip(walls.iter().zip(live).zip(&self.leaves)).rev()
        {
            let last_run = !u64::MAX.unbounded_shr(walls.leading_zeros());
            *live_seen |= last_run & has_live.wrapping_neg();
            *leaf_seen |= last_run & has_leaf.wrapping_neg();
            (has_live, has_leaf) = ((*live_seen | live) & 1, (*leaf_seen | leaves) & 1);
        }
    }

    /// Places a blockhouse in each row run that has a leaf of either kind. Returns how many.
    #[inline(always)]
    fn place(
        &mut self,
        walls: &[u64],
        live: &mut [u64],
        with_column: &mut [u64],
        with_row: &mut [u64],
    ) -> usize {
        let width = walls.len();
        let (live, with_column, with_row) =
            (&mut live[..width], &mut with_column[..width], &mut with_row[..width]);
        let (taken, leaves) = (&mut self.taken[..width], &self.leaves[..width]);
        let (live_on_right, leaf_on_right) =
            (&self.live_on_right[..width], &self.leaf_on_right[..width]);
        let (mut had_live, mut had_leaf, mut count) = (0, 0, 0);
        for word in 0..width {
            let clear = !walls[word];
            let from_live = spread_up(live[word] | had_live & clear, clear);
            let from_leaf = spread_up(leaves[word] | had_leaf & clear, clear);
            let alone = live[word] & !(from_live << 1 | had_live | live_on_right[word] | from_leaf);
            let last_leaves = leaves[word] & !leaf_on_right[word];
            live[word] &= !(alone | from_leaf | leaf_on_right[word]);
            taken[word] |= alone;
            with_column[word] |= alone;
            with_row[word] |= last_leaves;
            count += (alone | last_leaves).count_ones() as usize;
            (had_live, had_leaf) = (from_live >> 63, from_leaf >> 63);
        }
        count
    }
}
