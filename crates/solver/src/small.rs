//! Counts for boards up to 16 × 16, where a set of column runs fits in a register or two.
//! Without it, boards of 10 × 10 take 7 times as long.
//!
//! Row runs take a free column run greedily, and each that gets none then searches for an
//! augmenting path. One that finds none never will, so a single pass is exact (Kuhn).
//!
//! It costs at most the square of the number of runs, and allocates nothing. At this size a
//! mispredicted branch is the main cost, so the code prefers doing needless work to testing for it.
//!
//! `build.rs` includes this file, so it uses nothing else from the crate.

pub const MAX_SIDE: usize = 16;

/// The largest side whose column runs fit in 64 bits: 10 columns have at most 5 runs each.
const MAX_SIDE_IN_64_BITS: usize = 10;

/// A row's runs are listed this many at a time, as a loop that stopped at its last would
/// mispredict.
const RUNS_AT_A_TIME: usize = 3;

/// A row of a board, with a bit for each column.
#[derive(Clone, Copy)]
pub struct Row {
    pub open: u16,
    pub walls: u16,
}

/// The size of a largest placement. `row` gives a row by its index.
#[inline(always)]
pub fn count(rows: usize, cols: usize, row: impl Fn(usize) -> Row) -> usize {
    debug_assert!(rows.max(cols) <= MAX_SIDE);
    if rows.max(cols) <= MAX_SIDE_IN_64_BITS {
        in_64_bits::count(rows, row)
    } else {
        in_128_bits::count(rows, row)
    }
}

/// The cells of `open` that are not in the same run as the first of them.
#[inline(always)]
fn after_first_run(open: u16, walls: u16) -> u16 {
    let first_cell = open & open.wrapping_neg();
    // Adding it to the cells that are not walls starts a carry, which zeroes them up to a wall.
    open & (!walls).wrapping_add(first_cell)
}

