//! Stage 1: place the blockhouses that need no thought, 64 cells at a time.
//!
//! A *live* cell is an open cell that is not yet under fire, and a *leaf* is the only live cell of
//! its run. Some largest placement uses any given leaf (Karp and Sipser), and some smallest cover
//! uses the run that crosses it. Removing that run makes new leaves, so the stage repeats, across
//! and down in turn, while a pass finds enough to pay for itself. With many walls it solves most
//! of the board before a single run has been numbered.
//!
//! A pass costs a few operations for every 64 cells.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use firenet_board::Board;

use super::plane::Plane;
use crate::workers::Workers;

/// Each pair holds a plane whose lines are rows and then one whose lines are columns.
pub struct Peeled {
    /// The cells that are not walls.
    pub clear: [Plane; 2],
    pub live: [Plane; 2],
    /// The blockhouses placed. Each is in one plane only, and its run in the cover crosses that
    /// plane's lines.
    pub placed: [Plane; 2],
    pub count: usize,
}

/// Stops once two passes running find no more than one leaf in `cells_per_leaf` cells.
pub fn peel(board: &Board, cells_per_leaf: usize, workers: Workers) -> Peeled {
    let (rows, cols) = (board.rows(), board.cols());
    let [clear, open] = workers.both(
        [true, false],
        #[inline(always)]
        |clear| {
            Plane::from_fn(rows, cols, |row, strip| {
                let on_board = u64::MAX >> (64 * strip + 64).saturating_sub(cols);
                if clear {
                    !board.wall_bits(row)[strip] & on_board
                } else {
                    board.open_bits(row)[strip]
                }
            })
        },
    );
    let clear_down = clear.transposed(workers);
    let clear = [clear, clear_down];
    let mut live = [open, Plane::empty(cols, rows)];
    let empty = || [Plane::empty(rows, cols), Plane::empty(cols, rows)];
    let (mut leaves, mut placed) = (empty(), empty());
    let (count, mut found_before) = (AtomicUsize::new(0), None);
    let mut side = 1;
    loop {
        let (live_now, live_before) = split(&mut live, side);
        let (leaves_now, leaves_before) = split(&mut leaves, side);
        let strips = live_now.strips_mut().zip(leaves_now.strips_mut());
        let strips = strips.zip(placed[side].strips_mut().zip(clear[side].strips()));
        let found = workers.sum(
            strips.enumerate(),
            #[inline(always)]
            |(index, ((live, leaves), (placed, clear)))| {
                live_before.transpose_strip(index, live);
                if found_before.is_some_and(|found| found > 0) {
                    leaves_before.transpose_strip(index, leaves);
                    count.fetch_add(take_leaves(clear, live, leaves, placed), Relaxed);
                }
                find_leaves(clear, live, leaves)
            },
        );
        if found_before
            .replace(found)
            .is_some_and(|before| before + found <= rows * cols / cells_per_leaf)
        {
            live_now.transpose_onto(live_before, workers);
            return Peeled { clear, live, placed, count: count.into_inner() };
        }
        side = 1 - side;
    }
}

/// The plane of `side`, and the other.
fn split(pair: &mut [Plane; 2], side: usize) -> (&mut Plane, &mut Plane) {
    let [across, down] = pair;
    if side == 0 { (across, down) } else { (down, across) }
}

/// Places a blockhouse on the first leaf of each run that goes down the strip, and kills that
/// run's cells. Returns how many. Uses up `leaves`.
#[inline(always)]
fn take_leaves(clear: &[u64], live: &mut [u64], leaves: &mut [u64], placed: &mut [u64]) -> usize {
    let (mut taken, mut count) = (0, 0);
    for ((clear, leaves), placed) in clear.iter().zip(&mut *leaves).zip(placed) {
        let first = *leaves & !taken;
        *placed |= first;
        count += first.count_ones() as usize;
        taken = (taken | first) & clear;
        *leaves = taken;
    }
    taken = 0;
    for ((clear, taken_above), live) in clear.iter().zip(leaves).zip(live).rev() {
        taken = (taken | *taken_above) & clear;
        *live &= !taken;
    }
    count
}

/// Marks the live cells that are alone in their run down the strip. Returns how many.
#[inline(always)]
fn find_leaves(clear: &[u64], live: &[u64], leaves: &mut [u64]) -> usize {
    let (mut above, mut below, mut count) = (0, 0, 0);
    for ((clear, live), leaves) in clear.iter().zip(live).zip(&mut *leaves) {
        *leaves = live & !above;
        above = (above | live) & clear;
    }
    for ((clear, live), leaves) in clear.iter().zip(live).zip(leaves).rev() {
        *leaves &= !below;
        count += leaves.count_ones() as usize;
        below = (below | live) & clear;
    }
    count
}
