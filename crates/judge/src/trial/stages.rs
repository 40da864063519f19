//! The stages. Each takes its results in a fixed order, so the first failure is always the same.

use std::time::{Duration, Instant};

use firenet_board::Board;

use super::coverage::Coverage;
use super::executor::{Executor, Found, Tried, first_found};
use super::options::{Options, Progress};
use super::pieces::{Passed, try_batch};
use crate::Error;
use crate::cases::{self, Origin, SmallBoards, Test};

type Stage = Result<Option<Found>, Error>;

/// One program on its way through the stages.
pub struct Trial<'a> {
    pub executor: &'a Executor<'a>,
    pub coverage: Coverage,
}

impl Trial<'_> {
    pub fn first_failure(&mut self) -> Stage {
        if let Some(tests) = self.executor.options.tests {
            let files = tests.iter().map(|it| (Origin::User(it.path.clone()), it.test.clone()));
            return self.try_files(files);
        }
        for stage in [Self::contest_files, Self::sweep] {
            if let Some(found) = stage(self)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    fn contest_files(&mut self) -> Stage {
        let format = self.executor.options.format;
        let files = cases::contest_files(format).into_iter();
        self.try_files(files.map(|(origin, boards)| (origin, Test::new(format, boards))))
    }

    fn sweep(&mut self) -> Stage {
        let Options { format, budget, jobs, .. } = self.executor.options;
        let (small, larger) = (SmallBoards::of(format), cases::larger_boards(format));
        let (executor, deadline) = (self.executor, Instant::now() + budget);
        self.coverage.planned = small.count + larger.len();
        let batches = cases::batches(small.boards(), format).chain(cases::batches(larger, format));
        first_found(
            // More jobs than cores would only slow each execution, and so change the pieces.
            jobs.min(std::thread::available_parallelism().unwrap_or(jobs)),
            batches.take_while(|_| Instant::now() < deadline),
            |batch, stop| Ok((try_batch(executor, &batch, deadline, stop)?, batch)),
            |(passed, batch)| self.take_batch(passed, &batch, deadline),
        )
    }

    fn try_files(&mut self, files: impl ExactSizeIterator<Item = (Origin, Test)> + Send) -> Stage {
        let (executor, total) = (self.executor, files.len());
        first_found(
            executor.options.jobs,
            files,
            |file, stop| Ok((executor.try_test(&file.1, Duration::ZERO, stop)?, file)),
            |(tried, (origin, test))| self.take_file(tried, origin, test, total),
        )
    }

    fn take_file(&mut self, tried: Tried, origin: Origin, test: Test, total: usize) -> Stage {
        let tried = self.executor.confirm(&test, tried)?;
        let execution = tried.as_ref().unwrap_or_else(|failure| &failure.execution);
        self.executor.pace.record(test.boards.len(), execution.wall);
        self.coverage.add_usage(execution);
        if let Err(failure) = tried {
            return Ok(Some(Found { test, failure, origin }));
        }
        self.coverage.add_boards(&test.boards);
        self.coverage.files += 1;
        (self.executor.options.progress)(Progress::Files { done: self.coverage.files, total });
        Ok(None)
    }

    fn take_batch(&mut self, passed: Passed, batch: &[Board], deadline: Instant) -> Stage {
        self.coverage.add_boards(&batch[..passed.boards]);
        self.coverage.swept += passed.boards;
        let Coverage { swept: done, planned: total, .. } = self.coverage;
        (self.executor.options.progress)(Progress::Sweep { done, total });
        let Some((test, failure)) = passed.failed else { return Ok(None) };
        if let Err(failure) = self.executor.confirm(&test, Err(failure))? {
            return Ok(Some(Found { test, failure, origin: Origin::Sweep }));
        }
        let rest = &batch[passed.boards..];
        let mut passed = try_batch(self.executor, &rest[test.boards.len()..], deadline, &|| false)?;
        passed.boards += test.boards.len();
        self.take_batch(passed, rest, deadline)
    }
}
