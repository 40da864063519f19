//! The score that each kind of program gets.

use std::ops::RangeInclusive;

use firenet_judge::executor::Executor;
use firenet_judge::observations::first_tests;
use firenet_judge::score::{Score, score};
use firenet_parser::Format;
use firenet_problem::scored::ScoredBoards;
use firenet_problem::user_tests::UserTest;
use firenet_problem::verdict::Verdict;
use firenet_program::execution::{Ending, Execute, Manner, Request};
use firenet_solver::Solver;

use crate::programs::*;

/// Of the scored boards, in per cent.
const ALL: RangeInclusive<usize> = 100..=100;
const MOST: RangeInclusive<usize> = 80..=100;
const NO_MORE_THAN_A_GUESS: RangeInclusive<usize> = 0..=50;
const NOTHING: RangeInclusive<usize> = 0..=0;

fn score_of(program: &dyn Execute, format: &'static Format) -> Score {
    let executor = Executor::new(program, LIMITS, brief(format));
    // The other formats' own boards are large, and add nothing here.
    let own = |test| UserTest { test, ..users_test("0\n") };
    let small: Vec<_> = first_tests(format).into_iter().map(own).collect();
    let boards = ScoredBoards::new(format, (format != MAIN).then_some(&small));
    score(&executor, &boards, Verdict::WrongAnswer).unwrap()
}

fn scored(habit: Habit<'_>) -> Score {
    score_of(&program(MAIN, habit), MAIN)
}

#[track_caller]
fn check(name: &str, expected: RangeInclusive<usize>, habit: Habit<'_>) {
    let score = score_of(&program(format(name), habit), format(name));
    assert!(expected.contains(&(100 * score.right).div_ceil(score.out_of)), "{score:?}");
}

#[test]
fn a_greedy_is_credited_with_the_boards_that_it_is_right_on() {
    let all = ScoredBoards::new(MAIN, None);
    let right =
        all.boards.iter().filter(|board| greedy(board) == Solver::new().count(board)).count();
    let score = scored(&|turn| turn.say(greedy(turn.board())));
    assert_eq!(
        (score.right, score.out_of, score.by_guessing, score.has_pairs),
        (right, 78, 36, false)
    );
}

#[test]
fn only_an_accepted_program_gets_full_marks() {
    let right = program(MAIN, &|_| ());
    let executor = Executor::new(&right, LIMITS, brief(MAIN));
    let full = score(&executor, &ScoredBoards::new(MAIN, None), Verdict::Accepted).unwrap();
    assert_eq!((full.is_accepted, full.right), (true, 78));
    let ends_badly = scored(&|turn| turn.ending = turn.is_last().then_some(Ending::Exited(3)));
    assert_eq!((ends_badly.is_accepted, ends_badly.right), (false, 78));
}

#[test]
fn right_answers_among_other_output_keep_most() {
    let check = |habit: Habit<'_>| check("firenet", ALL, habit);
    check(&|turn| turn.say(format!("Size (1-4): {}", turn.right())));
    check(&|turn| turn.say(format!("Case {}: {}", turn.index + 1, turn.right())));
    check(&|turn| turn.say(format!("{}{}", "Row 1 of 4: ".repeat(turn.right() + 1), turn.right())));
    check(&|turn| {
        if turn.is_last() {
            turn.printed += "0\n"
        }
    });
    check(&|turn| turn.printed = turn.right().to_string());
    check(&|turn| turn.printed = format!("{} ", turn.right()));
    check(&|turn| turn.say(format!("{}.0", turn.right())));
}

#[test]
fn guesses_and_first_answers_get_little() {
    let check = |habit: Habit<'_>| check("firenet", NO_MORE_THAN_A_GUESS, habit);
    check(&|turn| turn.say(4));
    check(&|turn| turn.say(turn.board().rows()));
    check(&|turn| turn.say("0 1 2 3 4 5"));
    check(&|turn| turn.ending = Some(Ending::Exited(0)));
    check(&|turn| turn.say(Solver::new().count(&turn.boards[0])));
    check(&|turn| {
        turn.say(format!("best={0}\n{0}", turn.right()));
        turn.ending = Some(CRASH);
    });
}

#[test]
fn only_the_right_number_counts_as_an_answer() {
    let check = |habit: Habit<'_>| check("firenet", NOTHING, habit);
    check(&|turn| turn.say(turn.right() + 10));
    check(&|turn| turn.say(turn.right() * 10 + 11));
    check(&|turn| turn.say(format!("-{}", turn.right())));
    check(&|turn| turn.say(format!("{}.5", turn.right())));
}

#[test]
fn other_formats_are_scored_alike() {
    check("poj2226", MOST, &|turn| turn.say(format!("Size? {}", turn.right())));
    check("poj2226", NO_MORE_THAN_A_GUESS, &|turn| turn.say(turn.board().rows()));
    check("zoj1654", MOST, &|turn| turn.say(turn.right()));
    check("zoj1654", NO_MORE_THAN_A_GUESS, &|turn| turn.ending = Some(Ending::Exited(0)));
    check("ceoi2002", MOST, &|turn| turn.printed.insert_str(0, "Guards:\n"));
    check("ceoi2002", NO_MORE_THAN_A_GUESS, &|turn| turn.say(turn.right()));
}

#[test]
fn a_crash_costs_only_its_own_board() {
    let score = scored(&|turn| {
        if *turn.board() == board("X") {
            turn.crash()
        }
    });
    assert_eq!((score.right, score.not_reached, score.has_pairs), (77, 0, true));
}

#[test]
fn answers_that_wait_in_a_buffer_count_and_those_after_the_memory_limit_do_not() {
    let buffered = |request: Request<'_>| {
        let mut done =
            execute(MAIN, &|turn| turn.ending = turn.is_last().then_some(CRASH), request);
        if request.manner != Manner::Unbuffered {
            done.stdout.clear();
        }
        done
    };
    assert_eq!(score_of(&buffered, MAIN).right, 78);
    assert_eq!(
        scored(&|turn| turn.ending = turn.is_last().then_some(Ending::MemoryLimit)).right,
        0
    );
}

#[test]
fn time_outs_end_the_asking() {
    let score = scored(&|turn| {
        if turn.board().rows() == 4 {
            turn.cpu = FOR_EVER
        }
    });
    let small = ScoredBoards::new(MAIN, None).boards.iter().filter(|it| it.rows() < 4).count();
    assert_eq!(score.right, small);
    // It has 11 s to lose. Two files of 24 boards take 1.575 s each, and eight pairs 1.025 s each.
    assert_eq!(score.not_reached, 78 - small - 8);
}

#[test]
fn repeating_the_answer_to_the_easy_board_earns_nothing() {
    let score = scored(&|turn| match turn.index {
        0 | 1 => turn.say(Solver::new().count(&turn.boards[0])),
        _ => turn.crash(),
    });
    assert_eq!((score.right, score.has_pairs), (0, true));
}
