//! `cargo xtask judge` fails when it should. It is given a submission, so that these tests need no
//! other build.

#![cfg(target_os = "linux")]

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use predicates::str::contains;

struct File {
    name: &'static str,
    text: &'static str,
}

const TWO_BOARDS: File = File { name: "a.in", text: "1\n.\n2\n..\n.X\n0\n" };
const TWO_ANSWERS: File = File { name: "a.ans", text: "1\n2\n" };

/// Judges a program from `fixtures/submissions` on a folder of these files.
fn judge(submission: &str, files: &[File]) -> Assert {
    let folder = tempfile::tempdir().unwrap();
    for file in files {
        std::fs::write(folder.path().join(file.name), file.text).unwrap();
    }
    let submission = format!("{}/../fixtures/submissions/{submission}", env!("CARGO_MANIFEST_DIR"));
    Command::new(env!("CARGO_BIN_EXE_xtask"))
        .args(["judge", "--submission", &submission, "--fixtures"])
        .arg(folder.path())
        .assert()
}

#[test]
fn a_submission_is_tried_only_on_what_the_statement_allows() {
    let lowercase_wall = File { name: "lowercase.in", text: "1\nx\n0\n" };
    let impossible_answer = File { name: "lowercase.ans", text: "9\n" };
    judge("AC/search.c", &[TWO_BOARDS, TWO_ANSWERS, lowercase_wall, impossible_answer])
        .success()
        .stdout(contains("AC   a "))
        .stdout(contains("\n1 passed, 0 failed\n"));
}

#[test]
fn a_mismatch_names_and_draws_its_board() {
    let report = "board 2 of 2:
       ..
       .X
     expected: 2
     actual:   1
0 passed, 1 failed
";
    judge("WA/first-free-cell.c", &[TWO_BOARDS, TWO_ANSWERS]).code(1).stdout(contains(report));
}

#[test]
fn a_fixture_without_an_expectation_fails() {
    judge("AC/search.c", &[TWO_BOARDS]).code(1).stdout(contains("no expectation"));
}

#[test]
fn having_no_fixture_to_try_is_an_error() {
    judge("AC/search.c", &[]).code(2).stderr(contains("no .in files"));

    let invalid_input = File { name: "a.in", text: "1\nx\n" };
    let answer = File { name: "a.ans", text: "0\n" };
    judge("AC/search.c", &[invalid_input, answer]).code(2).stderr(contains("no fixture"));
}
