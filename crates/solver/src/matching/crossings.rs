//! One step of the search: from a set of column runs to the row runs that they cross.
//!
//! It never looks at an edge. A column run is entered as one bit, at its first cell, which falls
//! down the rows until a wall stops it. Adding a row of those bits to the row's clear cells sends a
//! carry from every crossing to the wall that ends the row run, and that wall stands for the run.
//! Both flow in reading order, so one visit to each tile of 64 × 64 cells that the runs touch is
//! enough. A visit costs a few hundred vector instructions, however many runs it finds.

use std::ops::Range;

use super::plane::{Plane, ones};
use crate::work;
use crate::workers::prefetch;

/// A row and a column.
pub type Cell = (u16, u16);

/// The rows of a tile are cut into this many lanes, which are scanned side by side.
const LANES: usize = 4;
const DEPTH: usize = 64 / LANES;

/// A word for each row of a tile. Row `lane * DEPTH + step` is at `[step][lane]`, and its *slot* is
/// its place in memory.
type Words = [[u64; LANES]; DEPTH];

#[repr(align(32))]
struct Tile {
    /// The first cells of the column runs that have been entered.
    seeds: Words,
    clear: Words,
    /// On a clear cell: that it is live. On a wall: that the row run before it is yet to be found.
    marks: Words,
    /// The columns that have no wall in each lane.
    shafts: [u64; LANES],
    /// The slots that have sent a carry to the next tile, which need not be sent again.
    sent: u64,
}

/// The search's state in some whole rows of tiles.
pub struct Crossings {
    pub rows: Range<usize>,
    /// In reading order.
    tiles: Vec<Tile>,
    strips: usize,
    /// A bit for each tile that has seeds, or that something falls or is carried into.
    pending: Vec<u64>,
    /// The first tile to visit in the next step, and one past the last.
    bounds: (usize, usize),
    /// For each strip, the columns that fall out of the last tile visited.
    falling: Vec<u64>,
}

const NO_TILES: (usize, usize) = (usize::MAX, 0);

impl Crossings {
    /// `rows` begins and ends at multiples of 64.
    #[inline(always)]
    pub fn new(rows: Range<usize>, clear: &Plane, live: &Plane) -> Self {
        let strips = clear.strip_count();
        let mut tiles = Vec::with_capacity(rows.len() / 64 * strips);
        for top in rows.clone().step_by(64) {
            tiles.extend(clear.strips().zip(live.strips()).map(|(clear, live)| {
                let [clear, marks]: [Words; 2] = [clear, live].map(|strip| {
                    let words = &strip[top..top + 64];
                    std::array::from_fn(|step| lanes(|lane| words[lane * DEPTH + step]))
                });
                let shafts = lanes(|lane| clear.iter().fold(u64::MAX, |all, row| all & row[lane]));
                Tile { seeds: Words::default(), clear, marks, shafts, sent: 0 }
            }));
        }
        let pending = vec![0; tiles.len().div_ceil(64)];
        Self { rows, tiles, strips, pending, bounds: NO_TILES, falling: vec![0; strips] }
    }

    /// Forgets the row runs that have been found, and the column runs that have been entered.
    #[inline(always)]
    pub fn reset(&mut self) {
        for Tile { seeds, clear, marks, sent, .. } in &mut self.tiles {
            (*seeds, *sent) = (Words::default(), 0);
            let words = marks.as_flattened_mut().iter_mut().zip(clear.as_flattened());
            words.for_each(|(marks, clear)| *marks |= !clear);
        }
        self.pending.fill(0);
        self.bounds = NO_TILES;
        work::add(20 * self.tiles.len());
    }

    /// Adds column runs to the next step, each as its first cell in `rows`.
    #[inline(always)]
    pub fn enter(&mut self, cells: &[Cell]) {
        let (tiles, pending) = (&mut self.tiles[..], &mut self.pending[..]);
        let (top, strips, (mut first, mut end)) = (self.rows.start, self.strips, self.bounds);
        for &(row, col) in cells {
            let (row, col) = (usize::from(row), usize::from(col));
            let index = (row - top) / 64 * strips + col / 64;
            tiles[index].seeds[row % DEPTH][row / DEPTH % LANES] |= 1 << (col % 64);
            pending[index / 64] |= 1 << (index % 64);
            (first, end) = (first.min(index), end.max(index + 1));
        }
        self.bounds = (first, end);
    }

