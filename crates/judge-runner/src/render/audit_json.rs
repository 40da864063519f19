//! The audit, for scripts. `docs/setters.md` lists the keys.

use firenet_judge::{Audit, Origin, Passing, Test, UserTest};
use firenet_parser::Format;
use serde_json::{Value, json};

use super::audit::Against;
use super::comparison::difference;
use super::text;

pub fn line(audit: &Audit, programs: &[Against], format: &Format, findings: usize) -> String {
    let invalid = audit.invalid.iter().map(|(path, breach)| {
        json!({
            "file": path.to_string_lossy(),
            "line": breach.line,
            "code": breach.code,
            "message": breach.message,
        })
    });
    let duplicates = audit.duplicates.iter().map(|(copy, first)| {
        json!({ "file": copy.to_string_lossy(), "same_as": first.to_string_lossy() })
    });
    let unanswered = audit.tests.iter().filter(|test| test.answer_file.is_none());
    let report = json!({
        "format": format.name,
        "weak": findings > 0,
        "files": audit.files,
        "boards": audit.tests.iter().map(|file| file.test.boards.len()).sum::<usize>(),
        "invalid": Value::from_iter(invalid),
        "wrong_answers": Value::from_iter(audit.tests.iter().filter_map(wrong_answer)),
        "unanswered": Value::from_iter(unanswered.map(|test| test.path.to_string_lossy())),
        "duplicates": Value::from_iter(duplicates),
        "unreached": Value::from_iter(audit.unreached.iter().map(|extreme| extreme.name())),
        "mistakes": audit.mistakes,
        "passing": Value::from_iter(audit.passing.iter().map(passing)),
        "undecided": Value::from_iter(audit.undecided.iter().map(|mistake| mistake.name)),
        "against": Value::from_iter(programs.iter().map(against)),
    });
    text::json(&report) + "\n"
}

fn wrong_answer(test: &UserTest) -> Option<Value> {
    let (path, mismatch) = (test.answer_file.as_ref()?, test.disagreement.as_ref()?);
    Some(json!({
        "file": path.to_string_lossy(),
        "board": mismatch.board + 1,
        "message": difference(mismatch),
    }))
}

fn passing(passing: &Passing) -> Value {
    json!({
        "name": passing.mistake.name,
        "explanation": passing.mistake.explanation,
        "partly_caught": passing.is_partly_caught,
        "inputs": Value::from_iter(passing.caught_by.iter().map(input)),
    })
}

fn against(Against { path, passes, failure }: &Against) -> Value {
    let file = failure.as_ref().and_then(|found| match &found.origin {
        Origin::User(file) => Some(file.to_string_lossy()),
        _ => None,
    });
    json!({
        "submission": path.to_string_lossy(),
        "passes": passes,
        "caught_by": file,
        "verdict": failure.as_ref().map(|found| found.failure.verdict.code()),
        "input": failure.as_ref().map(|found| input(&found.test)),
    })
}

fn input(test: &Test) -> String {
    String::from_utf8_lossy(&test.input).into_owned()
}
