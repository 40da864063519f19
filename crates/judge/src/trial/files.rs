//! Trying the files of the plan. Results are taken in its order, so the first failure is always the
//! same, with any number of jobs.

use std::ops::ControlFlow;
use std::time::Duration;

use super::budget::Budget;
use super::coverage::{Coverage, Extent};
use super::executor::Executor;
use super::jobs::in_order;
use super::options::Progress;
use super::time_outs::{Found, confirm};
use crate::cases::{CONTEST_BOARDS, Origin, Plan, PlannedFile, Test, Tried, Verdict, compare};
use crate::error::Error;

/// A file has hung if it takes this many times as long as its two halves together. Time that grows
/// with the square of the length gives 2.
const HANG_FACTOR: u32 = 4;

/// What came of trying the plan.
pub struct Trial {
    pub coverage: Coverage,
    pub found: Option<Found>,
}

pub fn try_files(executor: &Executor<'_>, plan: Plan<'_>) -> Result<Trial, Error> {
    let options = executor.options;
    let mut tester = Tester {
        executor,
        coverage: Coverage::new(options.format),
        budget: Budget::UNLIMITED,
        opening_files: plan.opening.len(),
    };
    let mut end = tester.try_all(plan.opening.into_iter())?;
    if let (End::OfFiles, None) = (&end, options.tests) {
        tester.budget = Budget::new(options.budget);
        end = tester.try_all(plan.sweep)?;
    }
    let mut coverage = tester.coverage;
    coverage.extent = match end {
        End::Failed(found) => return Ok(Trial { coverage, found: Some(*found) }),
        End::OfBudget => Extent::Start,
        End::OfFiles if options.tests.is_some() => Extent::UsersFiles,
        End::OfFiles => Extent::WholePlan,
    };
    Ok(Trial { coverage, found: None })
}

/// Why no more files were tried.
enum End {
    OfFiles,
    OfBudget,
    Failed(Box<Found>),
}

/// What became of one file, or of a part of one.
enum Settled {
    /// In this much of its own time.
    Passed(Duration),
    /// It is right as far as it was tried, but too slow to be tried on the rest.
    TooSlow,
    Failed(Box<Found>),
}

struct Tester<'a> {
    executor: &'a Executor<'a>,
    coverage: Coverage,
    budget: Budget,
    opening_files: usize,
}

impl Tester<'_> {
    /// The budget decides whether a file counts. One that does is always seen to its end.
    fn try_all<'a>(&mut self, files: impl Iterator<Item = PlannedFile<'a>>) -> Result<End, Error> {
        if self.budget.is_spent() {
            return Ok(End::OfBudget);
        }
        let executor = self.executor;
        let mut files = files.peekable();
        let marked = std::iter::from_fn(|| Some((files.next()?, files.peek().is_none())));
        let flow = in_order(
            executor.options.jobs,
            marked,
            |(file, is_last), stop| {
                let origin = file.origin();
                let test = file.into_test(executor.options.format);
                let tried = executor.try_file(&test, &origin, stop);
                (origin, test, tried, is_last)
            },
            |(origin, test, tried, is_last)| {
                match tried.and_then(|tried| self.settle(test, &origin, tried)) {
                    Err(error) => return ControlFlow::Break(Err(error)),
                    Ok(Settled::Failed(found)) => {
                        return ControlFlow::Break(Ok(End::Failed(found)));
                    }
                    Ok(Settled::TooSlow) => self.coverage.was_too_slow = true,
                    Ok(Settled::Passed(_)) => {}
                }
                self.show_progress(&origin);
                if self.budget.is_spent() && !is_last {
                    return ControlFlow::Break(Ok(End::OfBudget));
                }
                ControlFlow::Continue(())
            },
        );
        flow.break_value().unwrap_or(Ok(End::OfFiles))
    }

    /// Follows up a first execution, if it exceeded a limit that may not stand.
    fn settle(&mut self, test: Test, origin: &Origin, first: Tried) -> Result<Settled, Error> {
        let verdict = first.verdict();
        let limits_hold = origin.decides_speed() || test.boards.len() == 1;
        match verdict {
            Verdict::TimeLimit => {
                self.budget.spend(first.execution().own_time());
                if limits_hold {
                    self.confirm_time_out(test, origin)
                } else {
                    self.try_in_halves(test, origin, verdict)
                }
            }
            // This is not charged: how soon the judge stopped it depends on the machine's load.
            _ if !limits_hold && may_be_a_small_leak(&test, &first) => {
                self.try_in_halves(test, origin, verdict)
            }
            _ => Ok(self.count(test, origin, first)),
        }
    }

    fn confirm_time_out(&mut self, test: Test, origin: &Origin) -> Result<Settled, Error> {
        let again = confirm(self.executor, test, origin)?;
        let mut settled = self.count(again.test, origin, again.tried);
        if let Settled::Failed(found) = &mut settled {
            found.slowest = again.slowest;
        }
        Ok(settled)
    }

    /// Tells a program that is slow on a long file, or leaks a little, from one that hangs.
    fn try_in_halves(
        &mut self,
        test: Test,
        origin: &Origin,
        verdict: Verdict,
    ) -> Result<Settled, Error> {
        let mut halves_took = Duration::ZERO;
        for boards in test.boards.chunks(test.boards.len().div_ceil(2)) {
            let half = Test::new(test.format, boards.to_vec());
            let first = self.executor.try_test(&half, &|| false)?;
            match self.settle(half, origin, first)? {
                Settled::Passed(time) => halves_took += time,
                other => return Ok(other),
            }
        }
        let time = self.executor.time_in_proportion(&test);
        if verdict == Verdict::MemoryLimit {
            return Ok(Settled::Passed(halves_took));
        } else if halves_took > time {
            return Ok(Settled::TooSlow);
        }
        let again = self
            .executor
            .try_alone(&test, time.max(self.executor.limits.cpu + HANG_FACTOR * halves_took))?;
        if may_be_a_small_leak(&test, &again) {
            return Ok(Settled::Passed(halves_took));
        }
        Ok(self.count(test, origin, again))
    }

    /// Takes an execution as it stands.
    fn count(&mut self, test: Test, origin: &Origin, tried: Tried) -> Settled {
        let execution = tried.execution();
        self.budget.spend(execution.own_time());
        if origin.decides_speed() {
            self.coverage.add_usage(execution);
        }
        match tried {
            Tried::Passed(execution) => {
                self.coverage.add_boards(&test.boards);
                self.coverage.files += 1;
                Settled::Passed(execution.own_time())
            }
            Tried::Failed(failure) => {
                let Test { format, boards, expected, .. } = &test;
                let first_wrong = compare(format, boards, expected, &failure.execution.stdout);
                self.coverage
                    .add_boards(&boards[..first_wrong.map_or(boards.len(), |it| it.board)]);
                let origin = origin.clone();
                Settled::Failed(Box::new(Found { test, failure, origin, slowest: None }))
            }
        }
    }

    fn show_progress(&self, origin: &Origin) {
        let Coverage { files, small_right, small, .. } = &self.coverage;
        (self.executor.options.progress)(match origin {
            Origin::Sweep => Progress::Sweep { done: *small_right, total: small.count },
            _ => {
                Progress::Files { done: self.opening_files.min(*files), total: self.opening_files }
            }
        });
    }
}

/// Such a leak exceeds the memory limit only in files far longer than a contest's.
fn may_be_a_small_leak(test: &Test, tried: &Tried) -> bool {
    tried.verdict() == Verdict::MemoryLimit
        && test.boards.len() > CONTEST_BOARDS
        && !tried.execution().filled_its_stack
}
