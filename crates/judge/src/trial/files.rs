//! Trying the files of the plan. Results are taken in the plan's order, so the first failure is the
//! same with any number of jobs.

use std::ops::ControlFlow;
use std::time::Duration;

use super::budget::Budget;
use super::coverage::{Coverage, Extent};
use super::executor::Executor;
use super::jobs::in_order;
use super::options::Progress;
use super::time_outs::{FailedTest, confirm};
use super::together::try_together;
use crate::cases::{
    CONTEST_BOARDS, Failure, Mismatch, Origin, Plan, PlannedFile, Test, Tried, Verdict, compare,
};
use crate::error::Error;
use crate::process::{Cancel, Execution};

/// A program has hung on a file if it takes this many times as long as on the file's two halves
/// together. A time that grows with the square of the file's length gives a factor of only 2.
const HANG_FACTOR: u32 = 4;

/// What came of trying the plan.
pub struct Trial {
    pub coverage: Coverage,
    pub failed: Option<FailedTest>,
    /// The program's own time on the files that counted.
    pub time: Duration,
}

pub fn try_files(executor: &Executor<'_>, plan: Plan<'_>) -> Result<Trial, Error> {
    let options = executor.options;
    let has_users_tests = options.tests.is_some();
    let mut tester = Tester {
        executor,
        coverage: Coverage::new(options.format),
        budget: Budget::UNLIMITED,
        time: Duration::ZERO,
        opening_files: plan.opening.len(),
    };
    let mut end = tester.try_all(plan.opening.into_iter(), 0)?;
    if matches!(end, End::OfFiles) && !has_users_tests {
        let together = try_together(executor);
        tester.time += together.time;
        tester.budget = Budget::new(options.budget.saturating_sub(together.time));
        end = tester.try_all(plan.sweep, together.files)?;
    }
    let Tester { mut coverage, time, .. } = tester;
    coverage.extent = match end {
        End::Failed(failed) => return Ok(Trial { coverage, failed: Some(*failed), time }),
        End::OfBudget => Extent::PartOfPlan,
        End::OfFiles if has_users_tests => Extent::UsersFiles,
        End::OfFiles => Extent::WholePlan,
    };
    Ok(Trial { coverage, failed: None, time })
}

/// Why no more files were tried.
enum End {
    OfFiles,
    OfBudget,
    Failed(Box<FailedTest>),
}

/// What became of one file, or of a part of one.
enum FileResult {
    Passed {
        own_time: Duration,
    },
    /// The program is right as far as it was tried, but too slow to be tried on the rest.
    TooSlow,
    Failed(Box<FailedTest>),
}

struct QueuedFile<'a> {
    file: PlannedFile<'a>,
    /// Whether it has been passed already, together with others.
    is_passed: bool,
    /// Whether a file follows that has not been passed already.
    needs_time_next: bool,
}

/// The first execution on a file, which was made beside others.
struct FirstTry {
    test: Test,
    origin: Origin,
    tried: Tried,
    needs_time_next: bool,
}

impl QueuedFile<'_> {
    fn try_first(self, executor: &Executor<'_>, stop: Cancel<'_>) -> Result<FirstTry, Error> {
        let origin = self.file.origin();
        let test = self.file.into_test(executor.options.format);
        let tried = if self.is_passed {
            Tried::Passed(Execution::default())
        } else {
            executor.try_file(&test, &origin, stop)?
        };
        Ok(FirstTry { test, origin, tried, needs_time_next: self.needs_time_next })
    }
}

struct Tester<'a> {
    executor: &'a Executor<'a>,
    coverage: Coverage,
    budget: Budget,
    time: Duration,
    opening_files: usize,
}

