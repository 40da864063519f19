//! A program with its limits, executed on tests from one thread or several.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::options::Options;
use crate::cases::{Origin, Test, Tried};
use crate::error::Error;
use crate::language::{Program, Whose};
use crate::process::{Cancel, Limits};

/// What each board after the first adds to the time for a file that does not decide speed. It is
/// enough for a program that needs 20 ms a board.
const TIME_A_BOARD: Duration = Duration::from_millis(25);

/// Under a longer limit, a hang is still suspected after this.
const LEAST_PATIENCE: Duration = Duration::from_secs(2);

/// A hang is not suspected before this many times what the program has needed so far.
const PATIENCE_FACTOR: u32 = 4;

pub struct Executor<'a> {
    pub program: &'a Program,
    pub options: Options<'a>,
    pub limits: Limits,
    /// Whose limits those are, unless the user gave both.
    pub whose: Option<Whose>,
    passed: Mutex<Passed>,
}

/// The most that any file which the program passed has had and taken.
#[derive(Default)]
struct Passed {
    boards: usize,
    time: Duration,
}

impl<'a> Executor<'a> {
    pub fn new(program: &'a Program, options: Options<'a>) -> Self {
        let Options { time_limit, memory_limit, .. } = options;
        let (stated, whose) = program.limits(options.format, options.problem);
        let time = time_limit.unwrap_or(stated.cpu);
        let limits = Limits::new(time, memory_limit.unwrap_or(stated.memory >> 20));
        let whose = (time_limit.is_none() || memory_limit.is_none()).then_some(whose);
        Self { program, options, limits, whose, passed: Mutex::default() }
    }

    /// The time that a file has if it does not decide speed.
    pub fn time_in_proportion(&self, test: &Test) -> Duration {
        self.limits.cpu + TIME_A_BOARD * test.boards.len().saturating_sub(1) as u32
    }

    /// Tries a test where speed is not what is being asked, beside other executions. It is stopped
    /// early if it looks to have hung, so a time-out here is only a suspicion.
    pub fn try_test(&self, test: &Test, stop: Cancel<'_>) -> Result<Tried, Error> {
        let time = self.time_in_proportion(test).min(self.patience(test));
        self.try_without_suspicion(test, time, stop)
    }

    /// The same for a file of the plan, which may be one that decides speed.
    pub fn try_file(&self, test: &Test, origin: &Origin, stop: Cancel<'_>) -> Result<Tried, Error> {
        if origin.decides_speed() {
            self.try_without_suspicion(test, self.limits.cpu.min(self.patience(test)), stop)
        } else {
            self.try_test(test, stop)
        }
    }

    /// Tries a test beside other executions, for the whole of `time`.
    pub fn try_without_suspicion(
        &self,
        test: &Test,
        time: Duration,
        stop: Cancel<'_>,
    ) -> Result<Tried, Error> {
        let limits = self.limits_on(test, time);
        let stop = || stop() || (self.options.cancel)();
        Ok(self.remember(test, test.judge(self.program.execute(&test.input, limits, &stop)?)))
    }

    /// Tries a test for the whole of `time`, and alone, as other executions can slow a program down.
    pub fn try_alone(&self, test: &Test, time: Duration) -> Result<Tried, Error> {
        let limits = self.limits_on(test, time);
        let execution = self.program.execute_alone(&test.input, limits, self.options.cancel)?;
        Ok(self.remember(test, test.judge(execution)))
    }

    /// This spares the user minutes of waiting for a quick program that hangs in a long file.
    fn patience(&self, test: &Test) -> Duration {
        let passed = self.passed.lock().unwrap_or_else(PoisonError::into_inner);
        let times_as_long = test.boards.len().div_ceil(passed.boards.max(1)) as u32;
        self.limits.cpu.min(LEAST_PATIENCE) + PATIENCE_FACTOR * passed.time * times_as_long
    }

    fn remember(&self, test: &Test, tried: Tried) -> Tried {
        if let Tried::Passed(execution) = &tried {
            let mut passed = self.passed.lock().unwrap_or_else(PoisonError::into_inner);
            passed.boards = passed.boards.max(test.boards.len());
            passed.time = passed.time.max(execution.own_time());
        }
        tried
    }

    /// Time beyond the limit is given once, to compute or to sleep in.
    fn limits_on(&self, test: &Test, cpu: Duration) -> Limits {
        let beyond = cpu.saturating_sub(self.limits.cpu);
        let wall = Limits::new(cpu, 0).wall - beyond;
        let output = self.limits.output + 2 * test.expected.len();
        Limits { cpu, wall, output, memory: self.limits.memory }
    }
}
