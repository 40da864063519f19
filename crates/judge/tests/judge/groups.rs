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
    let rejected = |counterexample, mistake| Some(Rejection { counterexample, mistake });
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
