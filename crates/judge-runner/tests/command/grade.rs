//! `firenet grade`.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::process::Child;

use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::contains;

use crate::system::{can_isolate, compile, signal_when, start_interruptible};
use crate::{BINARY, firenet, folder_of, root, stdout};

/// A fixture, with the header that it includes written into it.
pub fn fixture(name: &str) -> String {
    let read = |name: &str| {
        std::fs::read_to_string(root().join("fixtures/submissions").join(name)).unwrap()
    };
    read(name).replace("#include \"../board.h\"", &read("board.h"))
}

/// Grades `home/class` into `home/out`.
pub fn grade(home: &Path, flags: &str) -> Assert {
    grade_from(home, "class", flags)
}

pub fn grade_from(home: &Path, class: &str, flags: &str) -> Assert {
    let confinement =
        if flags.contains("--no-isolate") || can_isolate() { "" } else { "--no-isolate" };
    let mut grade = firenet(&format!("grade {class} --out out --budget 0 {confinement} {flags}"));
    grade.current_dir(home).assert()
}

/// A row of `grades.csv`, after the submission's name.
#[derive(Debug, PartialEq)]
pub struct Row {
    pub verdict: String,
    pub right: Option<usize>,
    pub tried: Option<usize>,
    pub group: Option<usize>,
    pub note: String,
    /// The columns `student`, `id` and `late`.
    pub who: [String; 3],
    pub score: Option<f64>,
    pub review: String,
}

pub fn grades(home: &Path) -> BTreeMap<String, Row> {
    let mut rows = BTreeMap::new();
    for record in csv::Reader::from_path(home.join("out/grades.csv")).unwrap().records() {
        let record = record.unwrap();
        let row = Row {
            verdict: record[1].to_owned(),
            right: record[2].parse().ok(),
            tried: record[3].parse().ok(),
            group: record[4].parse().ok(),
            note: record[5].to_owned(),
            who: [6, 7, 8].map(|column| record[column].to_owned()),
            score: record[9].parse().ok(),
            review: record[10].to_owned(),
        };
        assert!(row.score.is_some_and(|score| score > 0.0) || !row.review.is_empty(), "{record:?}");
        assert!(rows.insert(record[0].to_owned(), row).is_none(), "{record:?}");
    }
    rows
}

#[test]
fn everyone_gets_a_row_a_score_on_the_same_boards_and_feedback_of_their_own() {
    let built = tempfile::tempdir().unwrap();
    let greedy = compile(&root().join("fixtures/submissions/WA/first-free-cell.c"), built.path());
    let greedy = format!("exec {}", greedy.display());
    let right = format!("exec {BINARY}");
    let fails_at_the_end = format!("{BINARY}; exit 1");
    let home = folder_of(&[
        ("class/greedy één.sh", greedy.as_bytes()),
        ("class/第二 greedy/src/main.sh", greedy.as_bytes()),
        ("class/=1+1;@sum.sh", right.as_bytes()),
        ("class/one crash.sh", fails_at_the_end.as_bytes()),
        ("class/broken.c", b"int main( {"),
        ("class/essay.txt", b"On blockhouses"),
        ("class/.DS_Store", b""),
        ("class/__MACOSX/._broken.c", b""),
    ]);
    std::fs::create_dir(home.path().join("class/empty")).unwrap();
    let summary = stdout(&grade(home.path(), "--no-isolate --run-with sh=sh").code(1));
    let grades = grades(home.path());

    let verdicts: Vec<_> = grades.iter().map(|(name, row)| [name, &row.verdict]).collect();
    let expected = [
        ["'=1+1;'@sum.sh", "AC"],
        ["broken.c", "CE"],
        ["empty", "no submission"],
        ["essay.txt", "not judged"],
        ["greedy één.sh", "WA"],
        ["one crash.sh", "RE"],
        ["第二 greedy", "WA"],
    ];
    assert_eq!(verdicts, expected);

    let accepted = &grades["'=1+1;'@sum.sh"];
    let greedy = &grades["greedy één.sh"];
    let all = accepted.tried.unwrap();
    assert!(grades.values().all(|row| row.score.is_none() || row.tried == Some(all)));
    assert_eq!(accepted.right, Some(all));
    assert_eq!(grades["one crash.sh"].right, Some(all));
    assert_eq!(grades["broken.c"].right, Some(0));
    assert!((1..all).contains(&greedy.right.unwrap()));
    assert_eq!(greedy.score, grades["第二 greedy"].score);

    assert_eq!(greedy.group, Some(1));
    assert_eq!(grades["one crash.sh"].group, Some(2));
    assert_eq!(grades["broken.c"].group, None);
    assert!(summary.contains("Group 1, WA: greedy één.sh, 第二 greedy\nfirst-free"), "{summary}");
    assert!(!summary.contains("Group 2"), "{summary}");
    assert!(accepted.note.contains("not exhaustive") && summary.contains("not exhaustive"));
    assert!(!grades["essay.txt"].note.is_empty() && !grades["empty"].note.is_empty());

    let out = home.path().join("out");
    assert!(std::fs::read_to_string(out.join("grades.csv")).unwrap().starts_with('\u{feff}'));
    assert_eq!(out.join("feedback").read_dir().unwrap().count(), 7);
    let feedback = std::fs::read_to_string(out.join("feedback/greedy één.sh.txt")).unwrap();
    assert!(feedback.contains("first-free-cell") && feedback.contains("expected: 2"), "{feedback}");
    assert!(!feedback.contains("第二") && !feedback.contains('\x1b'), "{feedback}");
}

