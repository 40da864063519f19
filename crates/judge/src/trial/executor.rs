//! A program with what it is allowed, executed on tests from one thread or several.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{PoisonError, RwLock};
use std::time::Duration;

use super::options::Options;
use super::pace::Pace;
use crate::cases::{Failure, Origin, Test, Verdict};
use crate::language::{Allowed, Program};
use crate::process::{Allowance, Execution};
use crate::{Cancel, Error};

/// What became of a test.
pub type Tried = Result<Execution, Failure>;

/// An input on which the program failed.
#[derive(Debug)]
pub struct Found {
    pub test: Test,
    pub failure: Failure,
    /// Where it first failed.
    pub origin: Origin,
}

pub struct Executor<'a> {
    program: &'a Program,
    pub allowance: Allowance,
    pub options: Options<'a>,
    pub pace: Pace,
    /// Shared by ordinary executions, and held alone by one that must have the machine to itself.
    machine: RwLock<()>,
}

impl<'a> Executor<'a> {
    pub fn new(program: &'a Program, options: Options<'a>) -> Self {
        let Allowed { time, memory, .. } = program.allowed(options.format, options.format.name);
        let allowance = Allowance::new(
            options.time_limit.unwrap_or(time),
            options.memory_limit.unwrap_or(memory),
        );
        Self { program, allowance, options, pace: Pace::new(), machine: RwLock::new(()) }
    }

    /// Tries a test with `extra_time` on top of the limit, until the user or `stop` says otherwise.
    pub fn try_test(
        &self,
        test: &Test,
        extra_time: Duration,
        stop: Cancel<'_>,
    ) -> Result<Tried, Error> {
        let _shared = self.machine.read().unwrap_or_else(PoisonError::into_inner);
        self.execute(test, self.allowance.cpu.saturating_add(extra_time), stop)
    }

    /// Other jobs can slow a program down, so a time-out stands only if it happens again, alone.
    pub fn confirm(&self, test: &Test, tried: Tried) -> Result<Tried, Error> {
        if !tried.as_ref().is_err_and(|failure| failure.verdict == Verdict::TimeLimit) {
            return Ok(tried);
        }
        let _alone = self.machine.write().unwrap_or_else(PoisonError::into_inner);
        self.execute(test, self.allowance.cpu, &|| false)
    }

    fn execute(&self, test: &Test, cpu: Duration, stop: Cancel<'_>) -> Result<Tried, Error> {
        let output = self.allowance.output + 2 * test.expected.len();
        let (allowance, stop) =
            (Allowance { cpu, output, ..self.allowance }, || stop() || (self.options.cancel)());
        let execution = self.program.execute(&test.input, allowance, &stop)?;
        Ok(test.failure(execution.clone()).map_or(Ok(execution), Err))
    }
}

/// Calls `work` on each item and `take` on each result, in the items' order, until `take` finds
/// something. Work that is then under way is told to stop through its second argument.
pub fn first_found<Item, Done: Send>(
    jobs: std::num::NonZeroUsize,
    items: impl Iterator<Item = Item> + Send,
    work: impl Fn(Item, Cancel<'_>) -> Result<Done, Error> + Sync,
    mut take: impl FnMut(Done) -> Result<Option<Found>, Error> + Send,
) -> Result<Option<Found>, Error> {
    let is_over = AtomicBool::new(false);
    let work = |item| work(item, &|| is_over.load(Relaxed));
    let take = |done: Result<Done, Error>| {
        let end = done.and_then(&mut take).transpose();
        is_over.store(end.is_some(), Relaxed);
        end.map_or(Ok(()), |end| Err(Box::new(end)))
    };
    firenet_solver::in_order(jobs, items, work, take).err().map(|end| *end).transpose()
}
