//! A line on the terminal, for a solve that takes longer than a moment.

use std::io::{self, IsTerminal};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use super::lock;
use crate::terminal::counted;

const QUIET_AT_FIRST: Duration = Duration::from_millis(700);

pub struct Progress {
    started: Instant,
    is_shown: bool,
    /// Not where the line would get in the way of answers, or of someone typing.
    counts_boards: bool,
    bar: Mutex<Option<ProgressBar>>,
}

impl Progress {
    pub fn new(may_block: bool) -> Self {
        let is_shown = io::stderr().is_terminal();
        let counts_boards = is_shown && !may_block && !io::stdout().is_terminal();
        Self { started: Instant::now(), is_shown, counts_boards, bar: Mutex::new(None) }
    }

    pub fn within_board(&self, board: u64, most_left: usize) {
        self.say(|| {
            format!("board {board}: at most {} still to place", counted(most_left, "blockhouse"))
        });
    }

    pub fn boards_done(&self, boards: u64) {
        if self.counts_boards {
            self.say(|| format!("{} solved", counted(boards as usize, "board")));
        }
    }

    pub fn clear(&self) {
        if let Some(bar) = lock(&self.bar).take() {
            bar.finish_and_clear();
        }
    }

    fn say(&self, message: impl FnOnce() -> String) {
        if self.is_shown && self.started.elapsed() > QUIET_AT_FIRST {
            let mut bar = lock(&self.bar);
            let bar = bar.get_or_insert_with(ProgressBar::new_spinner);
            bar.set_message(message());
            bar.tick();
        }
    }
}
