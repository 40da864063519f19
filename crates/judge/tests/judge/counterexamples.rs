//! The smallest input that fails, and what the failure depends on.

use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use firenet_judge::executor::Executor;
use firenet_judge::options::Options;
use firenet_judge::pattern::Pattern;
use firenet_program::execution::{Ending, Request};

use crate::programs::*;

fn check(options: Options<'_>, habit: Habit<'_>, expected: &[&str], pattern: Pattern) {
    let found = counterexample(options, habit);
    assert_eq!((found.failed.test.boards, found.pattern), (boards(expected), pattern));
    assert!(!found.has_lesser_failure);
}

#[test]
fn the_smallest_board_is_found_with_any_number_of_jobs() {
    for jobs in [1, 7] {
        let options = Options { jobs: NonZeroUsize::new(jobs).unwrap(), ..brief(MAIN) };
        check(options, &|turn| turn.say(greedy(turn.board())), &[".. .X"], Pattern::SmallestBoard);
    }
}

#[test]
fn the_one_board_that_is_wrong_is_found() {
    const ROWS: &str = "X... .... .... ..X.";
    let only = board(ROWS);
    let habit = |turn: &mut Turn<'_>| {
        if *turn.board() == only {
            turn.say(0)
        }
    };
    check(Options::new(MAIN), &habit, &[ROWS], Pattern::SmallestBoard);
}

#[test]
fn a_board_that_is_too_large_for_every_smaller_one_to_be_tried_is_not_called_the_smallest() {
    let habit = |turn: &mut Turn<'_>| {
        if turn.board().cols() > 6 {
            turn.say(99)
        }
    };
    check(brief(format("poj2226")), &habit, &["......."], Pattern::OneBoard);
}

#[test]
fn a_failure_may_need_other_boards_before_it() {
    let two_after_three = |turn: &mut Turn<'_>| {
        if turn.board().rows() == 2 && turn.previous().is_some_and(|it| it.rows() == 3) {
            turn.crash();
        }
    };
    check(brief(MAIN), &two_after_three, &["... ... ...", ".. .."], Pattern::AfterOtherBoards);
    for (room, pattern) in
        [(3, Pattern::AfterOtherBoards), (4, Pattern::LongFile), (300, Pattern::LongFile)]
    {
        check(
            brief(MAIN),
            &|turn| {
                if turn.index == room {
                    turn.say(9)
                }
            },
            &vec!["."; room + 1],
            pattern,
        );
    }
}

#[test]
fn a_failure_by_chance_is_counted_and_not_shrunk() {
    let executions = AtomicUsize::new(0);
    let by_turns = |turn: &mut Turn<'_>| {
        if turn.index == 0 && executions.fetch_add(1, Relaxed).is_multiple_of(2) {
            turn.say(9);
        }
    };
    let found = counterexample(brief(MAIN), &by_turns);
    assert_eq!(found.pattern, Pattern::Sometimes { failed: 2, executions: 4 });
    assert!(found.is_by_chance() && found.failed.test.boards.len() == 5);
}

#[test]
fn chance_that_shows_only_after_shrinking_is_seen_too() {
    let executions = AtomicUsize::new(0);
    let mostly = |turn: &mut Turn<'_>| {
        if turn.index > 0 || executions.fetch_add(1, Relaxed) != 7 {
            turn.say(9);
        }
    };
    assert_eq!(
        counterexample(brief(MAIN), &mostly).pattern,
        Pattern::Sometimes { failed: 8, executions: 9 }
    );
}

#[test]
fn a_failure_on_the_spelling_of_a_users_file_is_told_from_one_on_its_boards() {
    let tests = [users_test("2\r\n..\r\n..\r\n0\r\n")];
    let options = Options { tests: Some(&tests), ..brief(MAIN) };
    let trips_on_returns = |request: Request<'_>| {
        execute(
            MAIN,
            &|turn| {
                if request.input.contains(&b'\r') {
                    turn.crash()
                }
            },
            request,
        )
    };
    let found = counterexample_of(&Executor::new(&trips_on_returns, LIMITS, options));
    assert!(found.pattern == Pattern::Spelling && !found.is_by_chance());
    check(options, &|turn| turn.crash(), &["."], Pattern::SmallestBoard);
}

#[test]
fn a_smaller_board_with_another_verdict_is_not_hidden() {
    let found = counterexample(brief(MAIN), &|turn| match turn.right() {
        0 if turn.board().rows() == 1 => turn.crash(),
        2 => turn.say(9),
        _ => {}
    });
    assert!(found.failed.test.boards == boards(&[".. .."]) && found.has_lesser_failure);
}

#[test]
fn a_flood_is_tried_once_more_on_the_simplest_board() {
    let floods = |least_side| {
        move |turn: &mut Turn<'_>| {
            turn.ending = (turn.board().rows() >= least_side).then_some(Ending::OutputLimit)
        }
    };
    check(brief(MAIN), &floods(1), &["."], Pattern::SmallestBoard);
    let found = counterexample(brief(MAIN), &floods(2));
    assert_eq!((found.failed.test.boards.len(), found.pattern), (5, Pattern::Unknown));
}

#[test]
fn a_file_that_runs_out_of_memory_is_shrunk_unless_it_is_one_board() {
    let on_large_boards = |turn: &mut Turn<'_>| {
        if turn.board().rows() > 2 {
            turn.memory = 1 << 30
        }
    };
    check(brief(MAIN), &on_large_boards, &["... ... ..."], Pattern::SmallestBoard);
    check(brief(format("poj2226")), &on_large_boards, &[".X.. .... XX.. ...."], Pattern::Unknown);
}

#[test]
fn shrinking_stops_when_its_time_is_spent() {
    let options = Options { shrink_time: millis(1), ..brief(MAIN) };
    let found = counterexample(options, &|turn| {
        turn.cpu = millis(1);
        turn.say(greedy(turn.board()));
    });
    assert!(found.failed.test.boards.len() > 1 && found.pattern == Pattern::Unknown);
}

#[test]
fn the_board_with_the_wrong_answer_is_tried_alone_before_the_others() {
    let tests = [users_test("2\n..\n..\n2\nX.\n..\n3\nX.X\n...\n.X.\n2\nXX\n..\n0\n")];
    let wrong = board("X.X ... .X.");
    let alone = Mutex::new(Vec::new());
    let habit = |turn: &mut Turn<'_>| {
        if turn.boards.len() == 1 && turn.board().rows() > 1 {
            alone.lock().unwrap().push(turn.board().clone());
        }
        if *turn.board() == wrong {
            turn.say(0);
        }
    };
    counterexample(Options { tests: Some(&tests), ..brief(MAIN) }, &habit);
    assert_eq!(alone.lock().unwrap()[0], wrong);
}
