//! The two stages, from a program to its report.

pub(crate) mod sweep;

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::{PoisonError, RwLock};
use std::time::{Duration, Instant};

use firenet_board::Board;
use firenet_parser::Format;

use crate::cases::boards::{self, SmallBoards};
use crate::explain::counterexample::{self, Found, SWEEP};
use crate::{
    Allowance, Cancel, Coverage, Error, Execution, Failure, Program, Report, Test, UserTest,
    Verdict, parallel,
};
use sweep::Pace;

/// How to judge.
#[derive(Clone, Copy)]
pub struct Options<'a> {
    pub format: &'static Format,
    /// Run these instead of the two stages.
    pub tests: Option<&'a [UserTest]>,
    /// Replaces the format's.
    pub time_limit: Option<Duration>,
    /// In MiB. Replaces the format's.
    pub memory_limit: Option<u64>,
    /// The wall time for the sweep.
    pub budget: Duration,
    pub jobs: NonZeroUsize,
    pub cancel: Cancel<'a>,
    pub progress: &'a (dyn Fn(Progress) + Sync),
}

/// How far the judge has come.
#[derive(Clone, Copy, Debug)]
pub enum Progress {
    Files { done: usize, total: usize },
    Sweep { done: usize, total: usize },
    Shrinking,
}

/// Tries a program until it fails or nothing is left to try, and shrinks a failure.
pub fn judge(program: &Program, options: Options<'_>) -> Result<Report, Error> {
    let (time, memory) = program.allowed(options.format);
    let limits =
        Allowance::new(options.time_limit.unwrap_or(time), options.memory_limit.unwrap_or(memory));
    let runner = Runner { program, limits, options, exclusive: RwLock::new(()) };
    let mut tally = Tally::default();
    let pace = Pace::default();
    let mut outcome = run_files(&runner, &pace, &mut tally);
    if outcome.is_continue() && options.tests.is_none() {
        outcome = run_sweep(&runner, &pace, &mut tally);
    }
    let mut counterexample = None;
    if let Some(found) = outcome.break_value().transpose()? {
        (options.progress)(Progress::Shrinking);
        counterexample = Some(counterexample::examine(&runner, found)?);
    }
    let coverage = Coverage { boards: tally.boards.len(), ..tally.coverage };
    Ok(Report { limits, coverage, slowest: tally.slowest, memory: tally.memory, counterexample })
}

/// A program with its limits.
pub(crate) struct Runner<'a> {
    program: &'a Program,
    pub limits: Allowance,
    pub options: Options<'a>,
    /// Shared by ordinary runs, and held alone by one that must have the machine to itself.
    exclusive: RwLock<()>,
}

impl Runner<'_> {
    /// Runs it with `extra_time` on top of the limit, until either the user or `stop` says so.
    pub fn run(
        &self,
        test: &Test,
        extra_time: Duration,
        stop: Cancel<'_>,
    ) -> Result<Execution, Error> {
        let _shared = self.exclusive.read().unwrap_or_else(PoisonError::into_inner);
        self.run_now(test, extra_time, stop)
    }

    fn run_now(
        &self,
        test: &Test,
        extra_time: Duration,
        stop: Cancel<'_>,
    ) -> Result<Execution, Error> {
        let cpu = self.limits.cpu.saturating_add(extra_time);
        let output = self.limits.output + 2 * test.expected.len();
        self.program.execute(&test.input, Allowance { cpu, output, ..self.limits }, &|| {
            stop() || (self.options.cancel)()
        })
    }

    /// Other jobs can slow a program down, so a time-out stands only if it happens again, alone.
    fn confirm(&self, test: &Test, failure: Failure) -> Result<Result<Execution, Failure>, Error> {
        if failure.verdict != Verdict::TimeLimit {
            return Ok(Err(failure));
        }
        let _alone = self.exclusive.write().unwrap_or_else(PoisonError::into_inner);
        let run = self.run_now(test, Duration::ZERO, &|| false)?;
        Ok(test.failure(run.clone()).map_or(Ok(run), Err))
    }
}

#[derive(Default)]
struct Tally {
    coverage: Coverage,
    /// Hashes of the boards answered rightly.
    boards: HashSet<u64>,
    slowest: Duration,
    memory: u64,
}

