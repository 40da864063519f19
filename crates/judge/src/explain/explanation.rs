//! What is learnt after the verdict.

use std::panic::resume_unwind;
use std::thread;
use std::time::Duration;

use firenet_problem::verdict::Verdict;

use super::counterexample::Counterexample;
use super::diagnosis::{Diagnosis, diagnose};
use super::hazards::{HazardSearch, find_hazard};
use crate::language::{Crash, NotChecked};
use crate::trial::{Executor, FailedTest, Progress};

/// The submission's own time for the diagnosis, and again for the search for hazards.
pub(super) const USUAL_TIME: Duration = Duration::from_secs(3);

#[derive(Debug)]
pub struct Explanation {
    pub crash: Option<Crash>,
    pub diagnosis: Option<Diagnosis>,
    pub hazards: HazardSearch,
}

impl Explanation {
    pub const NONE: Self = Self {
        crash: None,
        diagnosis: None,
        hazards: HazardSearch::NotChecked(NotChecked::NoSuchCheck),
    };
}

pub fn explain(executor: &Executor<'_>, counterexample: Option<&Counterexample>) -> Explanation {
    let options = executor.options;
    (options.progress)(Progress::Explaining);
    let time =
        if options.is_thorough { options.search_budget().max(USUAL_TIME) } else { USUAL_TIME };
    let failed = counterexample.map(|counterexample| &counterexample.failed);
    let wrong = counterexample.filter(|it| it.failed.failure.verdict == Verdict::WrongAnswer);
    let crash = |FailedTest { test, failure, .. }: &FailedTest| {
        executor.program.crash(&test.input, &failure.execution, options.cancel)
    };
    thread::scope(|scope| {
        let hazards = scope.spawn(|| find_hazard(executor, failed, time));
        Explanation {
            diagnosis: wrong.map(|wrong| diagnose(executor, wrong, time)),
            crash: failed.and_then(crash),
            hazards: hazards.join().unwrap_or_else(|panic| resume_unwind(panic)),
        }
    })
}
