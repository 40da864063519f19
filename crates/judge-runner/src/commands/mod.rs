//! One module a command.

pub mod check;
pub mod formats;
pub mod generate;
pub mod judge;
pub mod show;
pub mod solve;
pub mod validate;

use std::num::NonZeroUsize;

/// What `--threads` and `--jobs` default to.
fn cores() -> NonZeroUsize {
    std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

/// Parses `--threads` and `--jobs`.
fn thread_count(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse()
        .ok()
        .filter(|count: &NonZeroUsize| count.get() <= 1024)
        .ok_or("expected a whole number from 1 to 1024")
}
