//! What the caller chooses, and what it is told meanwhile.

use std::num::NonZeroUsize;
use std::time::Duration;

use firenet_parser::Format;

use crate::Cancel;
use crate::cases::UserTest;

/// How to judge.
#[derive(Clone, Copy)]
pub struct Options<'a> {
    pub format: &'static Format,
    /// Try these instead of the judge's own boards.
    pub tests: Option<&'a [UserTest]>,
    /// Replaces the format's.
    pub time_limit: Option<Duration>,
    /// In MiB. Replaces the format's.
    pub memory_limit: Option<u64>,
    /// The wall time for the sweep.
    pub budget: Duration,
    pub jobs: NonZeroUsize,
    pub cancel: Cancel<'a>,
    pub progress: &'a (dyn Fn(Progress) + Sync),
}

/// How far the judge has come.
#[derive(Clone, Copy, Debug)]
pub enum Progress {
    Files { done: usize, total: usize },
    Sweep { done: usize, total: usize },
    Shrinking,
}
