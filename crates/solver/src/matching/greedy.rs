//! Stage 3: a greedy placement that comes within a few percent of the largest.
//!
//! Going down the board, each row run takes the free column run that ends soonest, since that one
//! has the fewest rows left to be matched in. Where every column is a single run, as in a
//! triangle, this is already optimal (Glover). It costs one look at each live cell, at most.

use firenet_board::Board;

use super::graph::{Graph, NodeRef, Side};
use super::plane::{Plane, ones};
use crate::work;

/// `clear` holds the cells that are not walls, by rows.
#[inline(always)]
pub fn place(rows: Side, cols: Side, clear: &Plane, board: &Board) -> Graph {
    let (mut free_rows, mut free_cols) = (Vec::new(), Vec::new());
    let mut strips = vec![Strip::NEW; clear.strip_count()];
    for row in 0..board.rows() {
        let ranks = cols.ranks_at(row);
        for (index, strip) in strips.iter_mut().enumerate() {
            let (clear, live) = (clear.word(row, index), rows.live.word(row, index));
            for bit in ones(strip.free & !clear) {
                free_cols.push(strip.keys[bit].run());
            }
            let starting = live & !strip.begun;
            strip.begun = (strip.begun | live) & clear;
            strip.free = strip.free & clear | starting;
            strip.live = live;
            for bit in ones(starting) {
                let run =
                    NodeRef { id: ranks[index][bit].id(row), line: (index * 64 + bit) as u16 };
                strip.keys[bit] = Key::new(run, cols[run].last);
                strip.remembered = (0, Key::NONE);
            }
        }
        for index in 0..strips.len() {
            for id in rows.rank(row, index).starting() {
                let run = NodeRef { id, line: row as u16 };
                let mut best = Key::NONE;
                for (index, mask) in rows[run].words() {
                    best = best.min(strips[index].soonest(mask));
                }
                if best == Key::NONE {
                    free_rows.push(run);
                    continue;
                }
                let col = best.run();
                strips[usize::from(col.line) / 64].free ^= 1 << (col.line % 64);
                rows[run].set_mate(col.line);
                cols[col].set_mate(run.line);
            }
        }
    }
    for strip in &strips {
        free_cols.extend(ones(strip.free).map(|bit| strip.keys[bit].run()));
    }
    let (width, height, matched) = (board.cols(), board.rows(), cols.nodes.len() - free_cols.len());
    Graph { rows, cols, is_turned: false, width, height, matched, free_rows, free_cols }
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
    /// The last set of candidates and their least key. Long row runs ask the same again and again.
    remembered: (u64, Key),
}

impl Strip {
    const NEW: Self =
        Self { begun: 0, free: 0, live: 0, keys: [Key::NONE; 64], remembered: (0, Key::NONE) };

    #[inline(always)]
    fn soonest(&mut self, mask: u64) -> Key {
        let candidates = self.free & self.live & mask;
        work::add(4);
        if candidates != self.remembered.0 {
            work::add(candidates.count_ones() as usize);
            let mut best = Key::NONE;
            for bit in ones(candidates) {
                best = Key(best.0.min(self.keys[bit].0));
            }
            self.remembered = (candidates, best);
        }
        self.remembered.1
    }
}

/// A column run, packed so that the one that ends soonest is the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Key(u64);

impl Key {
    const NONE: Self = Self(u64::MAX);

    fn new(run: NodeRef, last_row: u16) -> Self {
        Self(u64::from(last_row) << 48 | u64::from(run.line) << 32 | u64::from(run.id))
    }

    fn run(self) -> NodeRef {
        NodeRef { id: self.0 as u32, line: (self.0 >> 32) as u16 }
    }
}
