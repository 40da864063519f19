//! What is amiss with a user's own tests.

use firenet_judge::UserTest;

use super::comparison::difference;
use super::message::{self, WARNING};
use super::text::counted;

pub fn warn(tests: &[UserTest]) {
    for test in tests {
        for warning in &test.warnings {
            message::diagnostic(WARNING, &test.path.to_string_lossy(), warning, None);
        }
        if let Some(disagreement) = disagreement(test) {
            message::warning(&disagreement);
        }
    }
    let mut unanswered = tests.iter().filter(|test| test.answer_file.is_none());
    if let Some(first) = unanswered.next() {
        let others = match unanswered.count() {
            0 => String::new(),
            count => format!(" and {}", counted(count, "other")),
        };
        message::warning(&format!(
            "no .ans or .out file for {}{others}; the solver's answers are used",
            first.path.display()
        ));
    }
}

fn disagreement(test: &UserTest) -> Option<String> {
    let path = test.answer_file.as_ref()?;
    let mismatch = test.disagreement.as_ref()?;
    Some(format!(
        "{} disagrees with the solver on board {}: {}; the solver's answer is used",
        path.display(),
        mismatch.board + 1,
        difference(mismatch)
    ))
}
