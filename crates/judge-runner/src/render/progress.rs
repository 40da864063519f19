//! Progress on the terminal, for work that takes longer than a moment.

use std::io::{self, IsTerminal};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use firenet_judge::Progress;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::text::one_line;

const QUIET_AT_FIRST: Duration = Duration::from_millis(700);

/// A line that shows only once the work has gone on for a while.
pub struct Spinner {
    started: Instant,
    bar: OnceLock<ProgressBar>,
}

impl Spinner {
    pub fn new() -> Self {
        Self { started: Instant::now(), bar: OnceLock::new() }
    }

    pub fn say(&self, message: impl FnOnce() -> String) {
        if self.started.elapsed() > QUIET_AT_FIRST && io::stderr().is_terminal() {
            let new = || ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
            self.bar.get_or_init(new).set_message(message());
        }
    }
}

/// A bar that is cleared when it is dropped.
pub fn bar(name: &str, activity: &'static str, length: usize) -> ProgressBar {
    let style = ProgressStyle::with_template(
        "{prefix} {msg:10} [{wide_bar}] {human_pos}/{human_len} {elapsed}",
    );
    let bar = ProgressBar::new(length as u64).with_prefix(one_line(name)).with_message(activity);
    let bar = bar.with_style(style.expect("a valid template").progress_chars("=> "));
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(200));
    }
    bar.with_finish(ProgressFinish::AndClear)
}

pub fn show(bar: &ProgressBar, progress: Progress) {
    let count = |activity, done: usize, total: usize| {
        bar.set_message(activity);
        bar.set_length(total as u64);
        bar.set_position(done as u64);
    };
    match progress {
        Progress::Files { done, total } => count("files", done, total),
        Progress::Sweep { done, total } => count("boards", done, total),
        Progress::Edits { done, total } => count("edits", done, total),
        Progress::Shrinking => bar.set_message("shrinking"),
        Progress::Explaining => bar.set_message("explaining"),
    }
}
