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
