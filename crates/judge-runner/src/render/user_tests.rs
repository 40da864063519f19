//! What is amiss with a user's own tests.

use firenet_problem::audit::Strength;
use firenet_problem::user_tests::UserTest;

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

/// `so` is a sentence on what follows from that, without its full stop.
pub fn warn_if_weak(strength: &Strength, so: &str) {
    if !strength.is_strong() {
        message::warning(&format!(
            "these tests are weak: they catch {} of {} known mistakes, and miss {} of the \
             statement. `firenet audit` says which. {so}",
            strength.mistakes_caught(),
            strength.mistakes,
            counted(strength.unreached.len(), "extreme")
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
