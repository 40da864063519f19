//! Stage 3: a greedy placement that comes within a few percent of the largest.
//!
//! Going down the board, each row run takes the free column run that ends soonest, since that one
//! has the fewest rows left to be matched in. Every blockhouse placed here saves the later stages
//! an augmenting path. Where every column is a single run, as in a triangle, the result is already
//! a largest placement (Glover).
//!
//! It costs one look at each live cell, at most.

use firenet_board::Board;

use super::bits::ones;
use super::graph::{Graph, Node, NodeRef, Side};
use super::plane::Plane;
use crate::work;

/// `clear` holds the cells that are not walls, by rows.
#[inline(always)]
pub fn place(rows: Side, cols: Side, clear: &Plane, board: &Board) -> Graph {
    let mut free_rows = Vec::new();
    let mut free_cols = Vec::new();
    let mut strips = vec![Strip::NEW; clear.strip_count()];
    for row in 0..board.rows() {
        let numberings = cols.numberings_at(row);
        for (index, strip) in strips.iter_mut().enumerate() {
            let clear = clear.word(row, index);
            strip.end_runs(!clear, &mut free_cols);
            let beginning = strip.enter_row(rows.live.word(row, index));
            for bit in ones(beginning) {
                let id = numberings[index][bit].id(row);
                let col = NodeRef { id, line: (index * 64 + bit) as u16 };
                strip.set_key(bit, Key::new(col, cols[col].last));
            }
        }
        for index in 0..strips.len() {
            for id in rows.numbering(row, index).starting_ids() {
                let run = NodeRef { id, line: row as u16 };
                match take_soonest(&mut strips, &rows[run]) {
                    Some(col) => {
                        rows[run].set_mate(col.line);
                        cols[col].set_mate(run.line);
                    }
                    None => free_rows.push(run),
                }
            }
        }
    }
    for strip in &mut strips {
        strip.end_runs(u64::MAX, &mut free_cols);
    }
    Graph {
        matched: cols.nodes.len() - free_cols.len(),
        rows,
        cols,
        is_turned: false,
        width: board.cols(),
        height: board.rows(),
        free_rows,
        free_cols,
    }
}

/// Takes the one that ends soonest among the free column runs that cross a row run.
#[inline(always)]
fn take_soonest(strips: &mut [Strip], row_run: &Node) -> Option<NodeRef> {
    let mut soonest = Key::NONE;
    for (index, columns) in row_run.words() {
        soonest = soonest.min(strips[index].soonest(columns));
    }
    if soonest == Key::NONE {
        return None;
    }
    let col = soonest.run();
    strips[usize::from(col.line) / 64].free &= !(1 << (col.line % 64));
    Some(col)
}

/// The column runs that 64 columns are in, at the current row.
#[derive(Clone)]
struct Strip {
    /// Those that have had a live cell.
    begun: u64,
    /// Those that have begun and have no blockhouse.
    free: u64,
    /// Those that have a live cell in this row.
    live: u64,
    keys: [Key; 64],
    /// The last set of runs that was compared, and its least key. In a room, row after row asks
    /// about the same set.
    last_candidates: u64,
    last_soonest: Key,
}

impl Strip {
    const NEW: Self = Self {
        begun: 0,
        free: 0,
        live: 0,
        keys: [Key::NONE; 64],
        last_candidates: 0,
        last_soonest: Key::NONE,
    };

    /// Ends the runs in some columns, and adds those that got no blockhouse to `free_cols`.
    #[inline(always)]
    fn end_runs(&mut self, columns: u64, free_cols: &mut Vec<NodeRef>) {
        for bit in ones(self.free & columns) {
            free_cols.push(self.keys[bit].run());
        }
        self.begun &= !columns;
        self.free &= !columns;
    }

    /// Returns the columns in which a run begins. Each needs a key.
    #[inline(always)]
    fn enter_row(&mut self, live: u64) -> u64 {
        let beginning = live & !self.begun;
        self.begun |= beginning;
        self.free |= beginning;
        self.live = live;
        beginning
    }

    #[inline(always)]
    fn set_key(&mut self, bit: usize, key: Key) {
        self.keys[bit] = key;
        self.last_candidates = 0;
        self.last_soonest = Key::NONE;
    }

    /// The least key of the free runs that have a live cell in one of these columns.
    #[inline(always)]
    fn soonest(&mut self, columns: u64) -> Key {
        let candidates = self.free & self.live & columns;
        work::add(work::GREEDY_WORD);
        if candidates != self.last_candidates {
            work::add(candidates.count_ones() as usize);
            let mut least = Key::NONE.packed;
            for bit in ones(candidates) {
                least = least.min(self.keys[bit].packed);
            }
            self.last_candidates = candidates;
            self.last_soonest = Key { packed: least };
        }
        self.last_soonest
    }
}

/// A column run as one number, so that the one that ends soonest is the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    /// From the top: its last row and its line in 16 bits each, and its number in 32.
    packed: u64,
}

impl Key {
    const NONE: Self = Self { packed: u64::MAX };

    fn new(run: NodeRef, last_row: u16) -> Self {
        Self {
            packed: (u64::from(last_row) << 48) | (u64::from(run.line) << 32) | u64::from(run.id),
        }
    }

    fn run(self) -> NodeRef {
        NodeRef { id: self.packed as u32, line: (self.packed >> 32) as u16 }
    }
}
