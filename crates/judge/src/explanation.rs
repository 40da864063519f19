//! What is learnt after the verdict.

use std::panic::resume_unwind;
use std::thread;

use firenet_problem::verdict::Verdict;
use firenet_program::hazard::NotChecked;

use crate::counterexample::Counterexample;
use crate::diagnosis::{Diagnosis, diagnose};
use crate::executor::Executor;
use crate::hazards::{HazardSearch, find_hazard};
use crate::options::{Progress, USUAL_TIME};

#[derive(Debug)]
pub struct Explanation {
    pub diagnosis: Option<Diagnosis>,
    pub hazards: HazardSearch,
}

impl Explanation {
    pub const NONE: Self =
        Self { diagnosis: None, hazards: HazardSearch::NotChecked(NotChecked::NoSuchCheck) };
}

pub fn explain(executor: &Executor<'_>, counterexample: Option<&Counterexample>) -> Explanation {
    let options = executor.options;
    (options.progress)(Progress::Explaining);
    let time =
        if options.is_thorough { options.search_budget().max(USUAL_TIME) } else { USUAL_TIME };
    let failed = counterexample.map(|counterexample| &counterexample.failed);
    let wrong = counterexample.filter(|it| it.failed.failure.verdict == Verdict::WrongAnswer);
    thread::scope(|scope| {
        let hazards = scope.spawn(|| find_hazard(executor, failed, time));
        Explanation {
            diagnosis: wrong.map(|wrong| diagnose(executor, wrong, time)),
            hazards: hazards.join().unwrap_or_else(|panic| resume_unwind(panic)),
        }
    })
}
