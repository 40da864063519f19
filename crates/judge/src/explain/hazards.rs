//! Looking for something undefined that a program does, and for a small input that shows it.

use std::ops::ControlFlow;
use std::time::Duration;

use firenet_board::Board;

use super::shrink::{Attempt, shrink};
use crate::cases::{Origin, Plan, PlannedFile, Test, Verdict, plan};
use crate::language::{Check, Checked, Checker, Hazard, NotChecked};
use crate::process::{Cancel, Limits};
use crate::trial::{Budget, Executor, Found, Options, in_order};

/// Unless asked to be thorough, only this many files of the sweep are looked at.
const SAMPLE_FILES: usize = 20;

/// And of the judge's own files, only those with at most this many boards.
const SAMPLE_BOARDS: usize = 64;

/// A checking build is larger than the judged one, so it gets plenty.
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
    failed: Option<&Found>,
    time: Duration,
) -> HazardSearch {
    let options = executor.options;
    let checker = match executor.program.checker(options.cancel) {
        Ok(checker) => checker,
        Err(reason) => return HazardSearch::NotChecked(reason),
    };
    let search = Search { checker, options, limits: limits(executor.limits, failed, time) };
    let mut budget = Budget::new(time);
    let mut clean_boards = None;
    let flow = in_order(
        options.jobs,
        inputs(options, failed),
        |test, stop| (search.check(&test, stop), test),
        |(checked, test)| {
            let Some(Checked { check, time }) = checked else { return ControlFlow::Break(None) };
            budget.spend(time);
            match check {
                Check::Found(hazard) => {
                    return ControlFlow::Break(Some(HazardFound { hazard, test }));
                }
                Check::Clean => *clean_boards.get_or_insert(0) += test.boards.len(),
                Check::Inconclusive => {}
            }
            if budget.is_spent() { ControlFlow::Break(None) } else { ControlFlow::Continue(()) }
        },
    );
    let includes_uninitialised = search.checker.finds_uninitialised();
    match (flow.break_value().flatten(), clean_boards) {
        (Some(found), _) => HazardSearch::Found(Box::new(search.shrink(found, budget))),
        (None, Some(boards)) => HazardSearch::NoneFound { boards, includes_uninitialised },
        (None, None) => HazardSearch::Inconclusive,
    }
}

/// What hung or ran away will do so again, and is stopped at a multiple of the limit that it
/// exceeded.
fn limits(judged: Limits, failed: Option<&Found>, time: Duration) -> Limits {
    let plenty = Limits::new(time, CHECKING_MIB);
    match failed.map(|found| found.failure.verdict) {
        Some(Verdict::TimeLimit) => {
            Limits::new(time.min(judged.cpu.saturating_mul(4)), CHECKING_MIB)
        }
        Some(Verdict::MemoryLimit) => {
            Limits { memory: plenty.memory.min(judged.memory.saturating_mul(16)), ..plenty }
        }
        _ => plenty,
    }
}

fn inputs<'a>(options: Options<'a>, failed: Option<&Found>) -> Box<dyn Iterator<Item = Test> + 'a> {
    if let Some(found) = failed {
        return Box::new(std::iter::once(found.test.clone()));
    }
    let Options { format, tests, is_thorough, .. } = options;
    let Plan { opening, sweep } = plan(format, tests);
    let sweep = sweep.take(if is_thorough { usize::MAX } else { SAMPLE_FILES });
    let is_wanted = move |file: &PlannedFile<'_>| {
        is_thorough
            || matches!(file.origin(), Origin::User(_))
            || file.boards().len() <= SAMPLE_BOARDS
    };
    Box::new(opening.into_iter().chain(sweep).filter(is_wanted).map(move |it| it.into_test(format)))
}

struct Search<'a> {
    checker: Checker<'a>,
    options: Options<'a>,
    limits: Limits,
}

impl Search<'_> {
    /// `None` if it was stopped, or could not be made.
    fn check(&self, test: &Test, stop: Cancel<'_>) -> Option<Checked> {
        self.checker.check(&test.input, self.limits, &|| stop() || (self.options.cancel)()).ok()
    }

    /// Finds the least input with a hazard of the same kind on the same line.
    fn shrink(&self, first: HazardFound, mut budget: Budget) -> HazardFound {
        if first.test.boards.is_empty() {
            return first;
        }
        let format = first.test.format;
        let is_the_same = |other: &Hazard| {
            other.name() == first.hazard.name() && other.line() == first.hazard.line()
        };
        let mut seen = Vec::new();
        let mut attempt = |boards: &[Board]| {
            if budget.is_spent() {
                return Attempt::Stop;
            }
            let test = Test::new(format, boards.to_vec());
            let Some(checked) = self.check(&test, &|| false) else { return Attempt::Stop };
            budget.spend(checked.time);
            match checked.check {
                Check::Found(hazard) if is_the_same(&hazard) => {
                    seen.push(HazardFound { hazard, test });
                    Attempt::Fails { suspect: None }
                }
                Check::Clean => Attempt::Passes,
                _ => Attempt::FailsOtherwise,
            }
        };
        let least = shrink(format, first.test.boards.clone(), None, &mut attempt).boards;
        seen.into_iter().rfind(|found| found.test.boards == least).unwrap_or(first)
    }
}
