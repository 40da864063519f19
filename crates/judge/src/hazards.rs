//! Looking for something undefined that a program does, and for a small input that shows it.

use std::time::Duration;

use firenet_board::Board;
use firenet_problem::plan::{Origin, Plan, PlannedFile, plan};
use firenet_problem::test::Test;
use firenet_problem::verdict::Verdict;
use firenet_program::execution::{Cancel, Execute, Limits, Request};
use firenet_program::hazard::{Check, Checked, Hazard, NotChecked};

use crate::budget::Budget;
use crate::executor::Executor;
use crate::jobs::in_order;
use crate::options::{Options, USUAL_TIME};
use crate::shrink::{Finding, shrink};
use crate::tried::FailedTest;

/// Unless asked to be thorough, only this many files of the sweep are looked at.
const SAMPLE_FILES: usize = 20;

/// Unless asked to be thorough, the judge's own files are left out if they have more boards.
const SAMPLE_BOARDS: usize = 64;

/// The memory of a checking build, which needs far more than the judged one.
const CHECKING_MIB: u64 = 2048;

#[derive(Debug)]
pub enum HazardSearch {
    NotChecked(NotChecked),
    /// The checking build finished on no input.
    Inconclusive,
    NoneFound {
        boards: usize,
        includes_uninitialised: bool,
    },
    /// What follows a first hazard cannot be trusted, so no second one is looked for.
    Found(Box<HazardFound>),
}

/// A hazard, with an input that shows it.
#[derive(Debug)]
pub struct HazardFound {
    pub hazard: Hazard,
    pub test: Test,
}

/// Looks at the input on which the program failed or, if there is none, at those that it passed.
/// `time` is the submission's own.
pub fn find_hazard(
    executor: &Executor<'_>,
    failed: Option<&FailedTest>,
    time: Duration,
) -> HazardSearch {
    let options = executor.options;
    let finder = HazardFinder {
        program: executor.program,
        options,
        limits: limits(executor.limits, failed, time),
    };
    let mut budget = Budget::new(time);
    let result = match failed {
        Some(failed) => finder.look_through(std::iter::once(failed.test.clone()), &mut budget),
        None => finder.look_through(passed_tests(options), &mut budget),
    };
    match result {
        HazardSearch::Found(first) => HazardSearch::Found(Box::new(finder.shrink(*first, budget))),
        other => other,
    }
}

/// Whether a program has a hazard of the same kind on a line with the same text, on that input.
pub fn shows_hazard(executor: &Executor<'_>, other: &HazardFound) -> bool {
    let request = Request::new(&other.test.input, Limits::new(USUAL_TIME, CHECKING_MIB));
    let checked = executor.program.check(Request { cancel: executor.options.cancel, ..request });
    let Ok(Checked { check: Check::Found(own), .. }) = checked else { return false };
    let text = |hazard: &Hazard| hazard.place.as_ref().map(|place| place.text.clone());
    own.name() == other.hazard.name() && text(&own) == text(&other.hazard)
}

/// A program that hung or ran away will do so again. So it is stopped at a multiple of the limit
/// that it exceeded, and not given all that a checking build usually is.
fn limits(judged: Limits, failed: Option<&FailedTest>, time: Duration) -> Limits {
    let usual = Limits::new(time, CHECKING_MIB);
    match failed.map(|failed| failed.failure.verdict) {
        Some(Verdict::TimeLimit) => {
            let cpu = usual.cpu.min(judged.cpu.saturating_mul(4));
            Limits::new(cpu, CHECKING_MIB)
        }
        Some(Verdict::MemoryLimit) => {
            let memory = usual.memory.min(judged.memory.saturating_mul(16));
            Limits { memory, ..usual }
        }
        _ => usual,
    }
}

/// The tests of the plan, or a sample of them.
fn passed_tests(options: Options<'_>) -> impl Iterator<Item = Test> {
    let Options { format, tests, is_thorough, .. } = options;
    let Plan { opening, sweep } = plan(format, tests);
    let sweep = sweep.take(if is_thorough { usize::MAX } else { SAMPLE_FILES });
    let is_wanted = move |file: &PlannedFile<'_>| {
        let is_users = matches!(file.origin(), Origin::User(_));
        is_thorough || is_users || file.boards().len() <= SAMPLE_BOARDS
    };
    let files = opening.into_iter().chain(sweep).filter(is_wanted);
    files.map(move |file| file.into_test(format))
}

struct HazardFinder<'a> {
    program: &'a dyn Execute,
    options: Options<'a>,
    limits: Limits,
}

impl HazardFinder<'_> {
    /// Checks the tests in turn, until one shows a hazard or the budget is spent.
    fn look_through(&self, tests: impl Iterator<Item = Test>, budget: &mut Budget) -> HazardSearch {
        let mut result = HazardSearch::Inconclusive;
        let mut clean_boards = 0;
        let check = |test: Test, stop: Cancel<'_>| (self.check(&test, stop), test);
        let _ = in_order(self.options.jobs, tests, check, |(checked, test)| {
            let checked = match checked {
                Ok(checked) => checked,
                Err(reason) => {
                    if clean_boards == 0 {
                        result = HazardSearch::NotChecked(reason);
                    }
                    return Err(());
                }
            };
            let includes_uninitialised = checked.includes_uninitialised;
            budget.spend(checked.time);
            match checked.check {
                Check::Found(hazard) => {
                    result = HazardSearch::Found(Box::new(HazardFound { hazard, test }));
                    return Err(());
                }
                Check::Clean => {
                    clean_boards += test.boards.len();
                    result =
                        HazardSearch::NoneFound { boards: clean_boards, includes_uninitialised };
                }
                Check::Inconclusive => {}
            }
            if budget.is_spent() { Err(()) } else { Ok(()) }
        });
        result
    }

    fn check(&self, test: &Test, stop: Cancel<'_>) -> Result<Checked, NotChecked> {
        let cancel = &|| stop() || (self.options.cancel)();
        self.program.check(Request { cancel, ..Request::new(&test.input, self.limits) })
    }

    /// Finds the smallest input with a hazard of the same kind on the same line.
    fn shrink(&self, first: HazardFound, mut budget: Budget) -> HazardFound {
        if first.test.boards.is_empty() {
            return first;
        }
        let format = first.test.format;
        let is_the_same = |other: &Hazard| {
            other.name() == first.hazard.name() && other.line() == first.hazard.line()
        };
        let mut seen = Vec::new();
        let mut try_boards = |boards: &[Board]| {
            if budget.is_spent() {
                return Finding::Stop;
            }
            let test = Test::new(format, boards.to_vec());
            let Ok(checked) = self.check(&test, &|| false) else { return Finding::Stop };
            budget.spend(checked.time);
            match checked.check {
                Check::Found(hazard) if is_the_same(&hazard) => {
                    seen.push(HazardFound { hazard, test });
                    Finding::Fails { suspect: None }
                }
                Check::Clean => Finding::Passes,
                _ => Finding::FailsOtherwise,
            }
        };
        let smallest = shrink(format, first.test.boards.clone(), None, &mut try_boards).boards;
        seen.into_iter().rfind(|found| found.test.boards == smallest).unwrap_or(first)
    }
}
