//! From a first failure to a counterexample: is it repeatable, and what does it depend on?

use std::time::Duration;

use firenet_board::Board;

use super::shrink::{Attempt, Shrunk, shrink};
use crate::cases::{Failure, SmallBoards, Test, Tried, Verdict, rank};
use crate::process::Ending;
use crate::trial::{Budget, Executor, Found, Progress};

/// Shrinking stops after this many executions.
const MOST_EXECUTIONS: usize = 4000;

/// How often a failure is repeated before it is shrunk.
const REPEATS_BEFORE: usize = 3;

/// And how often after.
const REPEATS_AFTER: usize = 8;

/// A slow program is repeated less often: no more once its own time has come to this.
const REPEATING_TIME: Duration = Duration::from_secs(3);

/// A file of up to this many boards that needs them all points to state that is not reset.
const SHORT_SEQUENCE: usize = 4;

/// The least input found on which the program fails.
#[derive(Debug)]
pub struct Counterexample {
    pub found: Found,
    pub pattern: Pattern,
    /// Whether a smaller board than its first was seen to fail with another verdict.
    pub has_lesser_failure: bool,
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

pub fn examine(executor: &Executor<'_>, found: Found) -> Counterexample {
    (executor.options.progress)(Progress::Shrinking);
    match found.failure.verdict {
        _ if found.test.boards.is_empty() => Counterexample::unshrunk(found, Pattern::Unknown),
        Verdict::TimeLimit => examine_time_out(executor, found),
        // Every board alone may pass, so it matters which of them come together.
        Verdict::MemoryLimit if found.test.boards.len() > 1 => {
            examine_quick_failure(executor, found)
        }
        // Each such execution is slow, and one shows whether the boards matter at all.
        Verdict::MemoryLimit | Verdict::OutputLimit => {
            let mut least = shrink_within(executor, found, 1);
            if least.pattern != Pattern::SmallestBoard {
                least.pattern = Pattern::Unknown;
            }
            least
        }
        _ => examine_quick_failure(executor, found),
    }
}

impl Counterexample {
    fn unshrunk(found: Found, pattern: Pattern) -> Self {
        Self { found, pattern, has_lesser_failure: false }
    }
}

/// A program that is merely slow fails on any long enough file, so only a hang is shrunk.
fn examine_time_out(executor: &Executor<'_>, found: Found) -> Counterexample {
    if found.test.boards == [SmallBoards::simplest()] {
        return Counterexample::unshrunk(found, Pattern::SmallestBoard);
    }
    if found.test.boards.len() > 1 && has_hung(executor, &found) {
        let mut least = shrink_within(executor, found.clone(), MOST_EXECUTIONS);
        let test = &least.found.test;
        if test.boards == found.test.boards {
            return Counterexample { found, ..least };
        }
        // The shrinker saw only suspected time-outs.
        let again = executor.try_alone(test, executor.time_in_proportion(test));
        if let Ok(Tried::Failed(failure @ Failure { verdict: Verdict::TimeLimit, .. })) = again {
            least.found = Found { failure, slowest: None, ..least.found };
            return least;
        }
    }
    Counterexample::unshrunk(found, Pattern::Unknown)
}

/// Where speed is not decided, nothing else is a time-out. Elsewhere, the boards alone must have
/// needed under a quarter of the limit between them.
fn has_hung(executor: &Executor<'_>, found: &Found) -> bool {
    let boards = found.test.boards.len() as u32;
    let is_quick_alone = found.slowest.is_some_and(|it| 4 * boards * it.time < executor.limits.cpu);
    !found.origin.decides_speed()
        || is_quick_alone && found.failure.execution.ending == Ending::CpuLimit
}

fn examine_quick_failure(executor: &Executor<'_>, found: Found) -> Counterexample {
    if let Some(pattern) = by_chance(executor, &found.test, REPEATS_BEFORE) {
        return Counterexample::unshrunk(found, pattern);
    }
    let plain = Test::new(found.test.format, found.test.boards.clone());
    let passes = |test| matches!(executor.try_test(test, &|| false), Ok(Tried::Passed(_)));
    if plain.input != found.test.input && passes(&plain) {
        return Counterexample::unshrunk(found, Pattern::Spelling);
    }
    let least = shrink_within(executor, found, MOST_EXECUTIONS);
    let pattern = by_chance(executor, &least.found.test, REPEATS_AFTER).unwrap_or(least.pattern);
    Counterexample { pattern, ..least }
}

/// Repeats a test that has failed once.
fn by_chance(executor: &Executor<'_>, test: &Test, repeats: usize) -> Option<Pattern> {
    let mut budget = Budget::new(REPEATING_TIME);
    let mut executions = 1;
    let mut failed = 1;
    while executions <= repeats
        && !budget.is_spent()
        && let Ok(tried) = executor.try_test(test, &|| false)
    {
        budget.spend(tried.execution().own_time());
        executions += 1;
        failed += usize::from(tried.failure().is_some());
    }
    (failed < executions).then_some(Pattern::Sometimes { failed, executions })
}

/// The smallest input with the same verdict that so many executions find.
fn shrink_within(executor: &Executor<'_>, mut found: Found, executions: usize) -> Counterexample {
    let mut attempts = Attempts {
        executor,
        verdict: found.failure.verdict,
        executions_left: executions,
        budget: Budget::new(executor.options.shrink_time),
        failures: Vec::new(),
        failing_otherwise: Vec::new(),
    };
    let boards = found.test.boards.clone();
    let first_wrong = suspect(&found.failure);
    let shrunk =
        shrink(found.test.format, boards, first_wrong, &mut |boards| attempts.make(boards));
    let mut failures = attempts.failures.into_iter();
    if let Some((test, failure)) = failures.find(|(test, _)| test.boards == shrunk.boards) {
        found = Found { test, failure, ..found };
    }
    let first = rank(&shrunk.boards[0]);
    let has_lesser_failure = attempts.failing_otherwise.iter().any(|other| rank(other) < first);
    Counterexample { found, pattern: pattern_of(&shrunk), has_lesser_failure }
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

fn suspect(failure: &Failure) -> Option<usize> {
    failure.mismatch.as_ref().map(|mismatch| mismatch.board)
}

/// The executions that the shrinker asks for.
struct Attempts<'a> {
    executor: &'a Executor<'a>,
    verdict: Verdict,
    executions_left: usize,
    budget: Budget,
    /// The last failure on one board, and the last on several since. The result is one of the two.
    failures: Vec<(Test, Failure)>,
    /// Boards that fail alone with another verdict.
    failing_otherwise: Vec<Board>,
}

impl Attempts<'_> {
    fn make(&mut self, boards: &[Board]) -> Attempt {
        if self.executions_left == 0 || self.budget.is_spent() {
            return Attempt::Stop;
        }
        let test = Test::new(self.executor.options.format, boards.to_vec());
        let Ok(tried) = self.executor.try_test(&test, &|| false) else { return Attempt::Stop };
        self.executions_left -= 1;
        self.budget.spend(tried.execution().own_time());
        match tried {
            Tried::Passed(_) => Attempt::Passes,
            Tried::Failed(failure) if failure.verdict == self.verdict => {
                let attempt = Attempt::Fails { suspect: suspect(&failure) };
                self.failures.retain(|(kept, _)| kept.boards.len() == 1 && boards.len() > 1);
                self.failures.push((test, failure));
                attempt
            }
            Tried::Failed(_) => {
                if let [board] = boards {
                    self.failing_otherwise.push(board.clone());
                }
                Attempt::FailsOtherwise
            }
        }
    }
}
