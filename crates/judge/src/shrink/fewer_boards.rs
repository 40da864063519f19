//! The shrinker's steps that drop whole boards from a failing file.

use firenet_board::Board;
use firenet_problem::small::SmallBoards;

use super::shrinker::{FEW_BOARDS, Shrinker, Stopped};

/// A file longer than this is searched in fewer executions, and less thoroughly.
const MANY_BOARDS: usize = 64;

#[derive(Clone, Copy)]
enum Keep {
    First,
    Last,
}

impl Shrinker<'_> {
    /// `suspect` is the index of the first board with a wrong answer, if that is known.
    pub(crate) fn drop_boards(&mut self, suspect: Option<usize>) -> Result<(), Stopped> {
        if self.length() == 1 {
            return Ok(());
        }
        if let Some(suspect) = suspect.filter(|&suspect| suspect < self.length()) {
            if self.keep_if_it_fails(vec![self.best.boards[suspect].clone()])? {
                return Ok(());
            }
            // An execution on a long file may be slow, and what follows a wrong answer rarely matters.
            if self.length() > MANY_BOARDS && suspect + 1 < self.length() {
                self.keep_if_it_fails(self.part(Keep::First, suspect + 1))?;
            }
        }
        self.trim(Keep::First)?;
        self.trim(Keep::Last)?;
        // If any file of this length fails, only the length is left to find.
        let length = self.length();
        if length > FEW_BOARDS && self.keep_if_it_fails(vec![SmallBoards::simplest(); length])? {
            return self.trim(Keep::First);
        }
        self.drop_stretches()
    }

    /// Keeps as few boards at one end as will fail, supposing that any more would fail too.
    fn trim(&mut self, keep: Keep) -> Result<(), Stopped> {
        // One execution shows whether a long file needs all its boards.
        let length = self.length();
        if length > MANY_BOARDS && !self.keep_if_it_fails(self.part(keep, length - 1))? {
            return Ok(());
        }
        let mut longest_passing = 0;
        while longest_passing + 1 < self.length() {
            // It doubles before it bisects, as short files are both likelier and quicker.
            let doubled = 2 * longest_passing + 1;
            let length = doubled.min(longest_passing.midpoint(self.length()));
            if !self.keep_if_it_fails(self.part(keep, length))? {
                longest_passing = length;
            }
        }
        Ok(())
    }

    fn part(&self, keep: Keep, length: usize) -> Vec<Board> {
        match keep {
            Keep::First => self.best.boards[..length].to_vec(),
            Keep::Last => self.best.boards[self.length() - length..].to_vec(),
        }
    }

    /// Drops stretches of boards from anywhere in the file, long stretches first. While the file is
    /// long, it does not go down to short ones, which would take too many executions.
    fn drop_stretches(&mut self) -> Result<(), Stopped> {
        let short_stretch = self.length() / MANY_BOARDS;
        let mut stretch = self.length() / 2;
        while stretch > 0 && (stretch > short_stretch || self.length() <= MANY_BOARDS) {
            let mut start = 0;
            while start + stretch <= self.length() && stretch < self.length() {
                let mut rest = self.best.boards.clone();
                rest.drain(start..start + stretch);
                if !self.keep_if_it_fails(rest)? {
                    start += stretch;
                }
            }
            stretch /= 2;
        }
        Ok(())
    }
}
