//! A short cut for counts: when few column runs are left, a set of them is a few vector registers.
//! It serves sides from 17 to about 100, which take 1.6 to 2.3 times as long without it.
//!
//! Column runs are numbered as they begin, going down. Going back up, each row run takes the free one
//! with the highest number, which is the one that ends soonest. Each row run that gets none then
//! searches breadth-first, where following a run is one OR. If it finds no path it never will (Kuhn).
//! It costs at most the cube of the number of runs over 256, and far less after the greedy start.

use firenet_board::Board;

use super::plane::{Carry, ones};
use crate::work;

/// The most column runs that it can take.
pub const MAX_RUNS: usize = 1024;

/// The size of a largest placement on the live cells, unless they are in more than `most_runs`
/// column runs, or more than twice as many row runs.
#[inline(always)]
pub fn count(board: &Board, live: &[u64], most_runs: usize) -> Option<usize> {
    let most_runs = most_runs.min(MAX_RUNS);
    // The first live cell of each column run, in reading order.
    let (mut starts, mut row_run_count) = (Vec::with_capacity(most_runs), 0);
    let mut begun = vec![0; board.cols().div_ceil(64)];
    for (row, live) in live.chunks_exact(begun.len()).enumerate() {
        let mut had_live = Carry::default();
        for (word, (begun, (&live, &walls))) in
            begun.iter_mut().zip(live.iter().zip(board.wall_bits(row))).enumerate()
        {
            row_run_count += (live & !had_live.after(live, !walls)).count_ones() as usize;
            for bit in ones(live & !*begun) {
                starts.push((row as u16, (64 * word + bit) as u16));
            }
            *begun = *begun & !walls | live;
        }
        if starts.len() > most_runs || row_run_count > 2 * most_runs {
            return None;
        }
    }
    Some(match starts.len() {
        ..=128 => count_with::<2>(board, live, &starts),
        129..=256 => count_with::<4>(board, live, &starts),
        257..=512 => count_with::<8>(board, live, &starts),
        513..=768 => count_with::<12>(board, live, &starts),
        _ => count_with::<{ MAX_RUNS / 64 }>(board, live, &starts),
    })
}

#[inline(always)]
fn count_with<const WORDS: usize>(board: &Board, live: &[u64], starts: &[(u16, u16)]) -> usize {
    largest::<WORDS>(&row_runs(board, live, starts), starts.len())
}

/// The column runs that each row run meets, in reading order.
#[inline(always)]
fn row_runs<const WORDS: usize>(
    board: &Board,
    live: &[u64],
    starts: &[(u16, u16)],
) -> Vec<Set<WORDS>> {
    let width = board.cols().div_ceil(64);
    // For each column, the column runs to its left.
    let mut left_of = vec![Set::<WORDS>::EMPTY; board.cols() + 1];
    starts.iter().enumerate().for_each(|(id, &(_, col))| left_of[usize::from(col) + 1].flip(id));
    let mut so_far = Set::EMPTY;
    for runs in &mut left_of {
        so_far = so_far.with(runs, |a, b| a | b);
        *runs = so_far;
    }
    // The run that each column is in, and those that have a live cell in this row.
    let (mut ids, mut present) = (vec![0; board.cols()], Set::<WORDS>::EMPTY);
    let (mut starts_left, mut above) = (starts.iter().enumerate().peekable(), &vec![0; width][..]);
    let mut row_runs = Vec::with_capacity(starts.len() * 5 / 4);
    for (row, live) in live.chunks_exact(width).enumerate() {
        while let Some((id, &(_, col))) =
            starts_left.next_if(|(_, start)| usize::from(start.0) == row)
        {
            ids[usize::from(col)] = id as u16;
        }
        for (word, (live, above)) in live.iter().zip(above).enumerate() {
            for bit in ones(live ^ above) {
                present.flip(ids[64 * word + bit].into());
            }
        }
        above = live;
        // What is not left of the last wall met, which is where the next row run begins.
        let (mut rest, mut had_live) = (present, Carry::default());
        for (word, (&live, &walls)) in live.iter().zip(board.wall_bits(row)).enumerate() {
            for bit in ones(had_live.after(live, !walls) & walls) {
                let left = &left_of[64 * word + bit];
                row_runs.push(rest.with(left, |rest, left| rest & left));
                rest = rest.with(left, |rest, left| rest & !left);
            }
        }
        row_runs.extend(had_live.goes_on().then_some(rest));
    }
    row_runs
}

