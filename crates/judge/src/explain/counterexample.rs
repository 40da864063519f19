//! From a first failure to a counterexample: is it repeatable, and what does it depend on?

use std::time::{Duration, Instant};

use firenet_board::Board;

use crate::cases::boards::CONTEST_FILE;
use crate::trial::Runner;
use crate::{Attempt, Counterexample, Error, Failure, Pattern, Shrunk, Test, Verdict, shrink};

/// Shrinking stops after this many runs, or this long.
const EFFORT: (usize, Duration) = (4000, Duration::from_secs(20));

/// How often a failure is repeated before it is shrunk, and after.
const REPEATS: (usize, usize) = (3, 8);

/// A file of up to this many boards that needs them all points to state that is not reset.
const SHORT_SEQUENCE: usize = 4;

/// The origin of a failure in stage 2.
pub const SWEEP: &str = "the sweep";

/// The first failure.
pub struct Found {
    pub test: Test,
    pub failure: Failure,
    pub origin: String,
}

pub fn examine(runner: &Runner<'_>, mut found: Found) -> Result<Counterexample, Error> {
    let pattern = find_pattern(runner, &mut found)?;
    Ok(Counterexample { test: found.test, failure: found.failure, pattern, origin: found.origin })
}

fn find_pattern(runner: &Runner<'_>, found: &mut Found) -> Result<Pattern, Error> {
    use Verdict::{MemoryLimit, OutputLimit, TimeLimit};
    if matches!(found.failure.verdict, TimeLimit | MemoryLimit | OutputLimit) {
        // Each such run is slow, and one shows whether the boards matter at all. But the sweep
        // reports several boards only if the program hangs on them, and then it matters which.
        let has_hung = found.origin == SWEEP
            && found.failure.verdict == TimeLimit
            && found.test.boards.len() > 1;
        let shrunk = shrink_within(runner, found, if has_hung { EFFORT.0 } else { 1 })?;
        return Ok(if has_hung || shrunk.is_smallest {
            pattern_of(&shrunk)
        } else {
            Pattern::Unknown
        });
    }
    if let Some(pattern) = by_chance(runner, &found.test, REPEATS.0)? {
        return Ok(pattern);
    }
    let plain = Test::new(found.test.format, found.test.boards.clone());
    if plain.input != found.test.input && attempt(runner, &plain)?.is_none() {
        return Ok(Pattern::Spelling);
    }
    // A file of no boards is as small as can be.
    if plain.boards.is_empty() {
        return Ok(Pattern::Unknown);
    }
    let shrunk = shrink_within(runner, found, EFFORT.0)?;
    Ok(by_chance(runner, &found.test, REPEATS.1)?.unwrap_or(pattern_of(&shrunk)))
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
fn attempt(runner: &Runner<'_>, test: &Test) -> Result<Option<Failure>, Error> {
    let extra_time =
        if test.boards.len() > CONTEST_FILE.0 { Duration::from_secs(2) } else { Duration::ZERO };
    Ok(test.failure(runner.run(test, extra_time, &|| false)?))
}

/// Repeats a test that has failed once.
fn by_chance(runner: &Runner<'_>, test: &Test, repeats: usize) -> Result<Option<Pattern>, Error> {
    let mut failed = 1;
    for _ in 0..repeats {
        failed += usize::from(attempt(runner, test)?.is_some());
    }
    Ok((failed <= repeats).then_some(Pattern::Sometimes { failed, runs: repeats + 1 }))
}

/// Replaces what was found with the smallest input that gets the same verdict.
fn shrink_within(runner: &Runner<'_>, found: &mut Found, mut runs: usize) -> Result<Shrunk, Error> {
    let (format, verdict, started) = (found.test.format, found.failure.verdict, Instant::now());
    let suspect = |failure: &Failure| failure.mismatch.as_ref().map(|mismatch| mismatch.board);
    // The last failure of several boards, and of one. The result is always one of the two.
    let (mut failures, mut error) = (Vec::new(), None);
    let mut trial = |boards: &[Board]| {
        if runs == 0 || started.elapsed() > EFFORT.1 {
            return Attempt::Stop;
        }
        runs -= 1;
        let test = Test::new(format, boards.to_vec());
        match attempt(runner, &test) {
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
