//! A verdict as a line of JSON. Scripts rely on these keys: add to them, and never take one away.

use firenet_judge::{
    Counterexample, Diagnosis, Ending, Error, Examined, Fact, Found, Hazards, Measure, Pattern,
    Test, UserTest,
};
use firenet_parser::Format;
use serde_json::{Value, json};

use super::counterexample::explanation;
use super::submission;
use super::verdict::Judged;

/// How much more than the expected output is kept of the actual one.
const SURPLUS_OUTPUT: usize = 4096;

/// `None` for a submission that could not be judged.
pub fn line(judged: &Judged, format: &Format, tests: &[UserTest]) -> Option<String> {
    let examined = judged.outcome.as_ref().ok();
    let refusal =
        if let Err(Error::Compile(refusal)) = &judged.outcome { Some(refusal) } else { None };
    let coverage = examined.map(|examined| &examined.report.coverage);
    let disagreements = tests.iter().filter(|test| test.disagreement.is_some());
    let disagreements =
        disagreements.filter_map(|test| Some(test.answer_file.as_ref()?.to_string_lossy()));
    let hints =
        examined.map(|it| &it.report.hints).or(refusal.map(|it| &it.hints)).into_iter().flatten();
    let warnings = examined.iter().flat_map(|examined| &examined.warnings);
    let warnings =
        warnings.map(|it| json!({"file": it.file, "line": it.line, "message": it.message}));
    let line = json!({
        "submission": judged.name,
        "verdict": judged.verdict()?.code(),
        "boards_checked": coverage.map_or(0, |coverage| coverage.boards()),
        "exhaustive": coverage.is_some_and(|coverage| coverage.is_exhaustive()),
        "counterexample": examined.and_then(counterexample),
        "format": format.name,
        "cpu_seconds": coverage.map(|coverage| coverage.slowest.as_secs_f64()),
        "memory_bytes": coverage.map(|coverage| coverage.memory),
        "compiler_output": refusal.map(|refusal| String::from_utf8_lossy(&refusal.words)),
        "wrong_answer_files": Vec::from_iter(disagreements),
        "hazards": examined.and_then(|examined| hazards(&examined.hazards)),
        "warnings": Vec::from_iter(warnings),
        "diagnosis": examined.and_then(|examined| examined.diagnosis.as_ref()).map(diagnosis),
        "hints": Vec::from_iter(hints.map(submission::hint)),
        "notes": Vec::from_iter(examined.iter().flat_map(|examined| &examined.notes).map(submission::note)),
    });
    Some(super::text::json(&line) + "\n")
}

fn counterexample(examined: &Examined) -> Option<Value> {
    let counterexample @ Counterexample { found: Found { test, failure, .. }, pattern } =
        examined.report.counterexample.as_ref()?;
    let (text, execution) = (String::from_utf8_lossy, &failure.execution);
    let (stdout, stderr) = (&execution.stdout, &execution.stderr);
    let place = examined.crash.as_ref().and_then(|crash| crash.place.as_ref());
    Some(json!({
        "input": input(test),
        "expected": text(&test.expected),
        "actual": text(&stdout[..stdout.len().min(test.expected.len() + SURPLUS_OUTPUT)]),
        "pattern": match pattern {
            Pattern::SmallestBoard => "smallest-board",
            Pattern::OneBoard => "one-board",
            Pattern::AfterOtherBoards => "after-other-boards",
            Pattern::LongFile => "long-file",
            Pattern::Sometimes { .. } => "sometimes",
            Pattern::Spelling => "spelling",
            Pattern::Unknown => "unknown",
        },
        "explanation": explanation(counterexample),
        "status": if let Ending::Exited(status) = execution.ending { Some(status) } else { None },
        "signal": if let Ending::Signalled(number, _) = execution.ending { Some(number) } else { None },
        "stderr": text(&stderr[stderr.len().saturating_sub(SURPLUS_OUTPUT)..]),
        "file": place.map(|place| &place.file),
        "line": place.map(|place| place.line),
    }))
}

/// A user's file may be UTF-16, which a JSON string cannot hold as it is.
fn input(test: &Test) -> String {
    let rewritten = |_| {
        String::from_utf8_lossy(&Test::new(test.format, test.boards.clone()).input).into_owned()
    };
    String::from_utf8(test.input.clone()).unwrap_or_else(rewritten)
}

fn hazards(hazards: &Hazards) -> Option<Value> {
    match hazards {
        Hazards::NotChecked(_) | Hazards::Inconclusive => None,
        Hazards::NoneFound { .. } => Some(json!([])),
        Hazards::Found { finding, test } => Some(json!([{
            "kind": finding.kind(),
            "file": finding.place.as_ref().map(|place| &place.file),
            "line": finding.line(),
            "message": submission::finding(finding),
            "input": input(test),
        }])),
    }
}

fn diagnosis(diagnosis: &Diagnosis) -> Value {
    let fact = |fact: &Fact| match fact {
        Fact::RightWhenMirrored => "right-when-mirrored",
        Fact::RightWhenTransposed => "right-when-transposed",
        Fact::RightOnSquares(_) => "right-on-square-boards",
        Fact::RightWithoutWalls(_) => "right-without-walls",
        Fact::RightWithoutPits(_) => "right-without-pits",
        Fact::WrongOnlyFrom { measure: Measure::Runs, .. } => "wrong-only-with-many-runs",
        Fact::WrongOnlyFrom { measure: Measure::Side, .. } => "wrong-only-with-long-sides",
        Fact::WrongOnlyFrom { measure: Measure::Cells, .. } => "wrong-only-with-many-cells",
    };
    json!({
        "tried": diagnosis.tried,
        "wrong": diagnosis.wrong,
        "too_high": diagnosis.too_high,
        "too_low": diagnosis.too_low,
        "same_as": diagnosis.same_as.map(|mistake| mistake.name),
        "facts": Vec::from_iter(diagnosis.facts.iter().map(fact)),
    })
}
