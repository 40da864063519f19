//! Trying the files of the plan. Results are taken in the plan's order, so the first failure is the
//! same with any number of jobs.

use std::time::Duration;

use firenet_problem::compare::{Mismatch, compare};
use firenet_problem::plan::{CONTEST_BOARDS, Origin, Plan, PlannedFile};
use firenet_problem::test::Test;
use firenet_problem::verdict::Verdict;
use firenet_program::execution::{Cancel, ExecuteError};

use super::coverage::{Coverage, Extent};
use super::joined::{JOINED_FILES, in_groups};
use super::time_outs::confirm;
use crate::budget::Budget;
use crate::executor::Executor;
use crate::jobs::in_order;
use crate::options::{Progress, TimeLeft};
use crate::tried::{FailedTest, Slowest, Tried};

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
    let mut tester = Tester {
        executor,
        coverage: Coverage::new(options.format),
        budget: Budget::UNLIMITED,
        time: Duration::ZERO,
        opening_files: plan.opening.len(),
    };
    let end = tester.try_all(plan);
    let Tester { mut coverage, time, .. } = tester;
    let mut failed = None;
    match end {
        Ok(()) if options.tests.is_some() => coverage.extent = Extent::UsersFiles,
        Ok(()) => coverage.extent = Extent::WholePlan,
        Err(TrialEnd::OfBudget) => {}
        Err(TrialEnd::Failed(first)) => failed = Some(*first),
        Err(TrialEnd::Error(error)) => return Err(error),
    }
    Ok(Trial { coverage, failed, time })
}

/// Why the files that were left were not tried.
enum TrialEnd {
    OfBudget,
    Failed(Box<FailedTest>),
    Error(ExecuteError),
}

impl From<ExecuteError> for TrialEnd {
    fn from(error: ExecuteError) -> Self {
        Self::Error(error)
    }
}

/// The first execution on a file, which was made beside others.
struct FirstTry<'a> {
    test: Test,
    origin: Origin,
    tried: Tried,
    /// The files of the plan that were joined to make it, or none if it is one of them.
    parts: Vec<PlannedFile<'a>>,
}

impl<'a> FirstTry<'a> {
    fn make(
        mut parts: Vec<PlannedFile<'a>>,
        executor: &Executor<'_>,
        stop: Cancel<'_>,
    ) -> Result<Self, ExecuteError> {
        let format = executor.options.format;
        let origin = parts[0].origin();
        if parts.len() == 1 {
            let test = parts.remove(0).into_test(format);
            let tried = executor.try_file(&test, &origin, stop)?;
            return Ok(Self { test, origin, tried, parts });
        }
        let test = Test::new(format, parts.iter().flat_map(PlannedFile::boards).cloned().collect());
        let tried = executor.try_at_its_pace(&test, stop)?;
        Ok(Self { test, origin, tried, parts })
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
    fn try_all(&mut self, plan: Plan<'_>) -> Result<(), TrialEnd> {
        let options = self.executor.options;
        self.try_each(plan.opening)?;
        match options.sweep_budget() {
            _ if options.tests.is_some() => Ok(()),
            // A budget is looked at only between files, so it needs them short.
            Some(time) => {
                self.budget = Budget::new(time);
                self.try_each(plan.sweep)
            }
            None => self.try_groups(in_groups(plan.sweep).into_iter()),
        }
    }

    fn try_each<'a>(
        &mut self,
        files: impl IntoIterator<Item = PlannedFile<'a>>,
    ) -> Result<(), TrialEnd> {
        self.try_groups(files.into_iter().map(|file| vec![file]))
    }

