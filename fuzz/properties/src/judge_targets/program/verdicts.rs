//! A program gets AC exactly when it deserves to, by the rules in `docs/judging.md`.

use std::collections::HashSet;
use std::slice;
use std::time::Duration;

use firenet_board::Board;
use firenet_judge::trial::{Coverage, Extent, Trial};
use firenet_judge::tried::FailedTest;
use firenet_problem::plan::{Origin, Plan, PlannedFile};
use firenet_problem::verdict::Verdict;
use firenet_program::execution::Limits;

use super::faults::Deed;
use super::made_up::{AMPLE, Done, LIMITS, MadeUp, Setting};
use super::statement::{CONTEST_BOARDS, Statement, answer};

/// In the formats whose sweep cannot be finished.
const USUAL_BUDGET: Duration = Duration::from_secs(60);

pub fn check_trial(program: &MadeUp<'_>, plan: Plan<'_>, budget: Option<Duration>, trial: &Trial) {
    let history = program.take_history();
    check_coverage(&trial.coverage, &history);
    let mut files = plan.opening;
    if trial.coverage.extent == Extent::WholePlan || trial.failed.is_some() {
        files.extend(plan.sweep);
    } else {
        let usual = (program.statement != Statement::Firenet).then_some(USUAL_BUDGET);
        let budget = budget.or(usual).expect("a sweep with no budget was not finished");
        assert!(time_of(&history) >= budget, "the sweep ended before its budget did");
    }
    match &trial.failed {
        None => check_acceptance(program, &files, &trial.coverage, &history),
        Some(failed) => {
            check_it_fails(program, failed);
            let longest = files.iter().map(|file| file.boards().len()).max();
            assert!(
                Some(failed.test.boards.len()) <= longest || !program.repeats_itself(),
                "it is rejected for a length that the plan does not have"
            );
        }
    }
}

pub fn time_of(history: &[Done]) -> Duration {
    history.iter().map(|done| done.execution.cpu + done.execution.slept).sum()
}

fn check_coverage(coverage: &Coverage, history: &[Done]) {
    let answered = history.iter().flat_map(Done::answered);
    let right = answered.filter(|(board, given)| *given == answer(board));
    let right: HashSet<_> = right.map(|(board, _)| board).collect();
    assert!(coverage.boards() <= right.len(), "it was right on fewer boards than {coverage:?}");
}

fn check_acceptance(
    program: &MadeUp<'_>,
    files: &[PlannedFile<'_>],
    coverage: &Coverage,
    history: &[Done],
) {
    for file in files {
        let boards = file.boards();
        assert!(!must_fail(program, file), "it is accepted, but fails on {boards:?}");
        let mut on_it = history.iter().filter(|done| done.boards == boards);
        // Several files of the sweep may be joined into one that looks the same.
        let is_forgiven =
            |done: &Done| is_of_a_limit(done.verdict) || file.origin() == Origin::Sweep;
        assert!(
            on_it.all(|done| done.has_passed() || is_forgiven(done)),
            "it failed on {boards:?}"
        );
    }
    let distinct: HashSet<_> = files.iter().flat_map(PlannedFile::boards).collect();
    assert!(coverage.boards() >= distinct.len(), "some boards were left out: {coverage:?}");
    assert!(coverage.slowest <= LIMITS.cpu && coverage.memory <= LIMITS.memory, "{coverage:?}");
}

fn is_of_a_limit(verdict: Verdict) -> bool {
    matches!(verdict, Verdict::TimeLimit | Verdict::MemoryLimit)
}

/// A long file may be given in parts to a program that is slow or leaks. So a fault that needs the
/// whole file must be found only in a program that does neither.
fn must_fail(program: &MadeUp<'_>, file: &PlannedFile<'_>) -> bool {
    let boards = file.boards();
    let fails = |boards: &[Board], limits| {
        let luck = [false, true].map(|is_unlucky| Setting { is_unlucky, ..Setting::under(limits) });
        luck.iter().all(|&setting| !program.given(boards, setting).has_passed())
    };
    if is_of_a_contest(&file.origin()) {
        return fails(boards, LIMITS);
    }
    if !is_slow_or_leaks(program, boards) {
        return fails(boards, AMPLE);
    }
    program.goes_by_the_board() && boards.iter().any(|board| fails(slice::from_ref(board), AMPLE))
}

/// Whether it would exceed the limits on these boards even without its other faults.
fn is_slow_or_leaks(program: &MadeUp<'_>, boards: &[Board]) -> bool {
    let mut costs = program.faults.to_vec();
    costs.retain(|fault| matches!(fault.does, Deed::TakesMs(_) | Deed::LeaksMib(_)));
    let unlucky = Setting { is_unlucky: true, ..Setting::under(LIMITS) };
    !MadeUp::new(program.statement, &costs).given(boards, unlucky).has_passed()
}

fn is_of_a_contest(origin: &Origin) -> bool {
    !matches!(origin, Origin::Densities | Origin::Orders | Origin::LongFile | Origin::Sweep)
}

/// The input is what is shown, the expected output is right, and the program fails on it as is said.
pub fn check_it_fails(program: &MadeUp<'_>, failed: &FailedTest) {
    let FailedTest { test, failure, origin, .. } = failed;
    let boards = &test.boards[..];
    assert_eq!(program.statement.read(&test.input), boards);
    assert!(boards.len() <= program.statement.most_boards(), "{boards:?}");
    assert_eq!(String::from_utf8_lossy(&test.expected), program.statement.right_output(boards));

    let verdict = failure.verdict;
    let limits = match verdict {
        Verdict::TimeLimit if is_of_a_contest(origin) || boards.len() == 1 => LIMITS,
        // One that becomes slow on the way, or by chance, cannot be told from one that hangs.
        Verdict::TimeLimit if !program.goes_by_the_board() => LIMITS,
        Verdict::MemoryLimit => {
            assert!(boards.len() <= CONTEST_BOARDS, "a small leak is held against it");
            Limits { memory: LIMITS.memory, ..AMPLE }
        }
        _ => AMPLE,
    };
    let does_so = |is_unlucky| {
        let done = program.given(boards, Setting { is_unlucky, ..Setting::under(limits) });
        done.verdict == verdict
            && (is_of_a_limit(verdict) || done.execution.stdout == failure.execution.stdout)
    };
    assert!(
        verdict != Verdict::Accepted && (does_so(false) || does_so(true)),
        "it does not do so: {failed:?}"
    );
}

/// For a program that the judge's whole plan has accepted.
pub fn check_every_board(program: &MadeUp<'_>, coverage: &Coverage) {
    let mut count = 0;
    for board in program.statement.boards_up_to(4 * 4) {
        let passes =
            !program.goes_by_the_board() || program.at_ease(slice::from_ref(&board)).has_passed();
        assert!(passes, "it is accepted, but fails on {board:?}");
        count += 1;
    }
    assert_eq!(coverage.boards(), count);
}
