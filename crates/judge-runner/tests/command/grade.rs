//! `firenet grade`.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Stdio;

use predicates::str::contains;

use crate::{firenet, root, stdout};

/// A fixture, with the header that it includes written into it.
fn fixture(name: &str) -> String {
    let read = |name: &str| {
        std::fs::read_to_string(root().join("fixtures/submissions").join(name)).unwrap()
    };
    read(name).replace("#include \"../board.h\"", &read("board.h"))
}

fn class(files: &[(&str, &str)]) -> tempfile::TempDir {
    let home = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = home.path().join("class").join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    home
}

pub fn can_isolate() -> bool {
    let checked = firenet_judge::check_isolation();
    assert!(
        checked.is_ok() || std::env::var_os("FIRENET_TEST_ALL_LANGUAGES").is_none(),
        "{checked:?}"
    );
    checked.is_ok()
}

fn grade(home: &Path, flags: &str) -> assert_cmd::assert::Assert {
    let confinement =
        if can_isolate() || flags.contains("--no-isolate") { "" } else { "--no-isolate" };
    firenet(&format!("grade class --out out --budget 0 {confinement} {flags}"))
        .current_dir(home)
        .assert()
}

/// The rest of each row, by its first cell.
fn grades(home: &Path) -> BTreeMap<String, Vec<String>> {
    let rows = csv::Reader::from_path(home.join("out/grades.csv")).unwrap().into_deserialize();
    rows.map(|row| row.map(|mut row: Vec<String>| (row.remove(0), row)).unwrap()).collect()
}

#[test]
fn everyone_gets_a_row_a_score_on_the_same_boards_and_feedback_of_their_own() {
    let (greedy, right) = (fixture("WA/first-free-cell.c"), fixture("AC/search.c"));
    let one_crash = right
        .replace("printf(\"%.0f", "if (n == 1 && cell[0][0] == 'X') abort(); else printf(\"%.0f");
    let home = class(&[
        ("greedy één.c", &greedy),
        ("第二 greedy/src/main.c", &greedy),
        ("=1+1;@sum.c", &right),
        ("one crash.c", &one_crash),
        ("broken.c", "int main( {"),
        ("essay.txt", "On blockhouses"),
        (".DS_Store", ""),
        ("__MACOSX/._broken.c", ""),
    ]);
    std::fs::create_dir(home.path().join("class/empty")).unwrap();
    let summary = stdout(&grade(home.path(), "").code(1));
    let grades = grades(home.path());
    let verdicts: Vec<_> = grades.iter().map(|(name, row)| format!("{name}: {}", row[0])).collect();
    assert_eq!(
        verdicts,
        [
            "'=1+1;'@sum.c: AC",
            "broken.c: CE",
            "empty: not judged",
            "essay.txt: not judged",
            "greedy één.c: WA",
            "one crash.c: RE",
            "第二 greedy: WA"
        ]
    );
    let [right, tried] =
        [1, 2].map(|column| move |row: &[String]| row[column].parse::<usize>().unwrap());
    let all = tried(&grades["broken.c"]);
    assert!(grades.values().all(|row| row[0] == "not judged" || tried(row) == all));
    assert_eq!(
        ["'=1+1;'@sum.c", "one crash.c", "broken.c"].map(|name| right(&grades[name])),
        [all, all - 1, 0]
    );
    assert_eq!(grades["greedy één.c"], grades["第二 greedy"]);
    assert!((1..all).contains(&right(&grades["greedy één.c"])));
    assert_eq!(
        ["greedy één.c", "one crash.c", "broken.c"].map(|name| &*grades[name][3]),
        ["1", "2", ""]
    );
    assert!(
        grades["'=1+1;'@sum.c"][4].contains("not exhaustive") && summary.contains("not exhaustive")
    );
    assert!(!grades["essay.txt"][4].is_empty() && !grades["empty"][4].is_empty());
    assert!(
        summary.contains("Group 1, WA: greedy één.c, 第二 greedy\nfirst-free-cell"),
        "{summary}"
    );

    assert!(
        std::fs::read(home.path().join("out/grades.csv")).unwrap().starts_with(b"\xef\xbb\xbf")
    );
    assert_eq!(home.path().join("out/feedback").read_dir().unwrap().count(), 7);
    let feedback =
        std::fs::read_to_string(home.path().join("out/feedback/greedy één.c.txt")).unwrap();
    assert!(feedback.contains("first-free-cell") && feedback.contains("expected: 2"), "{feedback}");
    assert!(!feedback.contains("第二") && !feedback.contains('\x1b'), "{feedback}");
}

#[test]
fn a_submission_cannot_copy_from_a_classmate() {
    if !can_isolate() {
        return crate::say_left_out("grading in isolation: this system has none");
    }
    let home = class(&[("honest.c", "#include <stdio.h>\nint main() { puts(\"1\"); }")]);
    let copy = format!("#include \"{}/class/honest.c\"", home.path().display());
    std::fs::write(home.path().join("class/copier.c"), copy).unwrap();
    std::fs::write(home.path().join("one.in"), "1\n.\n0\n").unwrap();
    grade(home.path(), "--tests one.in").code(1);
    assert_eq!(
        ["copier.c", "honest.c"].map(|name| grades(home.path())[name][0].clone()),
        ["CE", "AC"]
    );
    grade(home.path(), "--tests one.in --no-isolate").success();
}

#[test]
fn only_unchanged_grades_are_replaced() {
    let home = class(&[("essay.txt", "")]);
    grade(home.path(), "").code(1);
    grade(home.path(), "").code(1);
    for name in ["out/grades.csv", "out/feedback/essay.txt.txt"] {
        let edited = std::fs::read_to_string(home.path().join(name)).unwrap() + "my own marks";
        std::fs::write(home.path().join(name), &edited).unwrap();
        grade(home.path(), "").code(2).stderr(contains(name));
        assert_eq!(std::fs::read_to_string(home.path().join(name)).unwrap(), edited);
    }
    firenet("grade class --out class/.").current_dir(home.path()).assert().code(2);
}

#[test]
fn ctrl_c_keeps_the_finished_rows() {
    let waits = "#include <stdio.h>\n#include <unistd.h>\nint main() { fopen(\"../../started\", \"w\"); pause(); }";
    let home = class(&[("a.c", "int main( {"), ("b.c", waits), ("c.c", waits)]);
    let mut grading = crate::interruptible();
    grading.args("grade class --out out --jobs 1 --no-isolate --time-limit 100".split(' '));
    let mut grading = grading
        .current_dir(home.path())
        .env("TMPDIR", home.path())
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    while !home.path().join("started").exists() && grading.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    crate::shell(&format!("kill -INT {}", grading.id())).success();
    assert_eq!(grading.wait().unwrap().code(), Some(130));
    assert_eq!(Vec::from_iter(grades(home.path()).into_keys()), ["a.c"]);
}