#[test]
fn only_unchanged_grades_are_replaced() {
    let home = folder_of(&[("class/essay.txt", b"")]);
    grade(home.path(), "").code(1);
    grade(home.path(), "").code(1);
    for name in ["out/grades.csv", "out/feedback/essay.txt.txt"] {
        let path = home.path().join(name);
        let written = std::fs::read_to_string(&path).unwrap();
        let edited = format!("{written}my own marks");
        std::fs::write(&path, &edited).unwrap();
        grade(home.path(), "").code(2).stderr(contains(name));
        assert_eq!(std::fs::read_to_string(&path).unwrap(), edited);
        std::fs::remove_file(&path).unwrap();
    }
    firenet("grade class --out class/.").current_dir(home.path()).assert().code(2);
}

/// It makes the file `started`, and then waits for the file `go`.
const WAITS: &[u8] = br#"#include <stdio.h>
    #include <unistd.h>
    int main() { fopen("../../started", "w"); while (access("../../go", F_OK)) usleep(9999); }"#;

const BROKEN: &[u8] = b"int main( {";

fn start_grading(home: &Path) -> Child {
    let arguments = "grade class --out out --jobs 1 --no-isolate --time-limit 100";
    start_interruptible(&Vec::from_iter(arguments.split(' ')), home)
}

#[test]
fn ctrl_c_keeps_the_finished_rows_and_those_of_an_earlier_run() {
    let home = folder_of(&[("class/a.txt", b""), ("class/c.c", BROKEN), ("class/z.txt", b"")]);
    grade(home.path(), "").code(1);
    std::fs::write(home.path().join("class/b.c"), WAITS).unwrap();
    std::fs::remove_file(home.path().join("class/z.txt")).unwrap();
    let mut grading = start_grading(home.path());
    signal_when(&mut grading, "INT", || home.path().join("started").exists());
    assert_eq!(grading.wait().unwrap().code(), Some(130));

    let grades = grades(home.path());
    assert!(grades["a.txt"].note.starts_with("not source"));
    assert!(grades["b.c"].note.starts_with("unfinished") && grades["b.c"].score.is_none());
    assert_eq!(grades["c.c"].score, Some(0.0));
    assert!(grades["c.c"].review.contains("interrupted") && grades.contains_key("z.txt"));
}

#[test]
fn a_second_run_is_refused_and_an_edit_during_a_run_is_kept() {
    let home = folder_of(&[("class/b.c", WAITS)]);
    let path = |name| home.path().join(name);
    let mut grading = start_grading(home.path());
    // This signal changes nothing.
    signal_when(&mut grading, "CONT", || path("started").exists());
    grade(home.path(), "").code(2).stderr(contains("another run"));
    std::fs::write(path("out/grades.csv"), "my own marks").unwrap();
    std::fs::write(path("go"), "").unwrap();
    assert_eq!(grading.wait().unwrap().code(), Some(1));
    assert_eq!(std::fs::read_to_string(path("out/grades.csv")).unwrap(), "my own marks");
    assert!(std::fs::read_to_string(path("out/grades.new-1.csv")).unwrap().contains("\nb.c,WA,"));
}

#[test]
fn no_student_is_dropped_or_shown_anothers_work() {
    let home =
        folder_of(&[("class/ann/a.c", BROKEN), ("class/ann.pdf", b""), ("class/bo.txt", b"")]);
    let in_home = |arguments| firenet(arguments).current_dir(&home).assert();
    for out in [
        "grade class --no-isolate --out class/ann",
        "grade class --no-isolate --out class/ann/marks",
    ] {
        in_home(out).code(2).stderr(contains("a student's folder"));
    }
    for _ in 0..2 {
        in_home("grade class --no-isolate --out class/marks")
            .code(1)
            .stdout(contains("marks ").not());
    }
    std::fs::remove_dir_all(home.path().join("class/marks")).unwrap();

    std::os::unix::fs::symlink(".", home.path().join("class/dot")).unwrap();
    std::fs::create_dir(home.path().join("class/eve")).unwrap();
    std::os::unix::fs::symlink("..", home.path().join("class/eve/up")).unwrap();
    grade(home.path(), "--no-isolate").code(1);
    let verdicts =
        Vec::from_iter(grades(home.path()).into_iter().map(|(name, row)| name + &row.verdict));
    assert_eq!(verdicts, ["annCE", "bo.txtnot judged", "dotnot judged", "evenot judged"]);

    std::fs::remove_file(home.path().join("class/bo.txt")).unwrap();
    grade(home.path(), "").stdout(contains("Kept 1 row, not in this download: bo.txt"));
}

#[test]
fn odd_names_stay_distinct_and_do_not_widen_the_table() {
    let long = format!("class/{}.txt", "n".repeat(200));
    let home = folder_of(&[(&long, b"")]);
    for name in [b"\xe9.txt", b"\xe8.txt"] {
        std::fs::write(home.path().join("class").join(OsStr::from_bytes(name)), "").unwrap();
    }
    let summary = stdout(&grade(home.path(), "").code(1));
    assert_eq!(grades(home.path()).len(), 3);
    assert!(summary.lines().all(|line| line.len() < 150), "{summary}");
}
