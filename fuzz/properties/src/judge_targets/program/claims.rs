//! All that the judge says of a rejected program is true of it.

use std::collections::{HashMap, HashSet};
use std::slice;
use std::time::Duration;

use firenet_board::{Board, Cell};
use firenet_judge::counterexample::Counterexample;
use firenet_judge::diagnosis::Diagnosis;
use firenet_judge::facts::{Fact, Measure};
use firenet_judge::observations::{Observation, WrongCount, first_tests};
use firenet_judge::output_faults::OutputFault;
use firenet_judge::pattern::Pattern;
use firenet_judge::score::Score;
use firenet_judge::spacing::Spacing;
use firenet_judge::tried::FailedTest;
use firenet_problem::test::Test;
use firenet_problem::verdict::Verdict;
use firenet_program::execution::Ending;

use super::faults::Deed;
use super::made_up::{AMPLE, Done, FLOOD, LIMITS, MadeUp, Setting};
use super::statement::{Statement, answer, greedy_answer, runs, size};
use super::verdicts::{check_it_fails, time_of};
use crate::draw::boards::{from_fn, mirrored, transposed, upside_down};

/// The manual's limit on shrinking.
const MOST_EXECUTIONS: usize = 4000;

pub fn check_counterexample(
    program: &MadeUp<'_>,
    first: &FailedTest,
    found: &Counterexample,
    shrink_time: Duration,
) {
    let history = program.take_history();
    let FailedTest { test, failure, .. } = &found.failed;
    check_it_fails(program, &found.failed);
    assert_eq!(failure.verdict, first.failure.verdict, "shrinking changed the verdict");
    assert!(test.boards.len() <= first.test.boards.len(), "it has grown: {found:?}");
    if let Pattern::Sometimes { failed, executions } = found.pattern {
        let on_it = history.iter().filter(|done| done.boards == test.boards);
        let (passes, failures): (Vec<_>, Vec<_>) = on_it.partition(|done| done.has_passed());
        // The first failure may be the trial's, which is not in this history.
        assert!((1..=failures.len() + 1).contains(&failed), "it failed less often: {found:?}");
        assert!((1..=passes.len()).contains(&(executions - failed)), "it did not pass: {found:?}");
    }
    if !program.repeats_itself() {
        // Any other claim is about what was seen, which may have been luck.
        return;
    }
    assert!(pattern_holds(program, found, &history), "the pattern is false: {found:?}");
    if let Some(observation) = &found.observation {
        assert!(is_so(program, first, &found.failed, observation), "it is not so: {found:?}");
    }
    let has_finished = time_of(&history) < shrink_time && history.len() < MOST_EXECUTIONS;
    let is_shrunk = matches!(
        failure.verdict,
        Verdict::WrongAnswer | Verdict::PresentationError | Verdict::RuntimeError
    );
    if has_finished && is_shrunk && program.faults.len() == 1 {
        check_it_is_fully_shrunk(program, found);
    }
}

fn pattern_holds(program: &MadeUp<'_>, found: &Counterexample, history: &[Done]) -> bool {
    let verdict = found.failed.failure.verdict;
    let Test { format, boards, .. } = &found.failed.test;
    let smaller_verdicts = || {
        let own = size(&boards[0]);
        let smaller = program.statement.boards_up_to(own[0]).filter(move |it| size(it) < own);
        smaller.map(|board| program.given(&[board], Setting::under(LIMITS)).verdict)
    };
    if found.has_lesser_failure
        && smaller_verdicts().all(|it| it == verdict || it == Verdict::Accepted)
    {
        return false;
    }
    // The observations try these, and are no part of the search.
    let is_observed = |tried: &[Board]| {
        tried == &boards[..boards.len() - 1]
            || first_tests(format).iter().any(|it| it.boards == tried)
    };
    let is_shorter = |done: &Done| {
        done.verdict == verdict && done.boards.len() < boards.len() && !is_observed(&done.boards)
    };
    match found.pattern {
        Pattern::SmallestBoard => {
            boards.len() == 1
                && (smaller_verdicts().all(|it| it != verdict)
                    || may_hide_a_board(program, &boards[0]))
        }
        Pattern::OneBoard => boards.len() == 1,
        Pattern::AfterOtherBoards => {
            (2..=4).contains(&boards.len()) && !history.iter().any(is_shorter)
        }
        Pattern::LongFile => boards.len() > 4 && !history.iter().any(is_shorter),
        Pattern::Sometimes { .. } | Pattern::Spelling => false,
        Pattern::Unknown => true,
    }
}

