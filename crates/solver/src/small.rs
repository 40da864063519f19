//! Counts for boards up to 16 × 16, where a set of column runs fits in a register or two.
//! Without it, boards of 10 × 10 take 7 times as long.
//!
//! Row runs take a free column run greedily, and each that gets none then searches for an
//! augmenting path. One that finds none never will, so a single pass is exact (Kuhn). The `k`-th
//! run of column `c` is bit `k * SIDE + c` of a set. It costs at most the square of the number of
//! runs and allocates nothing; at this size a mispredicted branch is the main cost, so few are left.

use std::hint::select_unpredictable;

pub const MAX_SIDE: usize = 16;

/// `row(r)` gives the open cells and the walls of row `r`, a bit a column.
#[inline(always)]
pub fn count(rows: usize, cols: usize, row: impl Fn(usize) -> (u16, u16)) -> usize {
    debug_assert!(rows.max(cols) <= MAX_SIDE);
    if rows.max(cols) <= 10 { count_in_64_bits(rows, row) } else { count_in_128_bits(rows, row) }
}

macro_rules! matcher {
    ($name:ident, $Set:ty, $side:expr) => {
        #[inline(always)]
        fn $name(rows: usize, row: impl Fn(usize) -> (u16, u16)) -> usize {
            const SIDE: usize = $side;
            const BITS: usize = <$Set>::BITS as usize;
            // A line has at most SIDE / 2 runs.
            const LANES: $Set = (<$Set>::MAX >> (BITS - SIDE * SIDE / 2)) / ((1 << SIDE) - 1);
            let every_run_of = |columns: u16| <$Set>::from(columns) * LANES;

            // For each row run: the column runs that it meets, and those that end in its row.
            let mut row_runs: [($Set, $Set); BITS + 1] = [(0, 0); BITS + 1];
            let (mut run_count, mut free): (usize, $Set) = (0, 0);
            // The run that each column is in, and the columns whose run has had an open cell.
            let (mut current, mut begun): ($Set, u16) = ((1 << SIDE) - 1, 0);
            for index in 0..rows {
                let (mut open, walls) = row(index);
                let ended = current & every_run_of(begun & walls);
                current = current ^ ended | ended << SIDE;
                begun = begun & !walls | open;
                free |= current & every_run_of(open);
                let ending = every_run_of(row((index + 1).min(rows - 1)).1);
                while open != 0 {
                    for _ in 0..3 {
                        // The carry clears the first open cell's run, and stops at the wall.
                        let rest = open & (!walls).wrapping_add(open & open.wrapping_neg());
                        let run = std::mem::replace(&mut open, rest) ^ rest;
                        row_runs[run_count] = (current & every_run_of(run), ending);
                        run_count += usize::from(run != 0);
                    }
                }
            }

            // For each matched column run, what its row run meets. The last slot is a dummy.
            let mut owner: [$Set; BITS + 1] = [0; BITS + 1];
            let (all, mut waiting): ($Set, $Set) = (free, 0);
            for (index, &(meets, ending)) in row_runs[..run_count].iter().enumerate() {
                // A column run that ends in this row is of no use to later rows, so it goes first.
                let urgent = meets & free & ending;
                let choices = select_unpredictable(urgent == 0, meets & free, urgent);
                free ^= choices & choices.wrapping_neg();
                owner[choices.trailing_zeros() as usize] = meets;
                waiting |= <$Set>::from(choices == 0) << index;
            }

            // Column runs that a failed search has reached lead to no free one, now or later.
            let mut hopeful = all;
            // The runs that a search has expanded, and those that each was the first to reach.
            let (mut expanded, mut reached) = ([0_u8; BITS], [0 as $Set; BITS]);
            while waiting != 0 && free != 0 {
                let meets = row_runs[waiting.trailing_zeros() as usize].0;
                waiting &= waiting - 1;
                let (mut unseen, mut queue) = (hopeful & !meets, hopeful & meets);
                let mut logged = 0;
                while queue != 0 && queue & free == 0 {
                    let run = queue.trailing_zeros() as usize;
                    let new = owner[run] & unseen;
                    unseen ^= new;
                    queue = queue & (queue - 1) | new;
                    (expanded[logged], reached[logged]) = (run as u8, new);
                    logged += 1;
                }
                if queue == 0 {
                    hopeful = unseen;
                    continue;
                }
                let mut vacant = (queue & free).trailing_zeros() as usize;
                free ^= 1 << vacant;
                for (&run, &new) in expanded[..logged].iter().zip(&reached[..logged]).rev() {
                    let run =
                        select_unpredictable(new >> vacant & 1 == 1, usize::from(run), vacant);
                    owner[vacant] = owner[run];
                    vacant = run;
                }
                owner[vacant] = meets;
            }
            (all ^ free).count_ones() as usize
        }
    };
}

matcher!(count_in_64_bits, u64, 10);
matcher!(count_in_128_bits, u128, MAX_SIDE);
