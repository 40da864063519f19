//! A program's speed decides its verdict only on the files that are there for that.

use std::sync::Mutex;
use std::time::Duration;

use firenet_judge::executor::Executor;
use firenet_judge::observations::Observation;
use firenet_judge::options::Options;
use firenet_judge::pattern::Pattern;
use firenet_judge::trial::{Trial, try_plan};
use firenet_judge::tried::{FailedTest, Slowest};
use firenet_problem::plan::{Origin, OwnFile, Plan, PlannedFile, plan};
use firenet_problem::test::Test;
use firenet_problem::verdict::Verdict;
use firenet_program::execution::{Ending, Execution, Limits, Manner, Request};

use crate::programs::*;

/// Each execution's boards, limits and manner.
struct Seen {
    boards: usize,
    limits: Limits,
    manner: Manner,
}

fn watched(limits: Limits, habit: Habit<'_>) -> (Trial, Vec<Seen>) {
    let seen = Mutex::new(Vec::new());
    let program = |request: Request<'_>| {
        let boards = boards_in(request.input, MAIN).len();
        seen.lock().unwrap().push(Seen { boards, limits: request.limits, manner: request.manner });
        execute(MAIN, habit, request)
    };
    let trial = try_plan(&Executor::new(&program, limits, brief(MAIN)), plan(MAIN, None));
    (trial.unwrap(), seen.into_inner().unwrap())
}

#[test]
fn a_slow_program_gets_the_files_of_a_quick_one_and_time_for_the_long_one() {
    let (_, quick) = watched(LIMITS, &|_| ());
    let (trial, slow) = watched(LIMITS, &|turn| turn.cpu = millis(20));
    assert!(trial.failed.is_none());
    assert!(quick.iter().map(|it| it.boards).eq(slow.iter().map(|it| it.boards)));

    // The limit, and 25 ms for each further board. It may also sleep for 2 s.
    let long = slow.last().unwrap();
    assert_eq!((long.boards, long.limits.cpu), (1100, millis(1000 + 25 * 1099)));
    assert_eq!(long.limits.wall, long.limits.cpu + millis(2000));
    // It may print twice what is due, which is 2 bytes a board, on top of the usual limit.
    assert_eq!(long.limits.output, LIMITS.output + 2 * 2 * 1100);
}

#[test]
fn a_hang_is_suspected_early_and_gets_a_long_limit_once() {
    let (trial, seen) = watched(Limits::new(millis(9000), 32), &|turn| turn.cpu = FOR_EVER);
    assert_eq!(trial.failed.unwrap().test.boards, boards(&["."]));
    let seen = Vec::from_iter(seen.iter().map(|it| (it.boards, it.limits.cpu, it.manner)));
    assert_eq!(seen, [(5, millis(2000), Manner::Usual), (1, millis(9000), Manner::Alone)]);
}

#[test]
fn a_program_that_is_slow_only_beside_others_is_accepted() {
    let crowded = |turn: &mut Turn<'_>| {
        if turn.manner != Manner::Alone && turn.boards.len() == 5 {
            turn.cpu = FOR_EVER;
        }
    };
    assert_eq!(verdict(brief(MAIN), &crowded), Verdict::Accepted);
}

#[test]
fn a_program_that_is_merely_slow_is_shown_its_slowest_board() {
    let slow = counterexample(brief(MAIN), &|turn| {
        turn.cpu = millis(200 + 10 * turn.right() as u64 + turn.board().rows() as u64)
    });
    assert_eq!((slow.failed.test.boards.len(), slow.pattern), (5, Pattern::Unknown));
    // The sample's first board has four rows, and holds five.
    let Slowest { index, time } = slow.failed.slowest.unwrap();
    assert_eq!((index, time), (0, millis(254)));
}

#[test]
fn the_smallest_board_that_hangs_alone_is_shown() {
    let hangs = counterexample(brief(MAIN), &|turn| {
        if turn.board().rows() > 1 {
            turn.cpu = FOR_EVER
        }
    });
    assert_eq!((hangs.failed.test.boards, hangs.pattern), (boards(&["XX .X"]), Pattern::Unknown));

    let sleeps = counterexample(brief(MAIN), &|turn| turn.slept = FOR_EVER);
    assert_eq!(
        (sleeps.failed.test.boards, sleeps.pattern),
        (boards(&["."]), Pattern::SmallestBoard)
    );
}

#[test]
fn with_the_users_tests_only_their_boards_can_time_out() {
    let tests = [users_test("2\n..\n..\n0\n")];
    let options = Options { tests: Some(&tests), ..brief(MAIN) };
    assert_eq!(
        trial(options, &|turn| turn.cpu = FOR_EVER).failed.unwrap().test.boards,
        boards(&[".. .."])
    );
}