/// Smaller boards are tried many to a file, unless the counterexample passes after another board. There
/// a second fault, which needs earlier boards, can undo the first on just some of them.
fn may_hide_a_board(program: &MadeUp<'_>, counterexample: &Board) -> bool {
    let pair = [from_fn(1, 1, |_, _| Cell::Open), counterexample.clone()];
    program.faults.len() > 1 && !program.goes_by_the_board() && !program.at_ease(&pair).has_passed()
}

/// What a search that was never stopped must reach, where no second fault hides the first.
fn check_it_is_fully_shrunk(program: &MadeUp<'_>, found: &Counterexample) {
    let boards = &found.failed.test.boards;
    if boards.len() == 1 {
        let is_sure = found.pattern == Pattern::SmallestBoard;
        assert!(is_sure || !program.statement.is_square(), "it may not be the smallest: {found:?}");
        return;
    }
    for index in 0..boards.len() {
        let rest = [&boards[..index], &boards[index + 1..]].concat();
        let verdict = program.at_ease(&rest).verdict;
        assert_ne!(verdict, found.failed.failure.verdict, "board {index} can go: {found:?}");
    }
}

/// `first` is the failure before it was shrunk.
fn is_so(
    program: &MadeUp<'_>,
    first: &FailedTest,
    shrunk: &FailedTest,
    observation: &Observation,
) -> bool {
    let boards = &shrunk.test.boards;
    let holds_on_the_first_tests_too = |holds: &dyn Fn(&[Board]) -> bool, others: usize| {
        let tests = first_tests(shrunk.test.format);
        let count: usize = tests.iter().map(|test| test.boards.len()).sum();
        holds(boards) && tests.iter().all(|test| holds(&test.boards)) && others == count
    };
    match *observation {
        Observation::RepeatsALine(ref line) => {
            program.has(Deed::Floods) && line == FLOOD.as_bytes()
        }
        Observation::RightButFor { fault, boards: others } => {
            let has_it = match fault {
                OutputFault::RunTogether => program.has(Deed::LeavesOutTheLineEnd),
                OutputFault::AmongOtherWords => program.has(Deed::Prompts),
                OutputFault::FollowedByOneMore => false,
            };
            let is_right = |boards: &[Board]| program.at_ease(boards).has_every_number_right();
            has_it && holds_on_the_first_tests_too(&is_right, others)
        }
        Observation::CountOfAnswers(WrongCount { answers, boards }) => {
            let is_of = |failed: &FailedTest| {
                let output = String::from_utf8_lossy(&failed.failure.execution.stdout);
                let printed = output.lines().filter(|line| line.trim().parse::<i64>().is_ok());
                printed.count() == answers && failed.test.boards.len() == boards
            };
            answers != boards && (is_of(shrunk) || is_of(first))
        }
        Observation::RightWithSpacing { spacing, boards: others } => {
            let spaced = Setting { has_spaced_cells: true, ..Setting::under(AMPLE) };
            let passes = |boards: &[Board]| program.given(boards, spaced).has_passed();
            spacing == Spacing::SpacesBetweenCells && holds_on_the_first_tests_too(&passes, others)
        }
        Observation::AlwaysPrints { answer, boards: others } => {
            let prints_it =
                |boards: &[Board]| program.at_ease(boards).answers == vec![answer; boards.len()];
            holds_on_the_first_tests_too(&prints_it, others)
        }
        Observation::OnlyAfterAnotherBoard => {
            let (earlier, last) = boards.split_at(boards.len() - 1);
            program.at_ease(earlier).has_passed() && program.at_ease(last).has_passed()
        }
    }
}

