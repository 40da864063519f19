//! `--run-with`.

use assert_cmd::assert::Assert;
use predicates::str::contains;
use tempfile::TempDir;

use crate::{firenet, folder_of, json_of};

fn folder() -> TempDir {
    folder_of(&[
        ("one.in", b"1\n.\n0\n"),
        ("one.ans", b"1\n"),
        ("class/ann.lang", b"\xef\xbb\xbfecho 1"),
        ("class/bo/my net.LANG", b"echo 2"),
        ("class/bo/notes.txt", b""),
        ("class/cy.lang", b"false; echo 1"),
    ])
}

fn run(folder: &TempDir, arguments: &str, interpreter: &str) -> Assert {
    let mut command = firenet(&format!("{arguments} --tests one.in --run-with"));
    command.arg(interpreter).current_dir(folder).assert()
}

#[test]
fn files_and_folders_are_given_to_the_interpreter_with_its_own_arguments() {
    let folder = folder();
    let judged = run(&folder, "judge class/ann.lang", "lang=sh").success();
    judged.stdout(contains("(HDU 1045's).\nFirenet allows 128 MiB more for its runtime."));
    let verdict = |name| {
        json_of(&run(&folder, &format!("judge --json class/{name}"), ".lang=sh '-e'"))["verdict"]
            .take()
    };
    assert_eq!(["bo", "cy.lang"].map(verdict), ["WA", "RE"]);
}

#[test]
fn a_command_that_is_missing_or_malformed_gets_no_verdict() {
    let folder = folder();
    let judge = |interpreter| run(&folder, "judge class/ann.lang", interpreter).code(2);
    judge("lang=no-such-tool").stderr(contains("`no-such-tool`, which is not installed"));
    judge("lang=env no-such-tool").stderr(contains("status 127"));
    judge("rb=sh").stderr(contains("add `--run-with EXTENSION=COMMAND`"));
    for malformed in ["sh", "=sh", "lang=", "lang=sh 'open", "a/b=sh"] {
        judge(malformed).stderr(contains("expected EXTENSION=COMMAND"));
    }
}