/// Defines the matcher for one type of set. Rust's integers share no trait to be generic over.
macro_rules! matcher {
    ($module:ident, $set:ty, $side:expr) => {
        mod $module {
            use std::hint::select_unpredictable;

            use super::{RUNS_AT_A_TIME, Row, after_first_run};

            /// A set of column runs. The `k`-th run of column `c` is bit `k * SIDE + c`.
            type Set = $set;
            const SIDE: usize = $side;
            const BITS: usize = Set::BITS as usize;

            /// A line has at most `SIDE / 2` runs that have an open cell.
            const ALL_RUNS: Set = Set::MAX >> (BITS - SIDE * SIDE / 2);
            const FIRST_RUN_OF_EACH_COLUMN: Set = (1 << SIDE) - 1;
            const EVERY_RUN_OF_FIRST_COLUMN: Set = ALL_RUNS / FIRST_RUN_OF_EACH_COLUMN;

            /// An entry for each run, and a spare one for writes that are made only to save a
            /// branch.
            type ByRun<T> = [T; BITS + 1];

            #[derive(Clone, Copy)]
            struct RowRun {
                crosses: Set,
                /// Every run of the columns that have a wall in the next row.
                ending: Set,
            }

            /// What [`list_runs`] found.
            struct Runs {
                row_run_count: usize,
                column_runs: Set,
            }

            struct Matcher<'a> {
                /// For each column run that is not free, the column runs that its mate crosses.
                crossed_by_mate: &'a mut ByRun<Set>,
                free: Set,
                /// The runs that no failed search has reached. The others lead to no free one,
                /// ever.
                hopeful: Set,
            }

            /// The column runs that a search has followed, and those that each was first to reach.
            /// Borrowing the arrays lets the compiler skip zeroing the larger one.
            struct Trail<'a> {
                followed: &'a mut [u8; BITS],
                reached: &'a mut [Set; BITS],
            }

            #[inline(always)]
            pub fn count(rows: usize, row: impl Fn(usize) -> Row) -> usize {
                let mut row_runs = [RowRun { crosses: 0, ending: 0 }; BITS + 1];
                let Runs { row_run_count, column_runs } = list_runs(rows, row, &mut row_runs);
                let mut matcher = Matcher {
                    crossed_by_mate: &mut [0; BITS + 1],
                    free: column_runs,
                    hopeful: column_runs,
                };
                let mut free_rows = matcher.match_greedily(&row_runs[..row_run_count]);
                let mut trail = Trail { followed: &mut [0; BITS], reached: &mut [0; BITS] };
                while free_rows != 0 && matcher.free != 0 {
                    matcher.try_to_augment(row_runs[lowest_index(free_rows)].crosses, &mut trail);
                    free_rows = without_lowest(free_rows);
                }
                (column_runs & !matcher.free).count_ones() as usize
            }

            /// Writes the row runs that have an open cell to `row_runs`, in reading order.
            #[inline(always)]
            fn list_runs(
                rows: usize,
                row: impl Fn(usize) -> Row,
                row_runs: &mut ByRun<RowRun>,
            ) -> Runs {
                let mut row_run_count = 0;
                let mut column_runs = 0;
                // The run that each column is in.
                let mut current = FIRST_RUN_OF_EACH_COLUMN;
                // The columns whose run has had an open cell.
                let mut begun = 0;
                for index in 0..rows {
                    let Row { mut open, walls } = row(index);
                    let ended = current & every_run_of(begun & walls);
                    current = (current ^ ended) | (ended << SIDE);
                    begun = (begun & !walls) | open;
                    column_runs |= current & every_run_of(open);

                    let next_row = row((index + 1).min(rows - 1));
                    let ending = every_run_of(next_row.walls);
                    while open != 0 {
                        for _ in 0..RUNS_AT_A_TIME {
                            let rest = after_first_run(open, walls);
                            let run = open ^ rest;
                            open = rest;
                            // An empty run is not counted, so the next one overwrites it.
                            let crosses = current & every_run_of(run);
                            row_runs[row_run_count] = RowRun { crosses, ending };
                            row_run_count += usize::from(run != 0);
                        }
                    }
                }
                Runs { row_run_count, column_runs }
            }

            impl Matcher<'_> {
                /// Returns the row runs that are left free, as a bit for each index.
                #[inline(always)]
                fn match_greedily(&mut self, row_runs: &[RowRun]) -> Set {
                    let mut free_rows = 0;
                    for (index, &RowRun { crosses, ending }) in row_runs.iter().enumerate() {
                        let available = crosses & self.free;
                        // A column run that ends here is of no use to later rows, so it goes first.
                        let urgent = available & ending;
                        let choices = select_unpredictable(urgent == 0, available, urgent);
                        self.free ^= only_lowest(choices);
                        self.crossed_by_mate[lowest_index(choices)] = crosses;
                        free_rows |= Set::from(choices == 0) << index;
                    }
                    free_rows
                }

                /// Matches a free row run that crosses these runs, if it has an augmenting path.
                #[inline(always)]
                fn try_to_augment(&mut self, crosses: Set, trail: &mut Trail<'_>) {
                    let mut unseen = self.hopeful & !crosses;
                    let mut to_follow = self.hopeful & crosses;
                    let mut length = 0;
                    while to_follow != 0 && to_follow & self.free == 0 {
                        let run = lowest_index(to_follow);
                        let reached = self.crossed_by_mate[run] & unseen;
                        unseen ^= reached;
                        to_follow = without_lowest(to_follow) | reached;
                        trail.followed[length] = run as u8;
                        trail.reached[length] = reached;
                        length += 1;
                    }
                    if to_follow == 0 {
                        self.hopeful = unseen;
                        return;
                    }

                    // Going back along the trail, the mate that reached the vacant run moves to it.
                    let mut vacant = lowest_index(to_follow & self.free);
                    self.free ^= 1 << vacant;
                    let steps = trail.followed[..length].iter().zip(&trail.reached[..length]);
                    for (&run, &reached) in steps.rev() {
                        let is_on_path = (reached >> vacant) & 1 == 1;
                        let next_vacant = select_unpredictable(is_on_path, run.into(), vacant);
                        self.crossed_by_mate[vacant] = self.crossed_by_mate[next_vacant];
                        vacant = next_vacant;
                    }
                    self.crossed_by_mate[vacant] = crosses;
                }
            }

            /// The product has a copy of `columns` every `SIDE` bits.
            #[inline(always)]
            fn every_run_of(columns: u16) -> Set {
                Set::from(columns) * EVERY_RUN_OF_FIRST_COLUMN
            }

            /// For an empty set it is `BITS`, the spare entry of a [`ByRun`].
            #[inline(always)]
            fn lowest_index(set: Set) -> usize {
                set.trailing_zeros() as usize
            }

            #[inline(always)]
            fn only_lowest(set: Set) -> Set {
                set & set.wrapping_neg()
            }

            /// The set must not be empty.
            #[inline(always)]
            fn without_lowest(set: Set) -> Set {
                set & (set - 1)
            }
        }
    };
}

matcher!(in_64_bits, u64, super::MAX_SIDE_IN_64_BITS);
matcher!(in_128_bits, u128, super::MAX_SIDE);
