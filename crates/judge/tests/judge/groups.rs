//! Submissions that fail in the same way.

use firenet_judge::groups::{Rejection, groups};
use firenet_problem::mistakes::catalogue;
use firenet_program::execution::Ending;

use crate::programs::*;

#[test]
fn the_same_mistake_or_the_same_symptom_makes_a_group_and_the_largest_comes_first() {
    let failing = |least_side, ending| {
        counterexample(brief(MAIN), &move |turn| {
            turn.ending = (turn.board().rows() >= least_side).then_some(ending)
        })
    };
    let large = failing(3, CRASH);
    let small = failing(2, CRASH);
    let exits = failing(2, Ending::Exited(1));
    let rejected =
        |counterexample, mistake| Some(Rejection { counterexample, mistake, boards_right: None });
    let known = Some(&catalogue()[0]);
    let class = [
        rejected(&exits, None),
        rejected(&small, None),
        None,
        rejected(&large, known),
        rejected(&small, None),
        rejected(&small, known),
        rejected(&exits, known),
        rejected(&large, None),
    ];
    assert_eq!(groups(&class), [vec![5, 6, 3], vec![1, 4], vec![0], vec![7]]);
}

#[test]
fn one_exit_status_is_not_one_way_of_going_wrong() {
    let exiting = |has_printed: bool, stderr: &str| {
        let mut found = counterexample(brief(MAIN), &move |turn| {
            turn.printed.retain(|_| has_printed);
            turn.ending = turn.is_last().then_some(Ending::Exited(1));
        });
        found.failed.failure.execution.stderr = stderr.into();
        found
    };
    let at_the_start = exiting(false, "a.py: NameError: x");
    let under_another_name = exiting(false, "b.py: NameError: y");
    let for_another_cause = exiting(false, "a.py: ValueError: x");
    let at_the_end = exiting(true, "a.py: NameError: x");
    let class = [
        (&at_the_start, 0),
        (&for_another_cause, 0),
        (&at_the_end, 0),
        (&under_another_name, 0),
        (&at_the_start, 30),
    ];
    let class = class.map(|(counterexample, right)| {
        Some(Rejection { counterexample, mistake: None, boards_right: Some(right) })
    });
    assert_eq!(groups(&class), [vec![0, 3], vec![1], vec![2], vec![4]]);
}
