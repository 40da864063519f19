//! The search for a hazard, and for a small input that shows it.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use firenet_board::Board;
use firenet_judge::executor::Executor;
use firenet_judge::explanation::explain;
use firenet_judge::hazards::{HazardSearch, find_hazard, shows_hazard};
use firenet_judge::options::Options;
use firenet_program::execution::{Ending, Execute, ExecuteError, Execution, Limits, Request};
use firenet_program::hazard::{Check, Checked, Hazard, HazardKind, NotChecked};
use firenet_program::place::Place;

use crate::programs::*;

type Find<'a> = &'a (dyn Fn(&[Board], Limits) -> Result<Check, NotChecked> + Sync);

/// A right program, whose checking build takes a millisecond and finds what a function says.
struct Checkable<'a> {
    find: Find<'a>,
}

impl Execute for Checkable<'_> {
    fn execute(&self, request: Request<'_>) -> Result<Execution, ExecuteError> {
        Ok(execute(MAIN, &|_| (), request))
    }

    fn check(&self, request: Request<'_>) -> Result<Checked, NotChecked> {
        let check = (self.find)(&boards_in(request.input, MAIN), request.limits)?;
        Ok(Checked { check, time: millis(1), includes_uninitialised: true })
    }
}

fn in_line(line: usize, kind: HazardKind) -> Check {
    let place = Place { file: "a.c".into(), line, text: format!("line {line}") };
    Check::Found(Hazard { kind, place: Some(place) })
}

fn search(program: &Checkable<'_>, options: Options<'_>) -> HazardSearch {
    explain(&Executor::new(program, LIMITS, options), None).hazards
}

#[test]
fn a_hazard_is_shrunk_as_long_as_it_stays_the_same() {
    let find = &|boards: &[Board], _| {
        Ok(match boards.iter().map(Board::rows).max() {
            Some(1) => in_line(7, HazardKind::Dangling),
            Some(2) => in_line(8, HazardKind::NullPointer),
            _ => in_line(7, HazardKind::NullPointer),
        })
    };
    let program = Checkable { find };
    let HazardSearch::Found(found) = search(&program, brief(MAIN)) else { panic!() };
    assert_eq!(found.test.boards, boards(&["... ... ..."]));
    assert_eq!(Check::Found(found.hazard.clone()), in_line(7, HazardKind::NullPointer));

    let is_shown_by = |other: Check| {
        let program = Checkable { find: &|_, _| Ok(other.clone()) };
        shows_hazard(&Executor::new(&program, LIMITS, brief(MAIN)), &found)
    };
    assert!(is_shown_by(in_line(7, HazardKind::NullPointer)));
    for other in
        [Check::Clean, in_line(7, HazardKind::Dangling), in_line(8, HazardKind::NullPointer)]
    {
        assert!(!is_shown_by(other));
    }
}

#[test]
fn a_clean_program_is_checked_on_a_sample_or_on_all_of_the_users_boards() {
    let seen = AtomicUsize::new(0);
    let find = &|boards: &[Board], _| {
        seen.fetch_add(boards.len(), Relaxed);
        Ok(Check::Clean)
    };
    let clean_boards = |options| match search(&Checkable { find }, options) {
        HazardSearch::NoneFound { boards, includes_uninitialised: true } => boards,
        other => panic!("{other:?}"),
    };
    let sample = clean_boards(brief(MAIN));
    assert!(sample == seen.load(Relaxed) && (300..1100).contains(&sample), "{sample}");
    assert!(clean_boards(Options { is_thorough: true, ..brief(MAIN) }) > 66_066);
    let tests = [users_test(&"1\n.\n".repeat(100))];
    assert_eq!(clean_boards(Options { tests: Some(&tests), ..brief(MAIN) }), 100);
}

#[test]
fn a_check_that_shows_nothing_is_not_called_clean() {
    let unclear = Checkable { find: &|_, _| Ok(Check::Inconclusive) };
    assert!(matches!(search(&unclear, brief(MAIN)), HazardSearch::Inconclusive));
    let missing = Checkable { find: &|_, _| Err(NotChecked::NotInstalled) };
    assert!(matches!(
        search(&missing, brief(MAIN)),
        HazardSearch::NotChecked(NotChecked::NotInstalled)
    ));

    // The sample is its first file.
    let find = &|boards: &[Board], _| {
        if boards.len() == 5 { Ok(Check::Clean) } else { Err(NotChecked::Interrupted) }
    };
    assert!(matches!(
        search(&Checkable { find }, brief(MAIN)),
        HazardSearch::NoneFound { boards: 5, .. }
    ));
}

#[test]
fn a_program_that_ran_away_is_checked_within_a_multiple_of_its_limit() {
    let limits_after = |ending| {
        let failed = trial(brief(MAIN), &|turn| turn.ending = Some(ending)).failed.unwrap();
        let given = Mutex::new(Limits::default());
        let find = &|_: &[Board], limits| {
            *given.lock().unwrap() = limits;
            Ok(Check::Clean)
        };
        let program = Checkable { find };
        let executor = Executor::new(&program, Limits::new(millis(100), 32), brief(MAIN));
        find_hazard(&executor, Some(&failed), millis(3000));
        let limits = given.into_inner().unwrap();
        (limits.cpu, limits.memory >> 20)
    };
    assert_eq!(limits_after(CRASH), (millis(3000), 2048));
    assert_eq!(limits_after(Ending::CpuLimit), (millis(400), 2048));
    assert_eq!(limits_after(Ending::MemoryLimit), (millis(3000), 512));
}
