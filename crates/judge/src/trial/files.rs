//! Trying the files of the plan. Results are taken in the plan's order, so the first failure is the
//! same with any number of jobs.

use std::ops::ControlFlow;
use std::time::Duration;

use firenet_problem::compare::{Mismatch, compare};
use firenet_problem::plan::{CONTEST_BOARDS, Origin, Plan, PlannedFile};
use firenet_problem::test::Test;
use firenet_problem::verdict::Verdict;
use firenet_program::execute::{Cancel, ExecuteError};

use super::coverage::{Coverage, Extent};
use super::joined::{JOINED_FILES, in_groups};
use super::time_outs::confirm;
use crate::budget::Budget;
use crate::executor::Executor;
use crate::jobs::in_order;
use crate::options::{Progress, TimeLeft};
use crate::tried::{FailedTest, Failure, Tried};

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

pub fn try_plan(executor: &Executor<'_>, plan: Plan<'_>) -> Result<Trial, ExecuteError> {
    let options = executor.options;
    let has_users_tests = options.tests.is_some();
    let mut tester = Tester {
        executor,
        coverage: Coverage::new(options.format),
        budget: Budget::UNLIMITED,
        time: Duration::ZERO,
        opening_files: plan.opening.len(),
    };
    let mut end = tester.try_each(plan.opening)?;
    if end.is_none() && !has_users_tests {
        end = match options.sweep_budget() {
            // A budget is looked at only between files, so it needs them short.
            Some(time) => {
                tester.budget = Budget::new(time);
                tester.try_each(plan.sweep)?
            }
            None => tester.try_groups(in_groups(plan.sweep).into_iter())?,
        };
    }
    let Tester { mut coverage, time, .. } = tester;
    coverage.extent = match end {
        Some(TrialEnd::Failed(failed)) => {
            return Ok(Trial { coverage, failed: Some(*failed), time });
        }
        Some(TrialEnd::OfBudget) => Extent::PartOfPlan,
        None if has_users_tests => Extent::UsersFiles,
        None => Extent::WholePlan,
    };
    Ok(Trial { coverage, failed: None, time })
}

/// Why the files that were left were not tried.
enum TrialEnd {
    OfBudget,
    Failed(Box<FailedTest>),
}

/// What became of one file, or of a part of one.
enum FileResult {
    Passed { own_time: Duration },
    Ended(TrialEnd),
}

/// The first execution on a file, which was made beside others.
struct FirstTry<'a> {
    test: Test,
    origin: Origin,
    tried: Tried,
    /// The files of the plan that were joined to make it, or none if it is one of them.
    parts: Vec<PlannedFile<'a>>,
    is_last: bool,
}

impl<'a> FirstTry<'a> {
    fn make(
        mut parts: Vec<PlannedFile<'a>>,
        is_last: bool,
        executor: &Executor<'_>,
        stop: Cancel<'_>,
    ) -> Result<Self, ExecuteError> {
        let format = executor.options.format;
        let origin = parts[0].origin();
        if parts.len() == 1 {
            let test = parts.remove(0).into_test(format);
            let tried = executor.try_file(&test, &origin, stop)?;
            return Ok(Self { test, origin, tried, parts, is_last });
        }
        let test = Test::new(format, parts.iter().flat_map(PlannedFile::boards).cloned().collect());
        let tried = executor.try_at_its_pace(&test, stop)?;
        Ok(Self { test, origin, tried, parts, is_last })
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
    fn try_each<'a>(
        &mut self,
        files: impl IntoIterator<Item = PlannedFile<'a>>,
    ) -> Result<Option<TrialEnd>, ExecuteError> {
        self.try_groups(files.into_iter().map(|file| vec![file]))
    }

    /// Gives the program each group of files as one file.
    fn try_groups<'a>(
        &mut self,
        groups: impl Iterator<Item = Vec<PlannedFile<'a>>>,
    ) -> Result<Option<TrialEnd>, ExecuteError> {
        if self.budget.is_spent() {
            return Ok(Some(TrialEnd::OfBudget));
        }
        let executor = self.executor;
        let mut groups = groups.peekable();
        let queue = std::iter::from_fn(|| Some((groups.next()?, groups.peek().is_none())));
        let flow = in_order(
            executor.options.jobs,
            queue,
            |(group, is_last), stop| FirstTry::make(group, is_last, executor, stop),
            |first| match first.and_then(|first| self.take(first)) {
                Ok(None) => ControlFlow::Continue(()),
                other => ControlFlow::Break(other),
            },
        );
        flow.break_value().unwrap_or(Ok(None))
    }

    /// Takes the next file's result, and gives the reason to stop if there is one.
    fn take(&mut self, first: FirstTry<'_>) -> Result<Option<TrialEnd>, ExecuteError> {
        let FirstTry { test, origin, tried, parts, is_last } = first;
        if !parts.is_empty() && tried.failure().is_some() {
            let end = self.try_each(parts)?;
            // A wrong answer that does not come again is not due to the file's length.
            let is_wrong_by_chance = end.is_none()
                && tried.verdict() == Verdict::WrongAnswer
                && self.executor.try_at_its_pace(&test, &|| false)?.failure().is_none();
            if !is_wrong_by_chance {
                return Ok(end);
            }
        }
        if let FileResult::Ended(end) = self.follow_up(test, &origin, tried)? {
            return Ok(Some(end));
        }
        self.show_progress(&origin);
        Ok((self.budget.is_spent() && !is_last).then_some(TrialEnd::OfBudget))
    }

    /// A first execution that exceeded a limit may not be a failure, so it is looked into.
    fn follow_up(
        &mut self,
        test: Test,
        origin: &Origin,
        first: Tried,
    ) -> Result<FileResult, ExecuteError> {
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

    fn confirm_time_out(
        &mut self,
        test: Test,
        origin: &Origin,
    ) -> Result<FileResult, ExecuteError> {
        let again = confirm(self.executor, test, origin)?;
        let mut result = self.record(again.test, origin, again.tried);
        if let FileResult::Ended(TrialEnd::Failed(failed)) = &mut result {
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
    ) -> Result<FileResult, ExecuteError> {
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
            // It is only slow, and it has passed every board.
            if self.budget.is_spent() {
                return Ok(FileResult::Ended(TrialEnd::OfBudget));
            }
            return Ok(FileResult::Passed { own_time: halves_took });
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
            Tried::Passed(execution) => {
                self.coverage.add_pass(&test.boards, execution);
                FileResult::Passed { own_time }
            }
            Tried::Failed(failure) => {
                self.coverage.add_boards(&test.boards[..right_answers_before(&failure, &test)]);
                let failed = FailedTest { test, failure, origin: origin.clone(), slowest: None };
                FileResult::Ended(TrialEnd::Failed(Box::new(failed)))
            }
        }
    }

    fn show_progress(&self, origin: &Origin) {
        let Coverage { files, small_right, small, .. } = &self.coverage;
        let progress = if *origin == Origin::Sweep {
            Progress::Sweep { done: *small_right, total: small.count, left: self.time_left() }
        } else {
            // A file that was tried in halves counts as two.
            Progress::Files { done: self.opening_files.min(*files), total: self.opening_files }
        };
        (self.executor.options.progress)(progress);
    }

    fn time_left(&self) -> TimeLeft {
        let options = self.executor.options;
        let jobs = options.jobs.get();
        if options.sweep_budget().is_some() {
            return TimeLeft::AtMost(self.budget.left() / jobs as u32);
        }
        let boards = self.coverage.small.count - self.coverage.small_right;
        TimeLeft::About(self.executor.expected_time(boards) / jobs.min(JOINED_FILES) as u32)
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
