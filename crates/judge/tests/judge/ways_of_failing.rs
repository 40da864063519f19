//! Submissions that fail in the same way.

use firenet_judge::way_of_failing::way_of_failing;
use firenet_problem::mistakes::catalogue;
use firenet_program::execution::Ending;

use crate::programs::*;

/// For each way, the index of the first that equals it.
fn first_alike<const COUNT: usize>(ways: [String; COUNT]) -> [usize; COUNT] {
    ways.each_ref().map(|way| ways.iter().position(|other| other == way).unwrap())
}

#[test]
fn the_same_mistake_or_the_same_symptom_is_the_same_way() {
    let failing = |least_side, ending| {
        counterexample(brief(MAIN), &move |turn| {
            turn.ending = (turn.board().rows() >= least_side).then_some(ending)
        })
    };
    let large = failing(3, CRASH);
    let small = failing(2, CRASH);
    let exits = failing(2, Ending::Exited(1));
    let rejected = |counterexample, mistake| way_of_failing(counterexample, mistake, None);
    let known = Some(&catalogue()[0]);
    let class = [
        rejected(&exits, None),
        rejected(&small, None),
        rejected(&large, known),
        rejected(&small, None),
        rejected(&small, known),
        rejected(&exits, known),
        rejected(&large, None),
    ];
    assert_eq!(first_alike(class), [0, 1, 2, 1, 2, 2, 6]);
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
    let ways =
        class.map(|(counterexample, right)| way_of_failing(counterexample, None, Some(right)));
    assert_eq!(first_alike(ways), [0, 1, 2, 0, 4]);
}
