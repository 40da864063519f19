//! The stages. Each takes its results in a fixed order, so the first failure is always the same.

use std::time::{Duration, Instant};

use firenet_board::Board;

use super::confirm::{Confirmed, Found, confirm};
use super::coverage::{Coverage, Extent};
use super::executor::{Executor, Tried, now};
use super::jobs::first_found;
use super::options::{Options, Progress};
use super::pieces::{Passed, try_batch};
use crate::Error;
use crate::cases::{self, Origin, Test, UserTest, compare};

type Stage = Result<Option<Box<Found>>, Error>;

/// For the stage that the budget does not bind.
const NO_HURRY: Duration = Duration::from_secs(24 * 3600);

/// Tries a program until it fails or nothing is left to try.
pub fn first_failure(executor: &Executor<'_>) -> Result<(Coverage, Option<Box<Found>>), Error> {
    let mut trial = Trial { executor, coverage: Coverage::new(executor.options.format) };
    if let Some(tests) = executor.options.tests {
        return trial.users_files(tests).map(|found| (trial.coverage, found));
    }
    for stage in [Trial::contest_files, Trial::mixed_orders, Trial::sweep] {
        if let Some(found) = stage(&mut trial)? {
            return Ok((trial.coverage, Some(found)));
        }
    }
    Ok((trial.coverage, None))
}

/// One program on its way through the stages.
struct Trial<'a> {
    executor: &'a Executor<'a>,
    coverage: Coverage,
}

impl Trial<'_> {
    fn users_files(&mut self, tests: &[UserTest]) -> Stage {
        self.coverage.extent = Extent::UsersFiles;
        self.try_files(
            tests.iter().map(|file| (Origin::User(file.path.clone()), file.test.clone())),
        )
    }

    fn contest_files(&mut self) -> Stage {
        let format = self.executor.options.format;
        let files = cases::contest_files(format).into_iter();
        self.try_files(files.map(|(origin, boards)| (origin, Test::new(format, boards))))
    }

    fn mixed_orders(&mut self) -> Stage {
        let files = cases::mixed_files(self.executor.options.format).into_iter();
        self.try_batches(files, &Origin::Orders, now() + NO_HURRY)
    }

    fn sweep(&mut self) -> Stage {
        let Options { format, budget, .. } = self.executor.options;
        if budget.is_zero() {
            return Ok(None);
        }
        let (files, mut is_in_time) = (cases::sweep_files(format), true);
        let deadline = now() + budget;
        let files = files.take_while(|_| {
            is_in_time = now() < deadline;
            is_in_time
        });
        self.coverage.extent = Extent::WholeSweep;
        let found = self.try_batches(files, &Origin::Sweep, deadline)?;
        if found.is_some() || !is_in_time {
            self.coverage.extent = Extent::PartOfSweep;
        }
        Ok(found)
    }

    /// Holds each file to the limits.
    fn try_files(&mut self, files: impl ExactSizeIterator<Item = (Origin, Test)> + Send) -> Stage {
        let (executor, total) = (self.executor, files.len());
        first_found(
            executor.options.jobs,
            files,
            |file, stop| Ok((executor.try_test(&file.1, executor.patience(), stop)?, file)),
            |(tried, (origin, test))| self.take_file(tried, origin, &test, total),
        )
    }

    fn take_file(&mut self, tried: Tried, origin: Origin, test: &Test, total: usize) -> Stage {
        let confirmed = match tried {
            Ok(execution) => Confirmed::Passes(execution),
            Err(failure) => confirm(self.executor, origin, test, failure)?,
        };
        let execution = match confirmed {
            Confirmed::Passes(execution) => execution,
            Confirmed::Fails(found) => {
                self.coverage.add_usage(&found.failure.execution);
                return Ok(Some(self.credit_start(found)));
            }
        };
        self.executor.pace.record(test.boards.len(), execution.wall);
        self.coverage.add_usage(&execution);
        self.coverage.add_boards(&test.boards);
        self.coverage.files += 1;
        (self.executor.options.progress)(Progress::Files { done: self.coverage.files, total });
        Ok(None)
    }

    /// Tries files that may be cut into pieces, where a program is too slow for a whole one.
    fn try_batches(
        &mut self,
        batches: impl Iterator<Item = Vec<Board>> + Send,
        origin: &Origin,
        deadline: Instant,
    ) -> Stage {
        let (executor, jobs) = (self.executor, self.executor.options.jobs);
        first_found(
            // More jobs than cores would only slow each execution, and so change the pieces.
            jobs.min(std::thread::available_parallelism().unwrap_or(jobs)),
            batches,
            |batch, stop| Ok((try_batch(executor, &batch, deadline, stop)?, batch)),
            |(passed, batch)| self.take_batch(passed, &batch, origin, deadline),
        )
    }

    fn take_batch(
        &mut self,
        passed: Passed,
        batch: &[Board],
        origin: &Origin,
        deadline: Instant,
    ) -> Stage {
        let (right, rest) = batch.split_at(passed.boards);
        self.coverage.add_boards(right);
        self.coverage.files += passed.files;
        let (done, total) = (self.coverage.small_right, self.coverage.small.count);
        (self.executor.options.progress)(Progress::Sweep { done, total });
        let Some((test, failure)) = passed.failed else {
            if !rest.is_empty() {
                self.coverage.extent = Extent::PartOfSweep;
            }
            return Ok(None);
        };
        if let Confirmed::Fails(found) = confirm(self.executor, origin.clone(), &test, failure)? {
            return Ok(Some(self.credit_start(found)));
        }
        let mut passed = try_batch(self.executor, &rest[test.boards.len()..], deadline, &|| false)?;
        passed.boards += test.boards.len();
        self.take_batch(passed, rest, origin, deadline)
    }

    /// Counts the boards of a failed file that come before the first one without its answer.
    fn credit_start(&mut self, found: Box<Found>) -> Box<Found> {
        let Test { format, boards, expected, .. } = &found.test;
        let mismatch = compare(format, boards, expected, &found.failure.execution.stdout);
        self.coverage.add_boards(&boards[..mismatch.map_or(boards.len(), |first| first.board)]);
        found
    }
}