#[test]
fn a_hang_after_another_board_is_shrunk() {
    let hangs = counterexample(brief(MAIN), &|turn| {
        turn.cpu = if turn.previous().is_some_and(|it| it.rows() > turn.board().rows()) {
            FOR_EVER
        } else {
            millis(1)
        };
    });
    assert_eq!(hangs.failed.test.boards, boards(&[".. ..", "."]));
    assert!(hangs.pattern == Pattern::AfterOtherBoards && hangs.failed.slowest.is_none());
    assert_eq!(hangs.observation, Some(Observation::OnlyAfterAnotherBoard));
}

#[test]
fn a_program_that_slows_down_in_a_long_file_is_no_time_out() {
    let (trial, seen) = watched(LIMITS, &|turn| {
        if turn.index > 1000 {
            turn.cpu = millis(50)
        }
    });
    assert!(trial.failed.is_none());
    let last = Vec::from_iter(seen.iter().rev().take(4).map(|it| (it.boards, it.manner)));
    let usual = Manner::Usual;
    assert_eq!(last, [(1100, Manner::Alone), (550, usual), (550, usual), (1100, usual)]);
}

#[test]
fn a_program_that_hangs_in_a_long_file_is_one() {
    let hangs = counterexample(brief(MAIN), &|turn| {
        if turn.index == 30 {
            turn.cpu = FOR_EVER
        }
    });
    let FailedTest { test, failure, .. } = hangs.failed;
    assert_eq!((failure.verdict, hangs.pattern), (Verdict::TimeLimit, Pattern::LongFile));
    assert_eq!(test.boards, boards(&["."; 31]));
    assert_eq!(failure.execution.limits.cpu, millis(1000 + 30 * 25));
}

#[test]
fn time_that_grows_with_the_square_of_a_files_length_is_no_hang() {
    // The long file takes 42 s and its halves 10.6 s each. It has 28.5 s, or four times the halves'.
    let (trial, seen) =
        watched(LIMITS, &|turn| turn.cpu = Duration::from_micros(70) * turn.index as u32);
    assert!(trial.failed.is_none());
    let half = Duration::from_micros(70) * (549 * 550 / 2);
    assert_eq!(seen.last().unwrap().limits.cpu, millis(1000) + 4 * 2 * half);
}

#[test]
fn a_program_that_is_too_slow_for_the_long_file_is_still_tried_on_all_its_boards() {
    let (slow, seen) = watched(LIMITS, &|turn| turn.cpu = millis(40));
    assert!(slow.failed.is_none() && seen.iter().any(|it| it.boards == 35));
    assert_eq!(slow.coverage.boards(), watched(LIMITS, &|_| ()).0.coverage.boards());
}

#[test]
fn a_first_try_that_was_stopped_early_hides_no_crash() {
    // No file has been passed, so it is stopped at 1 s. It crashes at 2.04 s, and the file has 2.725 s.
    let habit = |turn: &mut Turn<'_>| {
        turn.cpu = millis(40);
        if turn.index == 50 {
            turn.crash();
        }
    };
    let long = PlannedFile::Own(OwnFile { origin: Origin::LongFile, boards: boards(&["."; 70]) });
    let plan = Plan { opening: vec![long], sweep: Box::new(std::iter::empty()) };
    let trial = try_plan(&Executor::new(&program(MAIN, &habit), LIMITS, brief(MAIN)), plan);
    assert_eq!(trial.unwrap().failed.unwrap().failure.verdict, Verdict::RuntimeError);
}

#[test]
fn a_small_leak_is_accepted_and_a_large_one_or_a_full_stack_is_not() {
    let leaking = |bytes| verdict(brief(MAIN), &move |turn| turn.memory = bytes);
    assert_eq!(leaking(1 << 20), Verdict::Accepted);
    assert_eq!(leaking(2 << 20), Verdict::MemoryLimit);

    let recurses = |request: Request<'_>| Execution {
        filled_its_stack: true,
        ..execute(MAIN, &|turn| turn.memory = 1 << 20, request)
    };
    assert!(trial_of(&recurses, brief(MAIN)).failed.is_some());
}

#[test]
fn only_a_program_that_was_killed_with_nothing_printed_is_executed_unbuffered() {
    let test = Test::new(MAIN, boards(&["."]));
    for (ending, buffered, expected) in
        [(CRASH, "", "unbuffered"), (CRASH, "1", "1"), (Ending::Exited(0), "", "")]
    {
        let program = |request: Request<'_>| {
            let stdout = if request.manner == Manner::Unbuffered { "unbuffered" } else { buffered };
            Execution { ending, stdout: stdout.into(), ..Execution::default() }
        };
        let execution = Executor::new(&program, LIMITS, brief(MAIN)).execute_for_output(&test);
        assert_eq!(execution.unwrap().stdout, expected.as_bytes());
    }
}

#[test]
fn no_board_is_called_the_slowest_unless_each_passed_alone() {
    let slow = trial(brief(MAIN), &|turn| {
        turn.cpu = millis(300);
        if turn.boards == boards(&["XX .X"]) {
            turn.say(9);
        }
    });
    let FailedTest { failure, slowest, .. } = slow.failed.unwrap();
    assert!(failure.verdict == Verdict::TimeLimit && slowest.is_none());
}
