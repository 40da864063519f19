//! What is tried, and the verdict.

use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use firenet_judge::executor::Executor;
use firenet_judge::options::{Options, Progress, TimeLeft};
use firenet_judge::trial::{Extent, Trial, try_plan};
use firenet_problem::plan::plan;
use firenet_problem::size::Size;
use firenet_problem::test::Test;
use firenet_problem::user_tests::UserTest;
use firenet_problem::verdict::Verdict;
use firenet_program::execution::{Denial, Ending, Execute, ExecuteError, Execution, Request};

use crate::programs::*;

/// The boards in each file that a program was given, in order.
fn lengths(options: Options<'_>, habit: Habit<'_>) -> (Trial, Vec<usize>) {
    let lengths = Mutex::new(Vec::new());
    let trial = trial(options, &|turn| {
        if turn.index == 0 {
            lengths.lock().unwrap().push(turn.boards.len());
        }
        habit(turn);
    });
    (trial, lengths.into_inner().unwrap())
}

#[test]
fn a_right_program_is_tried_on_every_board_in_few_files() {
    let (Trial { coverage, failed, .. }, lengths) = lengths(Options::new(MAIN), &|_| ());
    assert!(failed.is_none() && coverage.is_exhaustive());
    assert_eq!([coverage.boards(), coverage.small_right], [2 + 16 + 512 + 65_536; 2]);
    assert_eq!(coverage.files, lengths.len());
    assert!(lengths.len() < 100, "{lengths:?}");
    let joined: Vec<_> = lengths.into_iter().filter(|&length| length > 1100).collect();
    assert!(
        joined.len() == 4 && joined.iter().all(|length| (15_000..25_000).contains(length)),
        "{joined:?}"
    );
}

#[test]
fn nobody_is_rejected_for_a_length_that_the_plan_does_not_have() {
    let with_room_for = |most| {
        lengths(Options::new(MAIN), &move |turn| {
            if turn.index == most {
                turn.say("full");
            }
        })
    };
    let (enough, lengths) = with_room_for(4096);
    assert!(enough.coverage.is_exhaustive() && lengths.contains(&4096));
    assert_eq!(with_room_for(4095).0.failed.unwrap().test.boards.len(), 4096);
}

#[test]
fn a_wrong_answer_in_a_joined_file_counts_if_it_was_by_chance() {
    let has_failed = AtomicBool::new(false);
    let once = |turn: &mut Turn<'_>| {
        if turn.index == 5000 && !has_failed.swap(true, Relaxed) {
            turn.say(99);
        }
    };
    assert_eq!(verdict(Options::new(MAIN), &once), Verdict::WrongAnswer);
}

#[test]
fn each_ending_has_its_verdict() {
    for (ending, expected) in [
        (Ending::Exited(0), "AC"),
        (Ending::Exited(3), "RE"),
        (CRASH, "RE"),
        (Ending::ThreadLimit(9), "RE"),
        (Ending::CpuLimit, "TLE"),
        (Ending::WallLimit, "TLE"),
        (Ending::MemoryLimit, "MLE"),
        (Ending::OutputLimit, "OLE"),
        (Ending::DiskLimit(9), "OLE"),
    ] {
        let at_the_end = |turn: &mut Turn<'_>| turn.ending = turn.is_last().then_some(ending);
        assert_eq!(verdict(brief(MAIN), &at_the_end).code(), expected, "{ending:?}");
    }
    let on_one_line = |turn: &mut Turn<'_>| turn.printed = turn.printed.replace('\n', " ");
    assert_eq!(verdict(brief(MAIN), &on_one_line), Verdict::PresentationError);
}

#[test]
fn any_largest_placement_is_right_and_no_other() {
    let options = brief(format("ceoi2002"));
    let tests =
        [UserTest { test: Test::new(options.format, boards(&[".. .."])), ..users_test("0\n") }];
    let options = Options { tests: Some(&tests), ..options };
    for (printed, expected) in [("2\n1 1\n2 2", "AC"), ("2\n2 1\n1 2", "AC"), ("2\n1 1\n1 2", "WA")]
    {
        assert_eq!(verdict(options, &|turn| turn.say(printed)).code(), expected);
    }
}

#[test]
fn the_boards_before_a_failure_are_counted() {
    // The sample has five boards.
    let passed = |habit: Habit<'_>| trial(brief(MAIN), habit).coverage.boards();
    assert_eq!(
        passed(&|turn| if turn.index == 3 {
            turn.say(99)
        }),
        3
    );
    assert_eq!(
        passed(&|turn| if turn.is_last() {
            turn.printed += "0\n"
        }),
        5
    );
    assert_eq!(passed(&|turn| turn.ending = turn.is_last().then_some(CRASH)), 5);
}

