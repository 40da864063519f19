//! A verdict as a line of JSON. Scripts rely on these keys: add to them, and never take one away.

use firenet_judge::{Counterexample, Ending, Pattern, UserTest};
use firenet_parser::Format;
use serde_json::{Value, json};

use super::counterexample::explanation;
use super::verdict::Judged;

/// How much more than the expected output is kept of the actual one.
const SURPLUS_OUTPUT: usize = 4096;

pub fn line(judged: &Judged, format: &Format, tests: &[UserTest]) -> String {
    let report = judged.report.as_ref().ok();
    let disagreements = tests.iter().filter(|test| test.disagreement.is_some());
    let disagreements =
        disagreements.filter_map(|test| Some(test.answer_file.as_ref()?.to_string_lossy()));
    super::text::json(&json!({
        "submission": judged.name,
        "verdict": judged.verdict().code(),
        "boards_checked": report.map_or(0, |report| report.coverage.boards()),
        "exhaustive": report.is_some_and(|report| report.is_exhaustive()),
        "counterexample": report.and_then(|report| report.counterexample.as_ref()).map(counterexample),
        "format": format.name,
        "cpu_seconds": report.map(|report| report.coverage.slowest.as_secs_f64()),
        "memory_bytes": report.map(|report| report.coverage.memory),
        "compiler_output": judged.report.as_ref().err().map(|words| String::from_utf8_lossy(words)),
        "wrong_answer_files": disagreements.collect::<Vec<_>>(),
    }))
}

fn counterexample(found: &Counterexample) -> Value {
    let Counterexample { test, failure, .. } = found;
    let (text, run) = (String::from_utf8_lossy, &failure.execution);
    // A user's file may be UTF-16, which a JSON string cannot hold as it is.
    let rewritten = str::from_utf8(&test.input)
        .is_err()
        .then(|| firenet_judge::Test::new(test.format, test.boards.clone()).input);
    json!({
        "input": text(rewritten.as_ref().unwrap_or(&test.input)),
        "expected": text(&test.expected),
        "actual": text(&run.stdout[..run.stdout.len().min(test.expected.len() + SURPLUS_OUTPUT)]),
        "pattern": match found.pattern {
            Pattern::SmallestBoard => "smallest-board",
            Pattern::OneBoard => "one-board",
            Pattern::AfterOtherBoards => "after-other-boards",
            Pattern::LongFile => "long-file",
            Pattern::Sometimes { .. } => "sometimes",
            Pattern::Spelling => "spelling",
            Pattern::Unknown => "unknown",
        },
        "explanation": explanation(found),
        "status": if let Ending::Exited(status) = run.ending { Some(status) } else { None },
        "signal": if let Ending::Signalled(number, _) = run.ending { Some(number) } else { None },
        "stderr": text(&run.stderr[run.stderr.len().saturating_sub(SURPLUS_OUTPUT)..]),
    })
}