    /// Gives the program each group of files as one file.
    fn try_groups<'a>(
        &mut self,
        groups: impl Iterator<Item = Vec<PlannedFile<'a>>>,
    ) -> Result<(), TrialEnd> {
        self.check_the_budget()?;
        let executor = self.executor;
        let mut groups = groups.peekable();
        let queue = std::iter::from_fn(|| Some((groups.next()?, groups.peek().is_none())));
        let make =
            |(group, is_last), stop: Cancel<'_>| (FirstTry::make(group, executor, stop), is_last);
        in_order(executor.options.jobs, queue, make, |(first, is_last)| {
            self.take(first?)?;
            if is_last { Ok(()) } else { self.check_the_budget() }
        })
    }

    fn check_the_budget(&self) -> Result<(), TrialEnd> {
        if self.budget.is_spent() { Err(TrialEnd::OfBudget) } else { Ok(()) }
    }

    fn take(&mut self, first: FirstTry<'_>) -> Result<(), TrialEnd> {
        let FirstTry { test, origin, tried, parts } = first;
        if !parts.is_empty() && !tried.has_passed() {
            self.try_each(parts)?;
            // A wrong answer that does not come again is not due to the file's length.
            let is_wrong_by_chance = tried.verdict == Verdict::WrongAnswer
                && self.executor.try_at_its_pace(&test, &|| false)?.has_passed();
            if !is_wrong_by_chance {
                return Ok(());
            }
        }
        self.follow_up(test, &origin, tried)?;
        self.show_progress(&origin);
        Ok(())
    }

    /// A first execution that exceeded a limit may not be a failure, so it is looked into. Gives the
    /// program's own time on the boards, if it passes.
    fn follow_up(
        &mut self,
        test: Test,
        origin: &Origin,
        first: Tried,
    ) -> Result<Duration, TrialEnd> {
        let limits_hold = origin.decides_speed() || test.boards.len() == 1;
        if first.verdict == Verdict::TimeLimit {
            self.budget.spend(first.execution.own_time());
            if limits_hold {
                let again = confirm(self.executor, test, origin)?;
                return self.record(again.test, origin, again.tried, again.slowest);
            }
            return self.try_in_halves(test, origin, &first);
        }
        if !limits_hold && may_be_a_small_leak(&test, &first) {
            // The budget is not charged: how soon the judge stopped it depends on the machine's load.
            return self.try_in_halves(test, origin, &first);
        }
        self.record(test, origin, first, None)
    }

    /// Tells a program that is slow on a long file, or leaks a little, from one that hangs.
    /// `first` is what it did with the whole file.
    fn try_in_halves(
        &mut self,
        test: Test,
        origin: &Origin,
        first: &Tried,
    ) -> Result<Duration, TrialEnd> {
        let mut halves_took = Duration::ZERO;
        for boards in test.boards.chunks(test.boards.len().div_ceil(2)) {
            let half = Test::new(test.format, boards.to_vec());
            let on_the_half = self.executor.try_test(&half, &|| false)?;
            halves_took += self.follow_up(half, origin, on_the_half)?;
        }
        if first.verdict == Verdict::MemoryLimit {
            return Ok(halves_took);
        }
        let time_for_the_file = self.executor.time_in_proportion(&test);
        if halves_took > time_for_the_file {
            // How early the first try is stopped depends on the jobs, and must hide no failure.
            if first.execution.limits.cpu < time_for_the_file {
                let again = self.executor.try_alone_for(time_for_the_file, &test)?;
                if again.verdict != Verdict::TimeLimit && !may_be_a_small_leak(&test, &again) {
                    return self.record(test, origin, again, None);
                }
            }
            // It is only slow, and it has passed every board.
            self.check_the_budget()?;
            return Ok(halves_took);
        }
        let time_for_a_hang = self.executor.limits.cpu + HANG_FACTOR * halves_took;
        let again = self.executor.try_alone_for(time_for_the_file.max(time_for_a_hang), &test)?;
        if may_be_a_small_leak(&test, &again) {
            return Ok(halves_took);
        }
        self.record(test, origin, again, None)
    }

    /// Takes an execution as final, and adds it to the coverage.
    fn record(
        &mut self,
        test: Test,
        origin: &Origin,
        tried: Tried,
        slowest: Option<Slowest>,
    ) -> Result<Duration, TrialEnd> {
        let own_time = tried.execution.own_time();
        self.budget.spend(own_time);
        self.time += own_time;
        if origin.decides_speed() {
            self.coverage.add_usage(&tried.execution);
        }
        if tried.has_passed() {
            self.coverage.add_pass(&test.boards, tried.execution);
            return Ok(own_time);
        }
        self.coverage.add_boards(&test.boards[..right_answers_before(&tried, &test)]);
        let failed = FailedTest { test, failure: tried, origin: origin.clone(), slowest };
        Err(TrialEnd::Failed(Box::new(failed)))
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
fn right_answers_before(failure: &Tried, test: &Test) -> usize {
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
    tried.verdict == Verdict::MemoryLimit
        && test.boards.len() > CONTEST_BOARDS
        && !tried.execution.filled_its_stack
}
