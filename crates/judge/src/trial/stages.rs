//! The stages. Each takes its results in a fixed order, so the first failure is always the same.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::time::{Duration, Instant};

use firenet_board::Board;

use super::coverage::Coverage;
use super::executor::{Executor, Tried, first_found};
use super::options::{Options, Progress};
use super::pieces::{self, Pace, Passed};
use crate::Error;
use crate::cases::{self, Failure, Origin, SmallBoards, Test};

/// The first failure.
pub struct Found {
    pub test: Test,
    pub failure: Failure,
    pub origin: Origin,
}

type Stage = Result<Option<Found>, Error>;

/// One program on its way through the stages.
pub struct Trial<'a> {
    executor: &'a Executor<'a>,
    pub coverage: Coverage,
    /// Hashes of the boards answered rightly.
    boards: HashSet<u64>,
}

impl<'a> Trial<'a> {
    pub fn new(executor: &'a Executor<'a>) -> Self {
        Self { executor, coverage: Coverage::default(), boards: HashSet::new() }
    }

    pub fn first_failure(&mut self) -> Stage {
        let pace = Pace::default();
        if let Some(tests) = self.executor.options.tests {
            let named =
                |file: &cases::UserTest| (Origin::User(file.path.clone()), file.test.clone());
            return self.try_files(tests.len(), tests.iter().map(named), &pace);
        }
        for stage in [Self::contest_files, Self::sweep] {
            if let Some(found) = stage(self, &pace)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    fn contest_files(&mut self, pace: &Pace) -> Stage {
        let format = self.executor.options.format;
        let files = cases::contest_files(format).into_iter();
        self.try_files(
            files.len(),
            files.map(|(origin, boards)| (origin, Test::new(format, boards))),
            pace,
        )
    }

    fn try_files(
        &mut self,
        total: usize,
        files: impl Iterator<Item = (Origin, Test)> + Send,
        pace: &Pace,
    ) -> Stage {
        let executor = self.executor;
        first_found(
            executor.options.jobs,
            files,
            |(origin, test), stop| {
                Ok((executor.try_test(&test, Duration::ZERO, stop)?, origin, test))
            },
            |(tried, origin, test)| self.take_file(tried, origin, test, total, pace),
        )
    }

    fn take_file(
        &mut self,
        tried: Tried,
        origin: Origin,
        test: Test,
        total: usize,
        pace: &Pace,
    ) -> Stage {
        let tried = match tried {
            Err(failure) => self.executor.confirm(&test, failure)?,
            passed => passed,
        };
        let execution = tried.as_ref().unwrap_or_else(|failure| &failure.execution);
        pace.record(test.boards.len(), execution.wall);
        self.coverage.slowest = self.coverage.slowest.max(execution.cpu);
        self.coverage.memory = self.coverage.memory.max(execution.memory);
        if let Err(failure) = tried {
            return Ok(Some(Found { test, failure, origin }));
        }
        self.add_boards(&test.boards);
        self.coverage.files += 1;
        (self.executor.options.progress)(Progress::Files { done: self.coverage.files, total });
        Ok(None)
    }

    fn sweep(&mut self, pace: &Pace) -> Stage {
        let (executor, Options { format, budget, jobs, .. }) =
            (self.executor, self.executor.options);
        let (small, larger) = (SmallBoards::of(format), cases::larger_boards(format));
        (self.coverage.small_total, self.coverage.small_cells) = (small.count, small.cells);
        self.coverage.larger_total = larger.len();
        let deadline = Instant::now() + budget;
        let batches = cases::batches(small.boards(), format).map(|batch| (true, batch));
        let batches = batches.chain(cases::batches(larger, format).map(|batch| (false, batch)));
        first_found(
            // More jobs than cores would only slow each execution, and so change the pieces.
            jobs.min(std::thread::available_parallelism().unwrap_or(jobs)),
            batches.take_while(|_| Instant::now() < deadline),
            |(is_small, batch), stop| {
                Ok((pieces::try_batch(executor, &batch, pace, deadline, stop)?, is_small, batch))
            },
            |(passed, is_small, batch)| self.take_batch(passed, is_small, &batch, pace, deadline),
        )
    }

    fn take_batch(
        &mut self,
        Passed { mut boards, failed }: Passed,
        is_small: bool,
        batch: &[Board],
        pace: &Pace,
        deadline: Instant,
    ) -> Stage {
        let mut found = None;
        if let Some((test, failure)) = failed {
            match self.executor.confirm(&test, failure)? {
                Ok(_) => boards += test.boards.len(),
                Err(failure) => found = Some(Found { test, failure, origin: Origin::Sweep }),
            }
        }
        self.add_boards(&batch[..boards]);
        let Coverage { small, larger, small_total, larger_total, .. } = &mut self.coverage;
        *(if is_small { &mut *small } else { &mut *larger }) += boards;
        let (done, total) = (*small + *larger, *small_total + *larger_total);
        (self.executor.options.progress)(Progress::Sweep { done, total });
        if found.is_some() || boards == batch.len() || Instant::now() >= deadline {
            return Ok(found);
        }
        let passed = pieces::try_batch(self.executor, &batch[boards..], pace, deadline, &|| false)?;
        self.take_batch(passed, is_small, &batch[boards..], pace, deadline)
    }

    fn add_boards(&mut self, boards: &[Board]) {
        let hasher = BuildHasherDefault::<DefaultHasher>::default();
        self.boards.extend(boards.iter().map(|board| hasher.hash_one(board)));
        self.coverage.boards = self.boards.len();
    }
}
