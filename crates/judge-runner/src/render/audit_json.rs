//! The audit, for scripts. `docs/setters.md` lists the keys.

use firenet_problem::audit::{Duplicate, InvalidFile, Passing};
use firenet_problem::test::Test;
use firenet_problem::user_tests::UserTest;
use serde_json::{Value, json};

use super::audit::{AuditReport, WrongProgram};
use super::comparison::difference;
use super::text;

pub fn line(report: &AuditReport) -> String {
    let AuditReport { audit, programs, format } = report;
    let unanswered = audit.tests.iter().filter(|test| test.answer_file.is_none());
    let line = json!({
        "format": format.name,
        "weak": report.things_to_mend() > 0,
        "files": audit.files,
        "boards": audit.boards(),
        "invalid": Value::from_iter(audit.invalid.iter().map(invalid_file)),
        "wrong_answers": Value::from_iter(audit.tests.iter().filter_map(wrong_answer)),
        "unanswered": Value::from_iter(unanswered.map(|test| test.path.to_string_lossy())),
        "duplicates": Value::from_iter(audit.duplicates.iter().map(duplicate)),
        "unreached": Value::from_iter(audit.strength.unreached.iter().map(|extreme| extreme.name())),
        "mistakes": audit.strength.mistakes,
        "passing": Value::from_iter(audit.strength.passing.iter().map(passing)),
        "undecided": Value::from_iter(audit.strength.undecided.iter().map(|mistake| mistake.name)),
        "against": Value::from_iter(programs.iter().map(wrong_program)),
    });
    text::json(&line) + "\n"
}

fn invalid_file(InvalidFile { path, breach }: &InvalidFile) -> Value {
    json!({
        "file": path.to_string_lossy(),
        "line": breach.line,
        "code": breach.code,
        "message": breach.message,
    })
}

fn duplicate(Duplicate { path, same_as }: &Duplicate) -> Value {
    json!({ "file": path.to_string_lossy(), "same_as": same_as.to_string_lossy() })
}

fn wrong_answer(test: &UserTest) -> Option<Value> {
    let path = test.answer_file.as_ref()?;
    let mismatch = test.disagreement.as_ref()?;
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

fn wrong_program(program: &WrongProgram) -> Value {
    let failed = program.failed.as_ref();
    json!({
        "submission": program.path.to_string_lossy(),
        "passes": program.passes(),
        "caught_by": program.caught_by().map(|file| file.to_string_lossy()),
        "verdict": failed.map(|failed| failed.failure.verdict.code()),
        "input": failed.map(|failed| input(&failed.test)),
    })
}

fn input(test: &Test) -> String {
    String::from_utf8_lossy(&test.input).into_owned()
}