/// The survey's figures are held against the answers that the program gave while it lasted.
pub fn check_diagnosis(program: &MadeUp<'_>, found: &Counterexample, diagnosis: &Diagnosis) {
    let history = program.take_history();
    let Diagnosis { tried, wrong, too_high, too_low, same_as, facts, .. } = diagnosis;
    assert!(too_high.max(too_low) <= wrong && wrong <= tried, "{diagnosis:?}");
    if !program.goes_by_the_board() || program.has(Deed::LeavesOutTheLineEnd) {
        return;
    }
    let boards = &found.failed.test.boards;
    let asked = history.iter().flat_map(|done| &done.boards).chain(boards);
    let alone = |board| (board, program.given(slice::from_ref(board), Setting::under(LIMITS)));
    let alone: HashMap<_, _> = asked.map(alone).collect();
    let count = |is_so: fn(i64, i64) -> bool| {
        let answered = alone.values().flat_map(Done::answered);
        answered.filter(|&(board, given)| is_so(given, answer(board))).count()
    };
    let failing = alone.values().filter(|done| !done.has_passed()).count();
    assert!(*tried <= alone.len() && *wrong <= failing, "{diagnosis:?}");
    assert!(*too_high <= count(|given, right| given > right), "{diagnosis:?}");
    assert!(*too_low <= count(|given, right| given < right), "{diagnosis:?}");

    let ended_well = history.iter().filter(|done| done.execution.ending == Ending::Exited(0));
    let whole = ended_well.filter(|done| done.answers.len() == done.boards.len());
    let answered = Vec::from_iter(whole.flat_map(Done::answered));
    for &fact in facts {
        assert!(fact_holds(program, &boards[0], &answered, fact), "{fact:?} is false");
    }
    if same_as.is_some_and(|mistake| mistake.name == "first-free-cell") {
        assert!(program.has(Deed::TakesEachFreeCell), "it has another method: {diagnosis:?}");
        assert_eq!(alone[&boards[0]].answers, [greedy_answer(&boards[0])]);
    }
}

fn fact_holds(program: &MadeUp<'_>, board: &Board, answered: &[(&Board, i64)], fact: Fact) -> bool {
    let passes = |turned| program.at_ease(&[turned]).has_passed();
    let is_right_on = |count: usize, is_of_kind: &dyn Fn(&Board) -> bool| {
        let of_kind: HashSet<_> = answered.iter().filter(|(board, _)| is_of_kind(board)).collect();
        of_kind.len() >= count && of_kind.iter().all(|(board, given)| *given == answer(board))
    };
    match fact {
        Fact::RightWhenMirrored => passes(mirrored(board)),
        Fact::RightWhenUpsideDown => passes(upside_down(board)),
        Fact::RightWhenTransposed => passes(transposed(board)),
        Fact::RightOnSquares(count) => is_right_on(count, &|it| it.rows() == it.cols()),
        Fact::RightWithoutPits(count) => is_right_on(count, &|it| it.count(Cell::Pit) == 0),
        Fact::WrongOnlyFrom { measure, least, boards } => {
            is_right_on(boards, &|it| measured(it, measure) < least)
        }
    }
}

fn measured(board: &Board, measure: Measure) -> usize {
    match measure {
        Measure::Side => board.rows().max(board.cols()),
        Measure::Cells => board.rows() * board.cols(),
        Measure::Runs => {
            let across: HashSet<_> = runs(board).iter().map(|cell| cell.across).collect();
            let down: HashSet<_> = runs(board).iter().map(|cell| cell.down).collect();
            across.len().max(down.len())
        }
    }
}

/// A board counts if the program printed its right number, and only then.
pub fn check_score(program: &MadeUp<'_>, scored: &[Board], score: Score) {
    let history = program.take_history();
    assert!(!score.is_accepted && score.out_of == scored.len(), "{score:?}");
    // Digits that run together, and the numbers in labels, can be a right answer by luck.
    if program.has(Deed::LeavesOutTheLineEnd) || program.statement == Statement::Zoj1654 {
        return;
    }
    let answered = history.iter().flat_map(Done::answered);
    let right = answered.filter(|(board, given)| *given == answer(board));
    let right: HashSet<_> = right.map(|(board, _)| board).collect();
    let ever_right = scored.iter().filter(|board| right.contains(board)).count();
    assert!(score.right <= ever_right, "it was right on only {ever_right}: {score:?}");
    if let [only] = &history[..] {
        assert!(
            score.right == ever_right
                || !program.goes_by_the_board()
                || only.verdict == Verdict::MemoryLimit,
            "it was right on {ever_right}: {score:?}"
        );
    }
}
