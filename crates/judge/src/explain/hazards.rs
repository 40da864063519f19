//! Looking for something undefined that a program does, and for a small input that shows it.

use std::time::{Duration, Instant};

use firenet_board::Board;

use super::shrink::{Attempt, shrink};
use crate::Error;
use crate::cases::{Test, Verdict, contest_files, mixed_files, sweep_files};
use crate::language::{Finding, Inspection, Inspector, NotChecked};
use crate::process::Allowance;
use crate::trial::{Executor, Found, Options, first_found};

/// Unless asked to be thorough, the sample of the sweep is its first files, less the long ones.
const SAMPLE: (usize, usize) = (20, 64);

#[derive(Debug)]
pub enum Hazards {
    NotChecked(NotChecked),
    /// The checking build finished on no input.
    Inconclusive,
    NoneFound {
        boards: usize,
        includes_uninitialised: bool,
    },
    /// What follows a first hazard cannot be trusted, so no second one is looked for.
    Found {
        finding: Finding,
        test: Test,
    },
}

/// Looks at the input on which the program failed or, if there is none, at those that it passed.
/// `time` does not include waiting for the compiler.
pub fn find_hazard(
    executor: &Executor<'_>,
    failed: Option<&Found>,
    time: Duration,
) -> Result<Hazards, Error> {
    let options = executor.options;
    let inspector = match executor.program.inspector(options.cancel) {
        Ok(inspector) => inspector,
        Err(reason) => return Ok(Hazards::NotChecked(reason)),
    };
    let inputs = inputs(options, failed.map(|found| &found.test));
    let allowance = allowance(executor.allowance, failed, time);
    let search = Search { inspector, options, allowance, deadline: Instant::now() + time };
    let (mut files, mut boards) = (0, 0);
    let found = first_found(
        options.jobs,
        inputs.take_while(|_| !search.time_left().is_zero()),
        |test, stop| Ok((search.inspect(&test, stop)?, test)),
        |(inspection, test)| match inspection {
            Inspection::Found(finding) => Ok(Some((finding, test))),
            Inspection::Inconclusive => Ok(None),
            Inspection::Clean => {
                (files, boards) = (files + 1, boards + test.boards.len());
                Ok(None)
            }
        },
    )?;
    Ok(match found {
        Some((finding, test)) => search.shrink(finding, test),
        None if files == 0 => Hazards::Inconclusive,
        None => Hazards::NoneFound {
            boards,
            includes_uninitialised: search.inspector.finds_uninitialised(),
        },
    })
}

/// A checked build is slower and larger, so it gets plenty. But what hung or ran away will do so
/// again, and is stopped at a multiple of the limit that it passed.
fn allowance(limits: Allowance, failed: Option<&Found>, time: Duration) -> Allowance {
    let plenty = Allowance::new(time, 2048);
    match failed.map(|found| found.failure.verdict) {
        Some(Verdict::TimeLimit) => Allowance { cpu: limits.cpu.saturating_mul(4), ..plenty },
        Some(Verdict::MemoryLimit) => {
            Allowance { memory: plenty.memory.min(limits.memory.saturating_mul(16)), ..plenty }
        }
        _ => plenty,
    }
}

fn inputs<'a>(
    options: Options<'a>,
    failed: Option<&'a Test>,
) -> Box<dyn Iterator<Item = Test> + Send + 'a> {
    let format = options.format;
    match (failed, options.tests) {
        (Some(test), _) => Box::new(std::iter::once(test.clone())),
        (None, Some(tests)) => Box::new(tests.iter().map(|file| file.test.clone())),
        (None, None) => {
            let (files, length) =
                if options.is_thorough { (usize::MAX, usize::MAX) } else { SAMPLE };
            let sample = sweep_files(format).take(files).filter(move |file| file.len() <= length);
            let contest = contest_files(format).into_iter().map(|(_, boards)| boards);
            let all = contest.chain(mixed_files(format)).chain(sample);
            Box::new(all.map(move |boards| Test::new(format, boards)))
        }
    }
}

struct Search<'a> {
    inspector: Inspector<'a>,
    options: Options<'a>,
    allowance: Allowance,
    deadline: Instant,
}

impl Search<'_> {
    fn time_left(&self) -> Duration {
        self.deadline.saturating_duration_since(Instant::now())
    }

    fn inspect(&self, test: &Test, stop: crate::Cancel<'_>) -> Result<Inspection, Error> {
        let stop = || stop() || self.time_left().is_zero() || (self.options.cancel)();
        match self.inspector.inspect(&test.input, self.allowance, &stop) {
            Err(Error::Interrupted) if !(self.options.cancel)() => Ok(Inspection::Inconclusive),
            inspection => inspection,
        }
    }

    /// Finds the least input with a hazard of the same kind on the same line.
    fn shrink(&self, finding: Finding, test: Test) -> Hazards {
        let (format, sought) = (test.format, (finding.kind(), finding.line()));
        let (start, mut seen) = (test.boards.clone(), vec![(finding, test)]);
        let mut attempt = |boards: &[Board]| {
            let test = Test::new(format, boards.to_vec());
            match self.inspect(&test, &|| false) {
                Ok(Inspection::Found(finding)) if (finding.kind(), finding.line()) == sought => {
                    seen.push((finding, test));
                    Attempt::Fails { suspect: None }
                }
                Ok(Inspection::Clean) => Attempt::Passes,
                Ok(_) if !self.time_left().is_zero() => Attempt::FailsOtherwise,
                _ => Attempt::Stop,
            }
        };
        let least =
            if start.is_empty() { start } else { shrink(format, start, None, &mut attempt).boards };
        let index = seen.iter().rposition(|(_, test)| test.boards == least).unwrap_or(0);
        let (finding, test) = seen.swap_remove(index);
        Hazards::Found { finding, test }
    }
}
