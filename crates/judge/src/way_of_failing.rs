//! What two rejected submissions must share to fail in the same way.

use firenet_problem::mistakes::Mistake;
use firenet_problem::verdict::Verdict;
use firenet_program::execution::Execution;

use crate::counterexample::Counterexample;
use crate::tried::FailedTest;

/// Text that is only for comparing. It is the same if they make the same known mistake, or do the same
/// on the same smallest input and are right on as many of the scored boards.
pub fn way_of_failing(
    counterexample: &Counterexample,
    mistake: Option<&Mistake>,
    boards_right: Option<usize>,
) -> String {
    let FailedTest { test, failure, .. } = &counterexample.failed;
    let verdict = failure.verdict;
    if let Some(Mistake { name, .. }) = mistake {
        return format!("{verdict:?} {name}");
    }
    let boards = &test.boards;
    let wrong_answer = failure.mismatch.as_ref().map(|mismatch| &mismatch.actual);
    let ending = failure.execution.ending;
    let observation = &counterexample.observation;
    let crash = (verdict == Verdict::RuntimeError).then(|| crash(&failure.execution));
    format!(
        "{verdict:?} {boards:?} {wrong_answer:?} {ending:?} {observation:?} {boards_right:?} {crash:?}"
    )
}

/// What it printed before, and an exception such as `IndexError`. One exit status can end a program
/// that never started, and one that gave every answer.
fn crash(execution: &Execution) -> String {
    let stderr = String::from_utf8_lossy(&execution.stderr);
    let mut words = stderr.split(|letter: char| !letter.is_alphanumeric());
    let exception = words.rfind(|word| word.ends_with("Error") || word.ends_with("Exception"));
    format!("{exception:?} {}", execution.stdout.trim_ascii().escape_ascii())
}
