//! From a first failure to a counterexample: is it repeatable, and what does it depend on?

use std::time::{Duration, Instant};

use firenet_board::Board;

use super::shrink::{Attempt, Shrunk, shrink};
use crate::Error;
use crate::cases::{CONTEST_FILE, Failure, Origin, Test, Verdict};
use crate::trial::{Executor, Found, Progress};

/// Shrinking stops after this many executions, or this long.
const EFFORT: (usize, Duration) = (4000, Duration::from_secs(20));

/// How often a failure is repeated before it is shrunk, and after.
const REPEATS: (usize, usize) = (3, 8);

/// A file of up to this many boards that needs them all points to state that is not reset.
const SHORT_SEQUENCE: usize = 4;

/// An input on which the program failed.
#[derive(Debug)]
pub struct Counterexample {
    pub test: Test,
    pub failure: Failure,
    pub pattern: Pattern,
    /// The test on which it first failed.
    pub origin: Origin,
}

/// What the failure depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    /// One board, and every smaller board was tried without this verdict.
    SmallestBoard,
    /// One board.
    OneBoard,
    /// A few boards, none of which fails alone.
    AfterOtherBoards,
    /// Many boards: it passes shorter files.
    LongFile,
    /// Chance: it failed `failed` of `executions` executions on this same input.
    Sometimes { failed: usize, executions: usize },
    /// How the user's file is written: the same boards pass in the statement's spelling.
    Spelling,
    /// Not known, as the input was not shrunk, or not fully.
    Unknown,
}

pub fn examine(executor: &Executor<'_>, mut found: Found) -> Result<Counterexample, Error> {
    (executor.options.progress)(Progress::Shrinking);
    let pattern = find_pattern(executor, &mut found)?;
    Ok(Counterexample { test: found.test, failure: found.failure, pattern, origin: found.origin })
}

fn find_pattern(executor: &Executor<'_>, found: &mut Found) -> Result<Pattern, Error> {
    use Verdict::{MemoryLimit, OutputLimit, TimeLimit};
    if matches!(found.failure.verdict, TimeLimit | MemoryLimit | OutputLimit) {
        // Each such execution is slow, and one shows whether the boards matter at all. But the sweep
        // reports several boards only if the program hangs on them, and then it matters which.
        let has_hung = found.origin == Origin::Sweep
            && found.failure.verdict == TimeLimit
            && found.test.boards.len() > 1;
        let shrunk = shrink_within(executor, found, if has_hung { EFFORT.0 } else { 1 })?;
        return Ok(if has_hung || shrunk.is_smallest {
            pattern_of(&shrunk)
        } else {
            Pattern::Unknown
        });
    }
    if let Some(pattern) = by_chance(executor, &found.test, REPEATS.0)? {
        return Ok(pattern);
    }
    let plain = Test::new(found.test.format, found.test.boards.clone());
    if plain.input != found.test.input && attempt(executor, &plain)?.is_none() {
        return Ok(Pattern::Spelling);
    }
    // A file of no boards is as small as can be.
    if plain.boards.is_empty() {
        return Ok(Pattern::Unknown);
    }
    let shrunk = shrink_within(executor, found, EFFORT.0)?;
    Ok(by_chance(executor, &found.test, REPEATS.1)?.unwrap_or(pattern_of(&shrunk)))
}

fn pattern_of(shrunk: &Shrunk) -> Pattern {
    match shrunk.boards.len() {
        1 if shrunk.is_smallest => Pattern::SmallestBoard,
        1 => Pattern::OneBoard,
        _ if !shrunk.is_short => Pattern::Unknown,
        ..=SHORT_SEQUENCE => Pattern::AfterOtherBoards,
        _ => Pattern::LongFile,
    }
}

/// Long files get extra time, since speed is not what is being asked.
fn attempt(executor: &Executor<'_>, test: &Test) -> Result<Option<Failure>, Error> {
    let extra_time =
        if test.boards.len() > CONTEST_FILE.0 { Duration::from_secs(2) } else { Duration::ZERO };
    Ok(executor.try_test(test, extra_time, &|| false)?.err())
}

/// Repeats a test that has failed once.
fn by_chance(
    executor: &Executor<'_>,
    test: &Test,
    repeats: usize,
) -> Result<Option<Pattern>, Error> {
    let mut failed = 1;
    for _ in 0..repeats {
        failed += usize::from(attempt(executor, test)?.is_some());
    }
    Ok((failed <= repeats).then_some(Pattern::Sometimes { failed, executions: repeats + 1 }))
}

/// Replaces what was found with the smallest input that gets the same verdict.
fn shrink_within(
    executor: &Executor<'_>,
    found: &mut Found,
    mut executions: usize,
) -> Result<Shrunk, Error> {
    let (format, verdict, started) = (found.test.format, found.failure.verdict, Instant::now());
    let suspect = |failure: &Failure| failure.mismatch.as_ref().map(|mismatch| mismatch.board);
    // The last failure of several boards, and of one. The result is always one of the two.
    let (mut failures, mut error) = (Vec::new(), None);
    let mut trial = |boards: &[Board]| {
        if executions == 0 || started.elapsed() > EFFORT.1 {
            return Attempt::Stop;
        }
        executions -= 1;
        let test = Test::new(format, boards.to_vec());
        match attempt(executor, &test) {
            Ok(None) => Attempt::Passes,
            Ok(Some(failure)) if failure.verdict == verdict => {
                let trial = Attempt::Fails { suspect: suspect(&failure) };
                failures.retain(|(kept, _): &(Test, _)| kept.boards.len() == 1 && boards.len() > 1);
                failures.push((test, failure));
                trial
            }
            Ok(Some(_)) => Attempt::FailsOtherwise,
            Err(cause) => {
                error = Some(cause);
                Attempt::Stop
            }
        }
    };
    let shrunk = shrink(format, found.test.boards.clone(), suspect(&found.failure), &mut trial);
    if let Some(smaller) = failures.into_iter().find(|(test, _)| test.boards == shrunk.boards) {
        (found.test, found.failure) = smaller;
    }
    error.map_or(Ok(shrunk), Err)
}