#[test]
fn the_budget_is_spent_by_the_programs_own_time_in_the_sweep() {
    let naps = |turn: &mut Turn<'_>| {
        if turn.index == 0 {
            turn.slept = millis(100)
        }
    };
    let with_budget = |time| trial(Options { budget: Some(time), ..Options::new(MAIN) }, &naps);
    let opening = with_budget(Duration::ZERO);
    assert_eq!(opening.coverage.files, plan(MAIN, None).opening.len());
    assert_eq!(opening.time, millis(100) * opening.coverage.files as u32);

    let longer = with_budget(millis(250)).coverage;
    assert_eq!(longer.files, opening.coverage.files + 3);
    assert!(longer.extent == Extent::PartOfPlan && !longer.is_exhaustive());
}

#[test]
fn where_boards_may_be_large_there_is_a_budget_and_no_trial_is_exhaustive() {
    let options = Options::new(format("poj2226"));
    let mut coverage = trial(options, &|turn| turn.cpu = millis(500)).coverage;
    // The usual budget is 60 s.
    assert_eq!(coverage.files, plan(options.format, None).opening.len() + 120);
    assert!(coverage.larger_sizes.contains(&Size::square(50)));
    coverage.extent = Extent::WholePlan;
    assert!(!coverage.is_exhaustive());
}

#[test]
fn the_users_tests_replace_the_plan_and_decide_time_and_memory() {
    let tests = [users_test("1\n.\n2\n..\n..\n0\n"), users_test("1\n.\n0\n")];
    let options = Options { tests: Some(&tests), ..Options::new(MAIN) };
    let coverage = trial(options, &|turn| {
        turn.cpu = millis(30);
        turn.memory = 500;
    })
    .coverage;
    assert_eq!((coverage.extent, coverage.files, coverage.boards()), (Extent::UsersFiles, 2, 2));
    assert_eq!((coverage.slowest, coverage.memory), (millis(60), 1000));
}

#[test]
fn a_pass_keeps_the_first_denial_that_is_not_of_reading() {
    let denied = |request: Request<'_>| Execution {
        denials: vec![Denial::Opening("a".into()), Denial::Network, Denial::Signalling],
        ..execute(MAIN, &|_| (), request)
    };
    assert_eq!(trial_of(&denied, brief(MAIN)).coverage.denial, Some(Denial::Network));
}

#[test]
fn a_program_that_cannot_be_executed_gets_no_verdict() {
    struct Missing;
    impl Execute for Missing {
        fn execute(&self, _: Request<'_>) -> Result<Execution, ExecuteError> {
            Err(ExecuteError("it is missing".into()))
        }
    }
    let tried = try_plan(&Executor::new(&Missing, LIMITS, brief(MAIN)), plan(MAIN, None));
    assert_eq!(tried.err().unwrap().to_string(), "it is missing");
}

#[test]
fn progress_counts_the_files_and_then_gives_the_time_left() {
    let seen = |budget| {
        let seen = Mutex::new(Vec::new());
        let progress = &|progress| seen.lock().unwrap().push(progress);
        let jobs = NonZeroUsize::new(2).unwrap();
        trial(Options { budget, progress, jobs, ..Options::new(MAIN) }, &|turn| {
            turn.cpu = millis(u64::from(turn.board().rows() == 4));
            // This ends the trial after the sweep's first file.
            if seen.lock().unwrap().iter().any(|it| matches!(it, Progress::Sweep { .. })) {
                turn.crash();
            }
        });
        seen.into_inner().unwrap()
    };
    let opening = plan(MAIN, None).opening.len();
    let without_budget = seen(None);
    assert!(matches!(without_budget[0], Progress::Files { done: 1, total } if total == opening));
    let Progress::Sweep { done, total, left: TimeLeft::About(left) } = without_budget[opening]
    else {
        panic!()
    };
    // Each of the boards that are left takes a millisecond, on one of two cores.
    assert!(
        total == 66_066 && left.abs_diff(millis((total - done) as u64) / 2) < millis(1),
        "{left:?}"
    );

    let with_budget = seen(Some(millis(2000)))[opening];
    let Progress::Sweep { left: TimeLeft::AtMost(left), .. } = with_budget else { panic!() };
    assert!((millis(980)..=millis(1000)).contains(&left), "{left:?}");
}
