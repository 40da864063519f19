//! What the caller chooses, and what it is told meanwhile.

use std::num::NonZeroUsize;
use std::sync::LazyLock;
use std::time::Duration;

use firenet_parser::Format;
use firenet_problem::extreme::has_only_small_boards;
use firenet_problem::scored::ScoredBoards;
use firenet_problem::user_tests::UserTest;
use firenet_program::execute::Cancel;

use crate::language::BuildOptions;

/// The budget if the user gives none.
const USUAL_BUDGET: Duration = Duration::from_secs(60);

/// How to judge.
#[derive(Clone, Copy)]
pub struct Options<'a> {
    pub format: &'static Format,
    /// The format's name as it was typed, since an alias may have limits of its own.
    pub problem: &'a str,
    pub build: &'a BuildOptions,
    /// Try these instead of the judge's own boards.
    pub tests: Option<&'a [UserTest]>,
    /// Replaces the problem's own limit.
    pub time_limit: Option<Duration>,
    /// In MiB. Replaces the problem's own limit.
    pub memory_limit: Option<u64>,
    /// The user's limit on the submission's own time for the sweep, and again for each search.
    pub budget: Option<Duration>,
    /// The submission's own time for shrinking.
    pub shrink_time: Duration,
    /// Whether diagnosis and the search for hazards may take the budget too.
    pub is_thorough: bool,
    /// Whether to look for an edit that makes a rejected submission right, within the budget.
    pub repairs: bool,
    /// The boards to give partial credit on. The opening files must have all of them.
    pub scored: Option<&'a ScoredBoards>,
    pub jobs: NonZeroUsize,
    pub cancel: Cancel<'a>,
    pub progress: &'a (dyn Fn(Progress) + Sync),
}

impl Options<'_> {
    /// The judge's own boards under the format's limits, one execution at a time.
    pub fn new(format: &'static Format) -> Self {
        static AS_USUAL: LazyLock<BuildOptions> = LazyLock::new(BuildOptions::default);
        Self {
            format,
            build: &AS_USUAL,
            problem: format.name,
            tests: None,
            time_limit: None,
            memory_limit: None,
            budget: None,
            shrink_time: Duration::from_secs(20),
            is_thorough: false,
            repairs: false,
            scored: None,
            jobs: NonZeroUsize::MIN,
            cancel: &|| false,
            progress: &|_| (),
        }
    }

    /// `None` if the sweep is to be finished, however long that takes.
    pub fn sweep_budget(&self) -> Option<Duration> {
        let usual = (!has_only_small_boards(self.format)).then_some(USUAL_BUDGET);
        self.budget.or(usual)
    }

    /// The time for a repair, and for a thorough explanation.
    pub fn search_budget(&self) -> Duration {
        self.budget.unwrap_or(USUAL_BUDGET)
    }
}

/// How far the judge has come.
#[derive(Clone, Copy, Debug)]
pub enum Progress {
    Files { done: usize, total: usize },
    Sweep { done: usize, total: usize, left: TimeLeft },
    Shrinking,
    Explaining,
    Edits { done: usize, total: usize },
}

/// The wait for the rest of the sweep, on idle cores.
#[derive(Clone, Copy, Debug)]
pub enum TimeLeft {
    About(Duration),
    /// Until the budget is spent.
    AtMost(Duration),
}
