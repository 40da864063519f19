//! From a first failure to a counterexample: is it repeatable, and what does it depend on?

use firenet_board::Board;

use super::shrink::{Attempt, Shrunk, shrink};
use crate::Error;
use crate::cases::{Failure, Origin, SmallBoards, Test, Verdict, rank};
use crate::process::Ending;
use crate::trial::{Confirmed, Executor, Found, Progress, confirm, now};

/// Shrinking stops after this many executions.
const MOST_EXECUTIONS: usize = 4000;

/// How often a failure is repeated before it is shrunk, and after.
const REPEATS: (usize, usize) = (3, 8);

/// A file of up to this many boards that needs them all points to state that is not reset.
const SHORT_SEQUENCE: usize = 4;

/// The least input found on which the program fails.
#[derive(Debug)]
pub struct Counterexample {
    pub found: Found,
    pub pattern: Pattern,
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
    /// Chance: it failed `failed` of `executions` times on this same input.
    Sometimes { failed: usize, executions: usize },
    /// How the user's file is written: the same boards pass in the statement's spelling.
    Spelling,
    /// Not known, as the input was not shrunk, or not fully.
    Unknown,
}

pub fn examine(executor: &Executor<'_>, mut found: Found) -> Result<Counterexample, Error> {
    (executor.options.progress)(Progress::Shrinking);
    let pattern = match found.failure.verdict {
        _ if found.test.boards.is_empty() => Pattern::Unknown,
        Verdict::TimeLimit => examine_time_out(executor, &mut found)?,
        // Every board alone may pass, so it matters which of them come together.
        Verdict::MemoryLimit if found.test.boards.len() > 1 => {
            examine_quick_failure(executor, &mut found)?
        }
        // Each such execution is slow, and one shows whether the boards matter at all.
        Verdict::MemoryLimit | Verdict::OutputLimit => {
            let is_smallest = shrink_within(executor, &mut found, 1)?.is_smallest;
            if is_smallest { Pattern::SmallestBoard } else { Pattern::Unknown }
        }
        _ => examine_quick_failure(executor, &mut found)?,
    };
    Ok(Counterexample { found, pattern })
}

/// A program that is merely slow fails on any long enough file, so only a hang is shrunk.
fn examine_time_out(executor: &Executor<'_>, found: &mut Found) -> Result<Pattern, Error> {
    let (boards, limit) = (found.test.boards.len(), executor.allowance.cpu);
    let is_quick_alone = found.slowest.is_some_and(|(_, time)| 4 * time * (boards as u32) < limit);
    let has_hung = matches!(found.origin, Origin::Orders | Origin::Sweep)
        || is_quick_alone && found.failure.execution.ending == Ending::CpuLimit;
    if found.test.boards == [SmallBoards::simplest()] {
        return Ok(Pattern::SmallestBoard);
    } else if boards == 1 || !has_hung {
        return Ok(Pattern::Unknown);
    }
    let mut smaller = Found { slowest: None, ..found.clone() };
    let pattern = pattern_of(&shrink_within(executor, &mut smaller, MOST_EXECUTIONS)?);
    if executor.patience() < limit {
        match confirm(executor, smaller.origin, &smaller.test, smaller.failure)? {
            Confirmed::Fails(confirmed) if confirmed.test.boards == smaller.test.boards => {
                smaller = Found { slowest: None, ..*confirmed };
            }
            _ => return Ok(Pattern::Unknown),
        }
    }
    *found = smaller;
    Ok(pattern)
}

fn examine_quick_failure(executor: &Executor<'_>, found: &mut Found) -> Result<Pattern, Error> {
    if let Some(pattern) = by_chance(executor, &found.test, REPEATS.0)? {
        return Ok(pattern);
    }
    let plain = Test::new(found.test.format, found.test.boards.clone());
    if plain.input != found.test.input && executor.try_at_leisure(&plain, &|| false)?.is_ok() {
        return Ok(Pattern::Spelling);
    }
    let shrunk = shrink_within(executor, found, MOST_EXECUTIONS)?;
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

/// Repeats a test that has failed once.
fn by_chance(
    executor: &Executor<'_>,
    test: &Test,
    repeats: usize,
) -> Result<Option<Pattern>, Error> {
    let mut failed = 1;
    for _ in 0..repeats {
        failed += usize::from(executor.try_at_leisure(test, &|| false)?.is_err());
    }
    Ok((failed <= repeats).then_some(Pattern::Sometimes { failed, executions: repeats + 1 }))
}

/// Replaces what was found with the smallest input that gets the same verdict.
fn shrink_within(
    executor: &Executor<'_>,
    found: &mut Found,
    mut executions: usize,
) -> Result<Shrunk, Error> {
    let (format, verdict, started) = (found.test.format, found.failure.verdict, now());
    let suspect = |failure: &Failure| failure.mismatch.as_ref().map(|mismatch| mismatch.board);
    // The last failure of several boards, and of one. The result is always one of the two.
    let (mut failures, mut otherwise, mut error) = (Vec::new(), Vec::new(), None);
    let mut attempt = |boards: &[Board]| {
        if executions == 0 || now() - started > executor.options.shrink_time {
            return Attempt::Stop;
        }
        executions -= 1;
        let test = Test::new(format, boards.to_vec());
        match executor.try_at_leisure(&test, &|| false) {
            Ok(Ok(_)) => Attempt::Passes,
            Ok(Err(failure)) if failure.verdict == verdict => {
                let attempt = Attempt::Fails { suspect: suspect(&failure) };
                failures.retain(|(kept, _): &(Test, _)| kept.boards.len() == 1 && boards.len() > 1);
                failures.push((test, failure));
                attempt
            }
            Ok(Err(_)) => {
                otherwise.extend(boards.first().filter(|_| boards.len() == 1).map(rank));
                Attempt::FailsOtherwise
            }
            Err(cause) => {
                error = Some(cause);
                Attempt::Stop
            }
        }
    };
    let shrunk = shrink(format, found.test.boards.clone(), suspect(&found.failure), &mut attempt);
    if let Some(smaller) = failures.into_iter().find(|(test, _)| test.boards == shrunk.boards) {
        (found.test, found.failure) = smaller;
    }
    found.has_lesser_failure = otherwise.iter().any(|&other| other < rank(&shrunk.boards[0]));
    error.map_or(Ok(shrunk), Err)
}
