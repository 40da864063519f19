//! A program with what it is allowed, executed on tests from one thread or several.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{PoisonError, RwLock};
use std::time::{Duration, Instant};

use super::options::Options;
use super::pace::Pace;
use crate::cases::{CONTEST_FILE, Failure, Test};
use crate::language::{Program, Whose};
use crate::process::{Allowance, Execution};
use crate::{Cancel, Error};

/// Under a longer limit, a program is still stopped after this, unless it has needed more before.
/// Only an execution that decides a time-out then waits for the whole limit.
const PATIENCE: Duration = Duration::from_secs(2);

/// Shared by ordinary executions, and held alone by one that decides a time-out.
static MACHINE: RwLock<()> = RwLock::new(());

/// The nanoseconds for which it has been held alone.
static HELD: AtomicU64 = AtomicU64::new(0);

/// The time that budgets go by. It stands still while a time-out is being decided, so that one
/// student's hang costs another no boards.
pub fn now() -> Instant {
    let now = Instant::now();
    now.checked_sub(Duration::from_nanos(HELD.load(Relaxed))).unwrap_or(now)
}

/// What became of a test.
pub type Tried = Result<Execution, Failure>;

pub struct Executor<'a> {
    pub program: &'a Program,
    pub allowance: Allowance,
    /// Whose limits were used where the user gave none.
    pub whose: Whose,
    pub options: Options<'a>,
    pub pace: Pace,
    has_needed_patience: AtomicBool,
}

impl<'a> Executor<'a> {
    pub fn new(program: &'a Program, options: Options<'a>) -> Self {
        let allowed = program.allowed(options.format, options.problem);
        let time = options.time_limit.unwrap_or(allowed.time);
        let allowance = Allowance::new(time, options.memory_limit.unwrap_or(allowed.memory));
        let (pace, has_needed_patience) = (Pace::new(), false.into());
        Self { program, allowance, whose: allowed.whose, options, pace, has_needed_patience }
    }

    /// The time that an ordinary execution gets.
    pub fn patience(&self) -> Duration {
        let limit = self.allowance.cpu;
        if self.has_needed_patience.load(Relaxed) { limit } else { limit.min(PATIENCE) }
    }

    /// Tries a test where speed is not what is being asked, so a long file gets extra time.
    pub fn try_at_leisure(&self, test: &Test, stop: Cancel<'_>) -> Result<Tried, Error> {
        let extra = if test.boards.len() > CONTEST_FILE.0 { PATIENCE } else { Duration::ZERO };
        self.try_test(test, self.patience() + extra, stop)
    }

    /// Tries a test until it ends, `time` is up, or the user or `stop` says so.
    pub fn try_test(&self, test: &Test, time: Duration, stop: Cancel<'_>) -> Result<Tried, Error> {
        let _shared = MACHINE.read().unwrap_or_else(PoisonError::into_inner);
        self.execute(test, time, stop)
    }

    /// Tries a test under the whole limit, and alone, as other jobs can slow a program down.
    pub fn try_alone(&self, test: &Test) -> Result<Tried, Error> {
        let _alone = MACHINE.write().unwrap_or_else(PoisonError::into_inner);
        let tried = self.execute(test, self.allowance.cpu, &|| false)?;
        let execution = tried.as_ref().unwrap_or_else(|failure| &failure.execution);
        HELD.fetch_add(execution.wall.as_nanos() as u64, Relaxed);
        let is_slow = tried.as_ref().is_ok_and(|execution| execution.wall > PATIENCE / 2);
        self.has_needed_patience.fetch_or(is_slow, Relaxed);
        Ok(tried)
    }

    fn execute(&self, test: &Test, cpu: Duration, stop: Cancel<'_>) -> Result<Tried, Error> {
        let output = self.allowance.output + 2 * test.expected.len();
        let stop = || stop() || (self.options.cancel)();
        let execution = self.program.execute(
            &test.input,
            Allowance { cpu, output, ..self.allowance },
            &stop,
        )?;
        Ok(test.failure(execution.clone()).map_or(Ok(execution), Err))
    }
}
