//! Trying the sweep's files in a few executions, where starting a program takes longer than
//! answering one.
//!
//! Only a pass counts. Any other file gets an execution of its own when its turn comes, so no
//! failure is ever reported from here.

use std::ops::ControlFlow;
use std::time::Duration;

use super::executor::Executor;
use super::jobs::in_order;
use super::options::Progress;
use crate::cases::{SMALL_SIDE, SmallBoards, Test, compare, plan, tested_side};
use crate::language::CommandLine;
use crate::process::{Cancel, Ending, Execution};

/// A group of files ends with the one that brings it to this many boards.
const BOARDS_AT_A_TIME: usize = 12_000;

#[derive(Default)]
pub struct PassedTogether {
    /// How many, from the sweep's first on.
    pub files: usize,
    /// The program's own time on all that was tried.
    pub time: Duration,
}

/// It stops at the first file that is not passed, or when the budget is spent.
pub fn try_together(executor: &Executor<'_>) -> PassedTogether {
    let Executor { program, options, .. } = *executor;
    let mut passed = PassedTogether::default();
    // Where boards are large, they take the time, and the starts matter little.
    if options.budget.is_zero() || tested_side(options.format) > SMALL_SIDE {
        return passed;
    }
    let Some(repeater) = program.repeater(options.cancel) else { return passed };
    let mut sweep = plan(options.format, None).sweep.map(|file| file.into_test(options.format));
    let groups = std::iter::from_fn(|| next_group(&mut sweep));
    let work =
        |tests: Vec<Test>, stop: Cancel<'_>| (try_group(executor, &repeater, &tests, stop), tests);
    let total = SmallBoards::of(options.format).count;
    let mut boards = 0;
    let _ = in_order(options.jobs, groups, work, |(of_group, tests)| {
        passed.files += of_group.files;
        passed.time += of_group.time;
        boards += tests[..of_group.files].iter().map(|test| test.boards.len()).sum::<usize>();
        (options.progress)(Progress::Sweep { done: boards.min(total), total });
        let goes_on = of_group.files == tests.len() && passed.time < options.budget;
        if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    passed
}

fn next_group(tests: &mut impl Iterator<Item = Test>) -> Option<Vec<Test>> {
    let mut group = Vec::new();
    let mut boards = 0;
    while boards < BOARDS_AT_A_TIME
        && let Some(test) = tests.next()
    {
        boards += test.boards.len();
        group.push(test);
    }
    (!group.is_empty()).then_some(group)
}

/// An execution has the limits of one contest file, so no file passes here that is too slow alone.
/// If its time runs out, another takes the files that are left.
fn try_group(
    executor: &Executor<'_>,
    repeater: &CommandLine,
    tests: &[Test],
    stop: Cancel<'_>,
) -> PassedTogether {
    let Executor { program, options, limits, .. } = *executor;
    let stop = || stop() || (options.cancel)();
    let mut passed = PassedTogether::default();
    while passed.files < tests.len() && passed.time < options.budget {
        let left = &tests[passed.files..];
        let inputs: Vec<u8> = left.iter().flat_map(|it| [&it.input[..], &[0]].concat()).collect();
        let Ok(execution) = program.execute_other(repeater, &inputs, limits, &stop) else { break };
        let right = count_passed(left, &execution);
        passed.files += right;
        passed.time += execution.own_time();
        // With one file an execution, nothing is saved.
        if execution.ending != Ending::CpuLimit || right <= 1 {
            break;
        }
    }
    passed
}

/// How many of the tests, from the first on, got a right output.
fn count_passed(tests: &[Test], execution: &Execution) -> usize {
    // What it finished before its time ran out was in time. Memory may have peaked anywhere.
    if !matches!(execution.ending, Ending::Exited(_) | Ending::CpuLimit) {
        return 0;
    }
    let is_right = |(test, output): &(&Test, &[u8])| {
        let Some(whole) = output.strip_suffix(&[0]) else { return false };
        compare(test.format, &test.boards, &test.expected, whole).is_none()
    };
    let outputs = execution.stdout.split_inclusive(|&byte| byte == 0);
    tests.iter().zip(outputs).take_while(is_right).count()
}