impl Tally {
    fn add_boards(&mut self, boards: &[Board]) {
        let hasher = BuildHasherDefault::<DefaultHasher>::default();
        self.boards.extend(boards.iter().map(|board| hasher.hash_one(board)));
    }

    fn add_usage(&mut self, run: &Execution) {
        (self.slowest, self.memory) = (self.slowest.max(run.cpu), self.memory.max(run.memory));
    }
}

/// Breaks at the first failure, or where the judge cannot go on.
type Outcome = ControlFlow<Result<Found, Error>>;

fn until_found(step: Result<Option<Found>, Error>) -> Outcome {
    step.transpose().map_or(ControlFlow::Continue(()), ControlFlow::Break)
}

fn run_files(runner: &Runner<'_>, pace: &Pace, tally: &mut Tally) -> Outcome {
    let Options { format, tests, jobs, progress, .. } = runner.options;
    let own: Vec<_>;
    let files: Vec<(String, &Test)> = match tests {
        Some(tests) => {
            tests.iter().map(|file| (file.path.display().to_string(), &file.test)).collect()
        }
        None => {
            own = boards::contest_files(format)
                .into_iter()
                .map(|(name, boards)| (name, Test::new(format, boards)))
                .collect();
            own.iter().map(|(name, test)| (name.to_string(), test)).collect()
        }
    };
    let total = files.len();
    let mut take = |origin: String, test: &Test, run: Result<Execution, Error>| {
        let mut run = run?;
        if let Some(failure) = test.failure(run.clone()) {
            match runner.confirm(test, failure)? {
                Ok(alone) => run = alone,
                Err(failure) => {
                    tally.add_usage(&failure.run);
                    return Ok(Some(Found { test: test.clone(), failure, origin }));
                }
            }
        }
        pace.record(test.boards.len(), run.wall);
        tally.add_usage(&run);
        tally.add_boards(&test.boards);
        tally.coverage.files += 1;
        progress(Progress::Files { done: tally.coverage.files, total });
        Ok(None)
    };
    parallel::in_order(
        jobs.get().min(total.max(1)),
        files.into_iter(),
        |(origin, test), stop| (origin, test, runner.run(test, Duration::ZERO, stop)),
        |(origin, test, run)| until_found(take(origin, test, run)),
    )
}

fn run_sweep(runner: &Runner<'_>, pace: &Pace, tally: &mut Tally) -> Outcome {
    let Options { format, budget, jobs, progress, .. } = runner.options;
    let (small, larger) = (SmallBoards::of(format), boards::larger_boards(format));
    let total = small.count + larger.len();
    tally.coverage = Coverage {
        small_total: small.count,
        small_cells: small.cells,
        larger_total: larger.len(),
        ..tally.coverage
    };
    let deadline = Instant::now() + budget;
    let batches = sweep::batches(small.boards(), format).map(|batch| (true, batch));
    let batches = batches.chain(sweep::batches(larger, format).map(|batch| (false, batch)));
    let mut take = |is_small: bool, mut batch: Vec<Board>, mut result: sweep::BatchResult| loop {
        let (mut passed, failed) = result?;
        let mut found = None;
        if let Some((test, failure)) = &failed {
            match runner.confirm(test, failure.clone())? {
                Ok(_) => passed += test.boards.len(),
                Err(failure) => {
                    found = Some(Found { test: test.clone(), failure, origin: SWEEP.to_owned() })
                }
            }
        }
        tally.add_boards(&batch[..passed]);
        *(if is_small { &mut tally.coverage.small } else { &mut tally.coverage.larger }) += passed;
        progress(Progress::Sweep { done: tally.coverage.small + tally.coverage.larger, total });
        if found.is_some() || failed.is_none() {
            return Ok(found);
        }
        batch.drain(..passed);
        result = sweep::run_batch(runner, &batch, pace, deadline, &|| false);
    };
    // More jobs than cores would only slow each run, and so change the size of the pieces.
    let jobs = jobs.min(std::thread::available_parallelism().unwrap_or(jobs));
    parallel::in_order(
        jobs.get(),
        batches.take_while(|_| Instant::now() < deadline),
        |(is_small, batch), stop| {
            (is_small, sweep::run_batch(runner, &batch, pace, deadline, stop), batch)
        },
        |(is_small, result, batch)| until_found(take(is_small, batch, result)),
    )
}
