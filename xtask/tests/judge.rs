//! `cargo xtask judge` fails when it should. It is given a submission, so that these tests need no
//! other build.

#![cfg(target_os = "linux")]

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::contains;

fn judge(submission: &str, fixtures: &[(&str, &str)]) -> Assert {
    let folder = tempfile::tempdir().unwrap();
    fixtures
        .iter()
        .for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    let submission = format!("{}/../fixtures/submissions/{submission}", env!("CARGO_MANIFEST_DIR"));
    Command::new(env!("CARGO_BIN_EXE_xtask"))
        .args(["judge", "--submission", &submission, "--fixtures"])
        .arg(folder.path())
        .assert()
}

const TWO_BOARDS: [(&str, &str); 2] = [("a.in", "1\n.\n2\n..\n.X\n0\n"), ("a.ans", "1\n2\n")];

#[test]
fn only_what_the_statement_allows_is_held_against_a_submission() {
    let fixtures =
        [&TWO_BOARDS[..], &[("lowercase.in", "1\nx\n0\n"), ("lowercase.ans", "9\n")]].concat();
    judge("AC/search.c", &fixtures)
        .success()
        .stdout(contains("AC   a ").and(contains("\n1 passed, 0 failed\n")));
}

#[test]
fn a_mismatch_names_and_draws_its_board() {
    let report = "board 2 of 2:\n       ..\n       .X\n     expected: 2\n     actual:   1\n0 passed, 1 failed\n";
    judge("WA/first-free-cell.c", &TWO_BOARDS).code(1).stdout(contains(report));
}

#[test]
fn a_missing_expectation_or_no_fixture_is_a_failure() {
    judge("AC/search.c", &TWO_BOARDS[..1]).code(1).stdout(contains("no expectation"));
    judge("AC/search.c", &[]).code(2).stderr(contains("no .in files"));
    judge("AC/search.c", &[("a.in", "1\nx\n"), ("a.ans", "0\n")])
        .code(2)
        .stderr(contains("no fixture"));
}