#[inline(always)]
pub fn largest<const WORDS: usize>(row_runs: &[Set<WORDS>], column_runs: usize) -> usize {
    // For each matched column run, its row run.
    let mut owners = [[0_u16; 64]; WORDS];
    let (owners, mut waiting) = (owners.as_flattened_mut(), Vec::with_capacity(row_runs.len()));
    let mut free = Set([u64::MAX; WORDS]);
    for (row, meets) in row_runs.iter().enumerate().rev() {
        match meets.with(&free, |a, b| a & b).last() {
            Some(col) => {
                free.flip(col);
                owners[col] = row as u16;
            }
            None => waiting.push(row),
        }
    }
    let mut count = row_runs.len() - waiting.len();
    // Column runs that a failed search has reached lead to no free one, now or later.
    let mut hopeful = Set([u64::MAX; WORDS]);
    // The column runs that a search has followed, level by level.
    let mut followed = Vec::with_capacity(column_runs);
    for row in waiting {
        if count == column_runs {
            break;
        }
        followed.clear();
        let (mut reached, mut unseen, mut done) = (row_runs[row], hopeful, 0);
        let found = loop {
            let level = reached.with(&unseen, |a, b| a & b);
            if let Some(col) = level.with(&free, |a, b| a & b).last() {
                break Some(col);
            }
            unseen = unseen.with(&level, |a, b| a ^ b);
            for (word, &bits) in level.0.iter().enumerate() {
                for bit in ones(bits) {
                    followed.push(64 * word + bit);
                }
            }
            if done == followed.len() {
                break None;
            }
            reached =
                Set::union(followed[done..].iter().map(|&col| &row_runs[usize::from(owners[col])]));
            work::add((followed.len() - done + 4) * WORDS / 2);
            done = followed.len();
        };
        let Some(mut vacant) = found else {
            hopeful = unseen;
            continue;
        };
        free.flip(vacant);
        count += 1;
        // The first to meet a column run is on the level before it.
        while !row_runs[row].contains(vacant) {
            let meets_it = |&&col: &&usize| row_runs[usize::from(owners[col])].contains(vacant);
            let col = *followed.iter().find(meets_it).expect("the search came from somewhere");
            (owners[vacant], vacant) = (owners[col], col);
        }
        owners[vacant] = row as u16;
    }
    count
}

/// Some column runs.
#[derive(Clone, Copy)]
pub struct Set<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Set<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);

    /// Empty if the number is out of range.
    pub fn only(id: usize) -> Self {
        Self(std::array::from_fn(|word| u64::from(id / 64 == word) << (id % 64)))
    }

    pub fn with(mut self, other: &Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        for (own, &other) in self.0.iter_mut().zip(&other.0) {
            *own = operation(*own, other);
        }
        self
    }

    #[inline(always)]
    fn union<'a>(sets: impl Iterator<Item = &'a Self>) -> Self {
        let mut all = Self::EMPTY;
        for set in sets {
            all = all.with(set, |a, b| a | b);
        }
        // Without this the compiler keeps the union in scalar registers, to suit what reads it.
        std::hint::black_box(all)
    }

    fn flip(&mut self, id: usize) {
        // A small set stays in registers only if no word of it is picked by an index.
        match WORDS {
            ..=4 => *self = self.with(&Self::only(id), |a, b| a ^ b),
            _ => self.0[id / 64] ^= 1 << (id % 64),
        }
    }

    fn contains(&self, id: usize) -> bool {
        self.0[id / 64] >> (id % 64) & 1 == 1
    }

    #[inline(always)]
    fn last(&self) -> Option<usize> {
        let used = self
            .0
            .iter()
            .enumerate()
            .fold(0_u64, |used, (word, &bits)| used | u64::from(bits != 0) << word);
        let word = used.checked_ilog2()? as usize;
        Some(64 * word + self.0[word].ilog2() as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn count_open(text: &str, most_runs: usize) -> Option<usize> {
        let board: Board = text.parse().unwrap();
        let open: Vec<_> =
            (0..board.rows()).flat_map(|row| board.open_bits(row)).copied().collect();
        count(&board, &open, most_runs)
    }

    /// Each row run costs a whole set, so a board with millions of them must be refused.
    #[test]
    fn runs_of_both_kinds_are_limited() {
        assert_eq!([3, 2].map(|most| count_open("... ...", most)), [Some(2), None]);
        // Four column runs, and two row runs a row, of which the second goes on into another word.
        let row = format!("..{}.{}. ", "X".repeat(58), "*".repeat(9));
        assert_eq!([4, 5].map(|rows| count_open(&row.repeat(rows), 4)), [Some(4), None]);
        // A wall that begins a word parts two row runs.
        let row = format!("{}.X. ", "*".repeat(63));
        assert_eq!([2, 3].map(|rows| count_open(&row.repeat(rows), 2)), [Some(2), None]);
    }
}
