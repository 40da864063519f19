//! One level of the search: from a set of column runs to the row runs that they cross.
//!
//! Going through each column run cell by cell would cost its length. Here all of them are followed
//! at once, as bits:
//!
//! 1. A column run is entered as one bit, its *seed*, at its first cell.
//! 2. The bit *falls* down the rows until a wall stops it. Each live cell on its way is a crossing.
//! 3. A row's crossings are added to its clear cells. That sends a carry from every crossing to the
//!    wall that ends the row run, as in [`Carry`](super::bits::Carry). That wall stands for the
//!    run.
//!
//! Bits fall downwards and carries go rightwards, so it is enough to visit the tiles of 64 × 64
//! cells that the runs touch once each, in reading order. A visit costs a few hundred vector
//! instructions, however many runs it finds.
//!
//! For those instructions, a tile's rows are cut into four *lanes* of 16 rows, which are worked on
//! side by side. A row's *depth* is its place in its lane. Rows are stored by depth and then by
//! lane, and a row's place in that order is its *slot*: slots 0 to 4 are rows 0, 16, 32, 48 and 1.

use std::ops::Range;

use super::bits::{ones, without_lowest};
use super::bounds::Bounds;
use super::lanes::{LANES, Lanes};
use super::plane::Plane;
use crate::work;
use crate::workers::prefetch;

#[derive(Clone, Copy, Default)]
pub struct Cell {
    pub row: u16,
    pub col: u16,
}

impl Cell {
    pub fn row(self) -> usize {
        self.row.into()
    }

    pub fn col(self) -> usize {
        self.col.into()
    }
}

const ROWS_PER_LANE: usize = 64 / LANES;

/// Slots 0, 4, 8 and so on.
const SLOTS_OF_FIRST_LANE: u64 = u64::MAX / ((1 << LANES) - 1);

/// A bit for each cell of a tile, by depth and then by lane.
type TileBits = [Lanes; ROWS_PER_LANE];

const BLANK: TileBits = [Lanes::ZERO; ROWS_PER_LANE];

/// Aligned for vector loads.
#[repr(align(32))]
struct Tile {
    /// The first cells of the column runs that have been entered.
    seeds: TileBits,
    clear: TileBits,
    /// On a clear cell: that it is live. On a wall: that the row run before it is yet to be found.
    marks: TileBits,
    /// The columns that have no wall in each lane, so that a bit falls right through it.
    unbroken_columns: Lanes,
    /// The slots that have sent a carry to the next tile, which need not be sent again.
    sent_carries: u64,
}

/// The search's state in some whole rows of tiles.
pub struct Crossings {
    pub rows: Range<usize>,
    /// In reading order.
    tiles: Vec<Tile>,
    tiles_per_row: usize,
    /// A bit for each tile that has seeds, or that something falls or is carried into.
    pending: Vec<u64>,
    /// Holds every pending tile.
    bounds: Bounds,
    /// For each strip, the columns that fall out of the last tile visited.
    falling: Vec<u64>,
}

impl Crossings {
    /// `rows` begins and ends at multiples of 64.
    #[inline(always)]
    pub fn new(rows: Range<usize>, clear: &Plane, live: &Plane) -> Self {
        let tiles_per_row = clear.strip_count();
        let mut tiles = Vec::with_capacity(rows.len() / 64 * tiles_per_row);
        for top in rows.clone().step_by(64) {
            let strips = clear.strips().zip(live.strips());
            tiles.extend(strips.map(|(clear, live)| Tile::new(&clear[top..], &live[top..])));
        }
        Self {
            rows,
            pending: vec![0; tiles.len().div_ceil(64)],
            tiles,
            tiles_per_row,
            bounds: Bounds::EMPTY,
            falling: vec![0; tiles_per_row],
        }
    }

