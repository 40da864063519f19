//! Comparing an execution with what its fixture expects.

use firenet::JunitFailure;
use firenet_board::Board;
use firenet_judge::tried::Tried;
use firenet_problem::compare::Mismatch;
use firenet_problem::test::Test;
use firenet_program::execution::{Ending, Execution};
use firenet_text::printable::printable;

use crate::fixtures::Fixture;

/// A failure's explanation is cut to these sizes, so that it can be read in a terminal.
const LONGEST_SIDE_DRAWN: usize = 100;
const ANSWER_BYTES_SHOWN: usize = 200;
const STDERR_BYTES_SHOWN: usize = 1000;

/// Checks the exit status, the answers, the error message and the warnings.
pub fn check_all(fixture: &Fixture, execution: Execution) -> Result<(), JunitFailure> {
    let stderr = printable(&execution.stderr);
    check_status_and_answers(fixture, execution)?;
    check_messages(fixture, &stderr)
}

pub fn check_status_and_answers(
    fixture: &Fixture,
    mut execution: Execution,
) -> Result<(), JunitFailure> {
    if fixture.answers.is_none() && fixture.error.is_none() {
        return fail("it has no expectation: add a .ans or a .err file");
    }
    if fixture.error.is_some() {
        match execution.ending {
            Ending::Exited(0) => return fail("it should have been refused"),
            // The refusal was expected. The judge compares answers only after a status of 0.
            Ending::Exited(1) => execution.ending = Ending::Exited(0),
            _ => {}
        }
    }
    let test = Test {
        format: fixture.format,
        boards: fixture.boards(),
        input: Vec::new(),
        expected: fixture.answers.clone().unwrap_or_default(),
    };
    let failure = Tried::of(&test, execution);
    if failure.has_passed() {
        return Ok(());
    }
    let explanation = match &failure.mismatch {
        Some(mismatch) => describe_mismatch(mismatch, &test.boards),
        None => describe_ending(&failure.execution),
    };
    Err(JunitFailure { kind: failure.verdict.code().into(), explanation })
}

fn check_messages(fixture: &Fixture, stderr: &str) -> Result<(), JunitFailure> {
    let error = String::from_utf8_lossy(fixture.error.as_deref().unwrap_or_default());
    let warnings = String::from_utf8_lossy(fixture.warnings.as_deref().unwrap_or_default());
    for expected in error.lines().chain(warnings.lines()) {
        if !stderr.contains(expected) {
            let missing = printable(expected.as_bytes());
            return fail(&format!("standard error lacks `{missing}`:\n{stderr}"));
        }
    }
    let warnings_given = stderr.lines().filter(|line| line.starts_with("warning:")).count();
    if warnings_given != warnings.lines().count() {
        return fail(&format!("there are warnings that no .warn file lists:\n{stderr}"));
    }
    Ok(())
}

/// A failure that none of the judge's verdicts describes.
fn fail(explanation: &str) -> Result<(), JunitFailure> {
    Err(JunitFailure { kind: "FAIL".into(), explanation: explanation.to_owned() })
}

fn describe_ending(execution: &Execution) -> String {
    let first_shown = execution.stderr.len().saturating_sub(STDERR_BYTES_SHOWN);
    let end_of_stderr = printable(&execution.stderr[first_shown..]);
    format!("{}\n{end_of_stderr}", firenet::ending(execution.ending))
}

fn describe_mismatch(mismatch: &Mismatch, boards: &[Board]) -> String {
    let number = mismatch.board + 1;
    let count = boards.len();
    let drawing = boards.get(mismatch.board).map(draw).unwrap_or_default();
    let expected = start_of_answer(&mismatch.expected);
    let actual = start_of_answer(&mismatch.actual);
    let flaw = mismatch.flaw.as_ref().map(firenet::flaw).unwrap_or_default();
    format!("board {number} of {count}:\n{drawing}expected: {expected}\nactual:   {actual}\n{flaw}")
}

fn draw(board: &Board) -> String {
    if board.rows().max(board.cols()) > LONGEST_SIDE_DRAWN {
        return format!("  ({} × {}, too large to draw)\n", board.rows(), board.cols());
    }
    board.to_string().lines().map(|row| format!("  {row}\n")).collect()
}

fn start_of_answer(answer: &[u8]) -> String {
    printable(&answer[..answer.len().min(ANSWER_BYTES_SHOWN)])
}

#[cfg(test)]
mod tests {
    use std::path::PathBuf;

    use firenet_parser::Format;

    use super::*;

    fn fixture_without_boards() -> Fixture {
        Fixture {
            name: String::new(),
            path: PathBuf::new(),
            format: Format::FIRENET,
            input: Vec::new(),
            answers: Some(Vec::new()),
            error: None,
            warnings: None,
        }
    }

    fn verdict(fixture: &Fixture, status: i32, stderr: &str) -> String {
        let ending = Ending::Exited(status);
        let execution = Execution { ending, stderr: stderr.into(), ..Execution::default() };
        match check_all(fixture, execution) {
            Ok(()) => "AC".into(),
            Err(failure) => failure.kind,
        }
    }

    #[test]
    fn a_refusal_needs_status_1_and_the_expected_message() {
        let fixture = Fixture { error: Some("too long\n".into()), ..fixture_without_boards() };
        assert_eq!(verdict(&fixture, 1, "error: too long"), "AC");
        assert_eq!(verdict(&fixture, 1, "error: too short"), "FAIL");
        assert_eq!(verdict(&fixture, 0, "error: too long"), "FAIL");
        assert_eq!(verdict(&fixture, 101, "error: too long"), "RE");
    }

    #[test]
    fn the_warnings_must_be_exactly_the_listed_ones() {
        let fixture = Fixture { warnings: Some("title\n".into()), ..fixture_without_boards() };
        assert_eq!(verdict(&fixture, 0, "warning: title"), "AC");
        assert_eq!(verdict(&fixture, 0, ""), "FAIL");
        assert_eq!(verdict(&fixture_without_boards(), 0, "warning: title"), "FAIL");
    }
}