impl Tester<'_> {
    /// The budget is looked at only between files, so a file is never cut short by it.
    /// The first `passed` of the files have been passed already.
    fn try_all<'a>(
        &mut self,
        files: impl Iterator<Item = PlannedFile<'a>>,
        passed: usize,
    ) -> Result<End, Error> {
        if self.budget.is_spent() && passed == 0 {
            return Ok(End::OfBudget);
        }
        let executor = self.executor;
        let mut files = files.enumerate().peekable();
        let queue = std::iter::from_fn(|| {
            let (index, file) = files.next()?;
            let needs_time_next = files.peek().is_some() && index + 1 >= passed;
            Some(QueuedFile { file, is_passed: index < passed, needs_time_next })
        });
        let flow = in_order(
            executor.options.jobs,
            queue,
            |file, stop| file.try_first(executor, stop),
            |first| match first.and_then(|first| self.take(first)) {
                Ok(None) => ControlFlow::Continue(()),
                Ok(Some(end)) => ControlFlow::Break(Ok(end)),
                Err(error) => ControlFlow::Break(Err(error)),
            },
        );
        flow.break_value().unwrap_or(Ok(End::OfFiles))
    }

    /// Takes the next file's result, and gives the reason to stop if there is one.
    fn take(&mut self, first: FirstTry) -> Result<Option<End>, Error> {
        match self.follow_up(first.test, &first.origin, first.tried)? {
            FileResult::Failed(failed) => return Ok(Some(End::Failed(failed))),
            FileResult::TooSlow => self.coverage.was_too_slow = true,
            FileResult::Passed { .. } => {}
        }
        self.show_progress(&first.origin);
        let is_cut_short = self.budget.is_spent() && first.needs_time_next;
        Ok(is_cut_short.then_some(End::OfBudget))
    }

    /// A first execution that exceeded a limit may not be a failure, so it is looked into.
    fn follow_up(
        &mut self,
        test: Test,
        origin: &Origin,
        first: Tried,
    ) -> Result<FileResult, Error> {
        let limits_hold = origin.decides_speed() || test.boards.len() == 1;
        let verdict = first.verdict();
        if verdict == Verdict::TimeLimit {
            self.budget.spend(first.execution().own_time());
            if limits_hold {
                return self.confirm_time_out(test, origin);
            }
            return self.try_in_halves(test, origin, verdict);
        }
        if !limits_hold && may_be_a_small_leak(&test, &first) {
            // The budget is not charged: how soon the judge stopped it depends on the machine's load.
            return self.try_in_halves(test, origin, verdict);
        }
        Ok(self.record(test, origin, first))
    }

    fn confirm_time_out(&mut self, test: Test, origin: &Origin) -> Result<FileResult, Error> {
        let again = confirm(self.executor, test, origin)?;
        let mut result = self.record(again.test, origin, again.tried);
        if let FileResult::Failed(failed) = &mut result {
            failed.slowest = again.slowest;
        }
        Ok(result)
    }

    /// Tells a program that is slow on a long file, or leaks a little, from one that hangs.
    /// `verdict` is what the whole file got.
    fn try_in_halves(
        &mut self,
        test: Test,
        origin: &Origin,
        verdict: Verdict,
    ) -> Result<FileResult, Error> {
        let mut halves_took = Duration::ZERO;
        for boards in test.boards.chunks(test.boards.len().div_ceil(2)) {
            let half = Test::new(test.format, boards.to_vec());
            let first = self.executor.try_test(&half, &|| false)?;
            match self.follow_up(half, origin, first)? {
                FileResult::Passed { own_time } => halves_took += own_time,
                other => return Ok(other),
            }
        }
        if verdict == Verdict::MemoryLimit {
            return Ok(FileResult::Passed { own_time: halves_took });
        }
        let time_for_the_file = self.executor.time_in_proportion(&test);
        if halves_took > time_for_the_file {
            return Ok(FileResult::TooSlow);
        }
        let time_for_a_hang = self.executor.limits.cpu + HANG_FACTOR * halves_took;
        let again = self.executor.try_alone_for(time_for_the_file.max(time_for_a_hang), &test)?;
        if may_be_a_small_leak(&test, &again) {
            return Ok(FileResult::Passed { own_time: halves_took });
        }
        Ok(self.record(test, origin, again))
    }

    /// Takes an execution as final, and adds it to the coverage.
    fn record(&mut self, test: Test, origin: &Origin, tried: Tried) -> FileResult {
        let own_time = tried.execution().own_time();
        self.budget.spend(own_time);
        self.time += own_time;
        if origin.decides_speed() {
            self.coverage.add_usage(tried.execution());
        }
        match tried {
            Tried::Passed(_) => {
                self.coverage.add_boards(&test.boards);
                self.coverage.files += 1;
                FileResult::Passed { own_time }
            }
            Tried::Failed(failure) => {
                self.coverage.add_boards(&test.boards[..right_answers_before(&failure, &test)]);
                let failed = FailedTest { test, failure, origin: origin.clone(), slowest: None };
                FileResult::Failed(Box::new(failed))
            }
        }
    }

    fn show_progress(&self, origin: &Origin) {
        let Coverage { files, small_right, small, .. } = &self.coverage;
        let progress = if *origin == Origin::Sweep {
            Progress::Sweep { done: *small_right, total: small.count }
        } else {
            // A file that was tried in halves counts as two.
            Progress::Files { done: self.opening_files.min(*files), total: self.opening_files }
        };
        (self.executor.options.progress)(progress);
    }
}

/// How many boards the program had answered rightly before it failed.
fn right_answers_before(failure: &Failure, test: &Test) -> usize {
    match compare(test.format, &test.boards, &test.expected, &failure.execution.stdout) {
        // Words after the last answer do not make that answer wrong.
        Some(Mismatch { expected, actual, .. })
            if actual.starts_with(&[&expected[..], b" "].concat()) =>
        {
            test.boards.len()
        }
        Some(first_wrong) => first_wrong.board,
        None => test.boards.len(),
    }
}

/// A small leak exceeds the memory limit only in files far longer than a contest's.
fn may_be_a_small_leak(test: &Test, tried: &Tried) -> bool {
    tried.verdict() == Verdict::MemoryLimit
        && test.boards.len() > CONTEST_BOARDS
        && !tried.execution().filled_its_stack
}