    /// Starts to load what entering a column run will write.
    pub fn prefetch(&self, (row, col): Cell) {
        let (row, col) = (usize::from(row), usize::from(col));
        let tile = &self.tiles[(row - self.rows.start) / 64 * self.strips + col / 64];
        prefetch(&tile.seeds, row % DEPTH);
    }

    /// Adds to `found` the wall that ends each row run that the entered column runs cross, once
    /// between resets.
    #[inline(always)]
    pub fn step(&mut self, found: &mut Vec<Cell>) {
        let (mut index, mut end) = std::mem::replace(&mut self.bounds, NO_TILES);
        let (mut carries, mut ends) = (0, Words::default());
        while index < end {
            let waiting = self.pending[index / 64] >> (index % 64);
            if waiting == 0 {
                work::add(1);
                index = (index | 63) + 1;
                continue;
            }
            index += waiting.trailing_zeros() as usize;
            self.pending[index / 64] ^= 1 << (index % 64);
            let (top, strip) = (self.rows.start + index / self.strips * 64, index % self.strips);
            work::add(60);
            let falling = &mut self.falling[strip];
            let mut slots = self.tiles[index].cross(falling, &mut carries, &mut ends);
            if top + 64 == self.rows.end {
                *falling = 0;
            }
            // A plane ends in a column of walls, so a carry has a tile to go to.
            for (flow, distance) in [(carries, 1), (*falling, self.strips)] {
                let next = index + distance * usize::from(flow != 0);
                self.pending[next / 64] |= u64::from(flow != 0) << (next % 64);
                end = end.max(next + 1);
            }
            let ends = ends.as_flattened_mut();
            // Each pass takes one wall from every row: a loop for each row would be mispredicted.
            while slots != 0 {
                for slot in ones(std::mem::take(&mut slots)) {
                    let (walls, row) = (ends[slot], slot % LANES * DEPTH + slot / LANES);
                    ends[slot] = walls & walls.wrapping_sub(1);
                    slots |= u64::from(ends[slot] != 0) << slot;
                    let col = 64 * strip + walls.trailing_zeros() as usize;
                    found.push(((top + row) as u16, col as u16));
                }
            }
            index += 1;
        }
    }
}

impl Tile {
    /// Takes in the columns that fall from above and the slots carried from the left, and replaces
    /// them with what leaves the tile. Fills `ends` with the walls that end newly crossed row runs,
    /// and returns the slots that have one.
    #[inline(always)]
    fn cross(&mut self, falling: &mut u64, carries: &mut u64, ends: &mut Words) -> u64 {
        let mut leaving = [0; LANES];
        for (seeds, clear) in self.seeds.iter().zip(&self.clear) {
            leaving = lanes(|lane| leaving[lane] & clear[lane] | seeds[lane]);
        }
        let mut drawn = [0; LANES];
        for lane in 0..LANES {
            drawn[lane] = std::mem::replace(falling, *falling & self.shafts[lane] | leaving[lane]);
        }
        // Sets of slots, by lane. Each step takes its bit from the bottom and puts one on top.
        let (mut carried, mut slots) = (lanes(|lane| *carries >> lane & EACH_STEP), [0; LANES]);
        for (step, ends) in ends.iter_mut().enumerate() {
            let (seeds, clear, marks) =
                (std::mem::take(&mut self.seeds[step]), self.clear[step], self.marks[step]);
            drawn = lanes(|lane| drawn[lane] & clear[lane] | seeds[lane]);
            let crossed = lanes(|lane| drawn[lane] & marks[lane]);
            let sum = lanes(|lane| {
                clear[lane].wrapping_add(crossed[lane]).wrapping_add(carried[lane] & 1)
            });
            let new = lanes(|lane| sum[lane] & marks[lane] & !clear[lane]);
            (self.marks[step], *ends) = (lanes(|lane| marks[lane] ^ new[lane]), new);
            carried = lanes(|lane| {
                carried[lane] >> LANES | (crossed[lane] | clear[lane] & !sum[lane]) & 1 << 63
            });
            slots = lanes(|lane| slots[lane] >> LANES | u64::from(new[lane] != 0) << 63);
        }
        let gather = |sets: [u64; LANES]| {
            (0..LANES).fold(0, |all, lane| all | sets[lane] >> (LANES - 1 - lane))
        };
        *carries = gather(carried) & !self.sent;
        self.sent |= *carries;
        gather(slots)
    }
}

/// The slots of the first lane.
const EACH_STEP: u64 = u64::MAX / ((1 << LANES) - 1);

fn lanes(word: impl Fn(usize) -> u64) -> [u64; LANES] {
    [word(0), word(1), word(2), word(3)]
}