    /// Forgets the row runs that have been found, and the column runs that have been entered.
    #[inline(always)]
    pub fn reset(&mut self) {
        for tile in &mut self.tiles {
            tile.reset();
        }
        self.pending.fill(0);
        self.bounds = Bounds::EMPTY;
        work::add(work::RESET_TILE * self.tiles.len());
    }

    /// Adds column runs to the next level, each as its first cell in `rows`.
    #[inline(always)]
    pub fn enter(&mut self, cells: &[Cell]) {
        // Local copies stay in registers, where fields would be loaded again after each store.
        let top = self.rows.start;
        let tiles_per_row = self.tiles_per_row;
        let tiles = self.tiles.as_mut_slice();
        let pending = self.pending.as_mut_slice();
        let mut bounds = self.bounds;
        for &cell in cells {
            let index = tile_index(cell, top, tiles_per_row);
            let depth = cell.row() % ROWS_PER_LANE;
            let lane = cell.row() / ROWS_PER_LANE % LANES;
            tiles[index].seeds[depth][lane] |= 1 << (cell.col() % 64);
            pending[index / 64] |= 1 << (index % 64);
            bounds.include(index);
        }
        self.bounds = bounds;
    }

    /// Starts to load what entering a column run will write.
    pub fn prefetch(&self, cell: Cell) {
        let tile = &self.tiles[tile_index(cell, self.rows.start, self.tiles_per_row)];
        prefetch(&tile.seeds, cell.row() % ROWS_PER_LANE);
    }

    /// Adds to `found` the wall that ends each row run that the entered column runs cross. A row
    /// run is found only once between resets.
    #[inline(always)]
    pub fn find_row_runs(&mut self, found: &mut Vec<Cell>) {
        let Bounds { start: mut index, mut end } = self.bounds;
        self.bounds = Bounds::EMPTY;
        let mut carries = 0;
        let mut walls = BLANK;
        while index < end {
            let pending_from_here = self.pending[index / 64] >> (index % 64);
            if pending_from_here == 0 {
                work::add(1);
                index = (index / 64 + 1) * 64;
                continue;
            }
            index += pending_from_here.trailing_zeros() as usize;
            self.pending[index / 64] &= !(1 << (index % 64));

            work::add(work::VISIT_TILE);
            let top = self.rows.start + index / self.tiles_per_row * 64;
            let strip = index % self.tiles_per_row;
            let falling = &mut self.falling[strip];
            let slots = self.tiles[index].visit(falling, &mut carries, &mut walls);
            if top + 64 == self.rows.end {
                *falling = 0;
            }

            // The tiles to the right and below become pending if anything flows into them. This
            // has no branch to mispredict. A plane ends in walls, so a carry has a tile to go to.
            for (flow, distance) in [(carries, 1), (*falling, self.tiles_per_row)] {
                let next = index + distance * usize::from(flow != 0);
                self.pending[next / 64] |= u64::from(flow != 0) << (next % 64);
                end = end.max(next + 1);
            }
            list_cells(&mut walls, slots, top, 64 * strip, found);
            index += 1;
        }
    }
}

#[inline(always)]
fn tile_index(cell: Cell, top: usize, tiles_per_row: usize) -> usize {
    (cell.row() - top) / 64 * tiles_per_row + cell.col() / 64
}

/// Moves the cells of `bits` to `found`. `slots` are the rows that have any, and the tile's corner
/// is at `top` and `left`.
#[inline(always)]
fn list_cells(bits: &mut TileBits, mut slots: u64, top: usize, left: usize, found: &mut Vec<Cell>) {
    // Each pass takes one cell from every row: a loop for each row would be mispredicted.
    while slots != 0 {
        let mut slots_with_more = 0;
        for slot in ones(slots) {
            let depth = slot / LANES;
            let lane = slot % LANES;
            let word = &mut bits[depth][lane];
            let row = top + lane * ROWS_PER_LANE + depth;
            let col = left + word.trailing_zeros() as usize;
            *word = without_lowest(*word);
            slots_with_more |= u64::from(*word != 0) << slot;
            found.push(Cell { row: row as u16, col: col as u16 });
        }
        slots = slots_with_more;
    }
}

