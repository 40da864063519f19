//! Submissions that fail in the same way, so that a teacher can explain it once.

use std::cmp::Reverse;

use firenet_board::Board;
use firenet_problem::mistakes::Mistake;
use firenet_problem::size::rank;
use firenet_problem::verdict::Verdict;
use firenet_program::execution::{Ending, Execution};

use crate::counterexample::Counterexample;
use crate::observations::Observation;
use crate::tried::FailedTest;

/// What is known of a rejected submission.
#[derive(Clone, Copy)]
pub struct Rejection<'a> {
    pub counterexample: &'a Counterexample,
    pub mistake: Option<&'static Mistake>,
    /// How many of the scored boards it is right on, if that was measured.
    pub boards_right: Option<usize>,
}

/// What two failures must share to be the same.
#[derive(PartialEq)]
enum WayOfFailing<'a> {
    Mistake {
        name: &'static str,
        verdict: Verdict,
    },
    Symptom {
        verdict: Verdict,
        smallest_input: &'a [Board],
        wrong_answer: Option<&'a [u8]>,
        ending: Ending,
        observation: Option<&'a Observation>,
        boards_right: Option<usize>,
        crash: Option<Crash<'a>>,
    },
}

/// One exit status can end a program that never started, and one that gave every answer.
#[derive(PartialEq)]
struct Crash<'a> {
    printed_before: &'a [u8],
    /// Such as `IndexError`.
    exception: Option<String>,
}

struct Group<'a> {
    way: WayOfFailing<'a>,
    members: Vec<usize>,
}

/// The indices of the rejected submissions that share each way of failing. The largest group comes
/// first, and within a group the submission with the smallest counterexample.
pub fn groups(class: &[Option<Rejection<'_>>]) -> Vec<Vec<usize>> {
    let mut groups: Vec<Group<'_>> = Vec::new();
    for (index, rejection) in class.iter().enumerate() {
        let Some(way) = rejection.map(way_of_failing) else { continue };
        match groups.iter_mut().find(|group| group.way == way) {
            Some(group) => group.members.push(index),
            None => groups.push(Group { way, members: vec![index] }),
        }
    }
    for group in &mut groups {
        group.members.sort_by_key(|&index| class[index].and_then(first_failing_board).map(rank));
    }
    groups.sort_by_key(|group| Reverse(group.members.len()));
    groups.into_iter().map(|group| group.members).collect()
}

fn way_of_failing(rejection: Rejection<'_>) -> WayOfFailing<'_> {
    let Rejection { counterexample, mistake, boards_right } = rejection;
    let FailedTest { test, failure, .. } = &counterexample.failed;
    let verdict = failure.verdict;
    if let Some(mistake) = mistake {
        return WayOfFailing::Mistake { name: mistake.name, verdict };
    }
    WayOfFailing::Symptom {
        verdict,
        smallest_input: &test.boards,
        wrong_answer: failure.mismatch.as_ref().map(|mismatch| &mismatch.actual[..]),
        ending: failure.execution.ending,
        observation: counterexample.observation.as_ref(),
        boards_right,
        crash: (verdict == Verdict::RuntimeError).then(|| crash(&failure.execution)),
    }
}

fn crash(execution: &Execution) -> Crash<'_> {
    let stderr = String::from_utf8_lossy(&execution.stderr);
    let mut words = stderr.split(|letter: char| !letter.is_alphanumeric());
    let exception = words.rfind(|word| word.ends_with("Error") || word.ends_with("Exception"));
    Crash { printed_before: execution.stdout.trim_ascii(), exception: exception.map(String::from) }
}

fn first_failing_board(rejection: Rejection<'_>) -> Option<&Board> {
    rejection.counterexample.failed.test.boards.first()
}
