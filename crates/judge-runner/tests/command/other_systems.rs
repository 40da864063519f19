//! Judging and grading on macOS and Windows. On Linux, the other modules do all this and more.

use std::env::consts::EXE_SUFFIX;

use predicates::str::contains;

use crate::tools::is_installed;
use crate::{BINARY, firenet, folder_of, json_of};

#[test]
fn a_right_command_is_accepted_and_a_wrong_one_is_shrunk() {
    firenet("judge --budget 0 --").arg(BINARY).assert().success().stdout(contains("AC (accepted)"));
    // This prints the number of placements too, so the very first board fails.
    let judged = firenet("judge --budget 0 --json --").args([BINARY, "--ways"]).assert().code(1);
    assert_eq!(json_of(&judged)["counterexample"]["input"], "1\n.\n0\n");
}

#[test]
fn a_class_is_graded_with_no_isolation() {
    let folder = folder_of(&[("class/essay.txt", b"words"), ("one.in", b"1\r\n.\r\n0\r\n")]);
    std::fs::copy(BINARY, folder.path().join(format!("class/ann{EXE_SUFFIX}"))).unwrap();
    let mut grade = firenet("grade class --out marks --no-isolate --tests one.in");
    grade.current_dir(&folder).assert().code(1);
    let grades = std::fs::read_to_string(folder.path().join("marks/grades.csv")).unwrap();
    let rows: Vec<_> = grades.lines().skip(1).collect();
    assert!(
        rows[0].starts_with(&format!("ann{EXE_SUFFIX},AC,")) && rows[0].ends_with(",100"),
        "{grades}"
    );
    assert!(rows[1].starts_with("essay.txt,not judged,"), "{grades}");
}

#[test]
#[cfg(windows)]
fn a_program_that_lacks_a_dll_gets_no_verdict() {
    let status_dll_not_found = 0xC000_0135_u32.cast_signed();
    let judged = firenet(&format!("judge -- cmd /c exit {status_dll_not_found}")).assert();
    judged.code(2).stderr(contains("a DLL that it needs"));
}

#[test]
fn each_language_is_built_and_a_slip_is_repaired() {
    for (tool, fixture, verdict) in [
        ("gcc", "AC/deep-stack.c", "AC"),
        ("gcc", "AC/old-style-gbk.c", "AC"),
        ("gcc", "RE/null-pointer.c", "RE"),
        ("gcc", "CE/undeclared.c", "CE"),
        ("g++", "AC/backtracking.cpp", "AC"),
        ("rustc", "AC/search.rs", "AC"),
        ("python", "AC/profile.py", "AC"),
        ("python", "RE/raises.py", "RE"),
        ("javac", "AC/any-name.java", "AC"),
        ("node", "AC/matching.js", "AC"),
        ("node", "RE/reads-past-the-rows.js", "RE"),
    ] {
        if is_installed(tool) {
            let judged =
                firenet(&format!("judge --budget 0 --json fixtures/submissions/{fixture}"))
                    .assert();
            assert_eq!(json_of(&judged)["verdict"], verdict, "{judged}");
        }
    }
    if is_installed("gcc") {
        let judged = firenet("judge --repair --json docs/examples/slip.c").assert();
        assert_eq!(json_of(&judged)["repair"]["lines"][0], 7, "{judged}");
    }
}
