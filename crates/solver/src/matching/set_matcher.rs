//! The size of a maximum matching, when each row run is given as the set of column runs that it
//! crosses. [`dense`](super::dense) and [`few_walls`](super::few_walls) build those sets.
//!
//! Column runs are numbered as they begin, going down. Going back up, each row run takes the free
//! one with the highest number, which is the one that ends soonest in that direction. Each row run
//! that gets none then searches breadth-first for an augmenting path, where following a run is one
//! union of sets. If it finds no path it never will (Kuhn).
//!
//! With R runs it costs at most R³ / 256 vector instructions, and far less after the greedy start.

use super::set::Set;
use crate::work;

/// `row_runs` are in reading order, and the numbers in them are below `column_runs`.
#[inline(always)]
pub fn count<const WORDS: usize>(row_runs: &[Set<WORDS>], column_runs: usize) -> usize {
    // An array's length cannot be written as `64 * WORDS`.
    let mut mates = [[0; 64]; WORDS];
    let mut matcher =
        Matcher { row_runs, mates: mates.as_flattened_mut(), free: Set::FULL, hopeful: Set::FULL };
    let free_rows = matcher.match_greedily();
    let mut matched = row_runs.len() - free_rows.len();
    let mut followed = Vec::with_capacity(column_runs);
    for row in free_rows {
        if matched == column_runs {
            break;
        }
        if let Some(free_col) = matcher.search(row, &mut followed) {
            matcher.augment(row, free_col, &followed);
            matched += 1;
        }
    }
    matched
}

struct Matcher<'a, const WORDS: usize> {
    row_runs: &'a [Set<WORDS>],
    /// For each column run that is not free, its row run.
    mates: &'a mut [u16],
    free: Set<WORDS>,
    /// The column runs that no failed search has reached. The others lead to no free one, ever.
    hopeful: Set<WORDS>,
}

impl<const WORDS: usize> Matcher<'_, WORDS> {
    /// Returns the row runs that are left free.
    #[inline(always)]
    fn match_greedily(&mut self) -> Vec<usize> {
        let mut free_rows = Vec::with_capacity(self.row_runs.len());
        for (row, crossed) in self.row_runs.iter().enumerate().rev() {
            match crossed.and(&self.free).highest() {
                Some(col) => {
                    self.free.flip(col);
                    self.mates[col] = row as u16;
                }
                None => free_rows.push(row),
            }
        }
        free_rows
    }

    /// Returns the free column run at the end of a shortest augmenting path from `row`. Leaves the
    /// column runs that it went through in `followed`, level by level.
    #[inline(always)]
    fn search(&mut self, row: usize, followed: &mut Vec<usize>) -> Option<usize> {
        followed.clear();
        let mut reached = self.row_runs[row];
        let mut unseen = self.hopeful;
        loop {
            let level = reached.and(&unseen);
            if let Some(free_col) = level.and(&self.free).highest() {
                return Some(free_col);
            }
            unseen = unseen.without(&level);
            let level_start = followed.len();
            level.append_to(followed);
            let level = &followed[level_start..];
            if level.is_empty() {
                self.hopeful = unseen;
                return None;
            }
            reached = Set::union(level.iter().map(|&col| self.crossed_by_mate(col)));
            let sets = level.len() + work::SETS_PER_LEVEL;
            work::add(sets * WORDS / work::SET_WORDS_PER_STEP);
        }
    }

    /// Makes the moves of the path that a search found, from its end back to `row`.
    #[inline(always)]
    fn augment(&mut self, row: usize, free_col: usize, followed: &[usize]) {
        self.free.flip(free_col);
        let mut vacant = free_col;
        while !self.row_runs[row].contains(vacant) {
            // The first whose mate crosses the vacant run is on the level before it.
            let previous = followed.iter().find(|&&col| self.crossed_by_mate(col).contains(vacant));
            let previous = *previous.expect("the search reached this run from an earlier one");
            self.mates[vacant] = self.mates[previous];
            vacant = previous;
        }
        self.mates[vacant] = row as u16;
    }

    /// The column runs that a column run's mate could move to.
    #[inline(always)]
    fn crossed_by_mate(&self, col: usize) -> &Set<WORDS> {
        &self.row_runs[usize::from(self.mates[col])]
    }
}