impl Tile {
    /// From the first 64 words of each slice.
    #[inline(always)]
    fn new(clear: &[u64], live: &[u64]) -> Self {
        let in_lanes = |words: &[u64]| -> TileBits {
            let words = &words[..64];
            std::array::from_fn(|depth| Lanes::from_fn(|lane| words[lane * ROWS_PER_LANE + depth]))
        };
        let clear = in_lanes(clear);
        let unbroken_columns = clear.iter().fold(Lanes::splat(u64::MAX), |all, &row| all & row);
        Self { seeds: BLANK, clear, marks: in_lanes(live), unbroken_columns, sent_carries: 0 }
    }

    #[inline(always)]
    fn reset(&mut self) {
        self.seeds = BLANK;
        self.sent_carries = 0;
        for (marks, &clear) in self.marks.iter_mut().zip(&self.clear) {
            *marks = *marks | !clear;
        }
    }

    /// Takes in the columns that fall from above and the slots that get a carry from the left, and
    /// replaces both with what leaves the tile. Fills `walls` with those that end newly crossed row
    /// runs, and returns the slots that have one.
    #[inline(always)]
    fn visit(&mut self, falling: &mut u64, carries: &mut u64, walls: &mut TileBits) -> u64 {
        let top_bit = Lanes::splat(1 << 63);
        let mut in_column_run = self.fall_into_lanes(falling);
        // These two hold a bit for each depth, `LANES` bits apart. At each depth they are shifted
        // down, so the row's own incoming bit is at the bottom and its result is put in at the top.
        let mut lane_carries = Lanes::from_fn(|lane| (*carries >> lane) & SLOTS_OF_FIRST_LANE);
        let mut has_walls = Lanes::ZERO;
        for (depth, walls) in walls.iter_mut().enumerate() {
            let seeds = std::mem::replace(&mut self.seeds[depth], Lanes::ZERO);
            let clear = self.clear[depth];
            let marks = self.marks[depth];

            in_column_run = (in_column_run & clear) | seeds;
            let crossings = in_column_run & marks;
            let carry_in = lane_carries & Lanes::splat(1);
            let sum = clear + crossings + carry_in;
            let new_walls = sum & marks & !clear;
            self.marks[depth] = marks ^ new_walls;
            *walls = new_walls;

            let carry_out = (crossings | (clear & !sum)) & top_bit;
            lane_carries = (lane_carries >> LANES) | carry_out;
            let has_new_walls = Lanes::from_fn(|lane| u64::from(new_walls[lane] != 0) << 63);
            has_walls = (has_walls >> LANES) | has_new_walls;
        }
        *carries = to_slots(lane_carries) & !self.sent_carries;
        self.sent_carries |= *carries;
        to_slots(has_walls)
    }

    /// The columns that fall into the top of each lane, which must be known before the lanes can be
    /// worked on side by side. Replaces `falling` with what falls out of the last lane.
    #[inline(always)]
    fn fall_into_lanes(&self, falling: &mut u64) -> Lanes {
        let mut from_own_seeds = Lanes::ZERO;
        for (&seeds, &clear) in self.seeds.iter().zip(&self.clear) {
            from_own_seeds = (from_own_seeds & clear) | seeds;
        }
        let mut into_lanes = Lanes::ZERO;
        for lane in 0..LANES {
            into_lanes[lane] = *falling;
            *falling = (*falling & self.unbroken_columns[lane]) | from_own_seeds[lane];
        }
        into_lanes
    }
}

/// Interleaves the bits that [`Tile::visit`] put in at the top of each lane, as a set of slots.
#[inline(always)]
fn to_slots(results: Lanes) -> u64 {
    (0..LANES).fold(0, |slots, lane| slots | (results[lane] >> (LANES - 1 - lane)))
}
