//! `firenet gen suite`, `audit`, `compare` and `package`, and folders of tests.

use std::path::Path;

use assert_cmd::assert::Assert;
use firenet_parser::Format;
use predicates::str::contains;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{firenet, folder_of, json_of, run};

fn run_in(folder: &TempDir, arguments: &str) -> Assert {
    firenet(arguments).current_dir(folder).assert()
}

/// The value of one key in each object of a list.
fn column(list: &Value, key: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[key].clone()).collect()
}

fn names_in(folder: &Path) -> Vec<String> {
    let entries = folder.read_dir().unwrap().map(|entry| entry.unwrap().file_name());
    let mut names: Vec<_> = entries.map(|name| name.into_string().unwrap()).collect();
    names.sort();
    names
}

#[cfg(target_os = "linux")]
#[test]
fn a_program_that_passes_is_given_an_input_that_catches_it() {
    let folder = folder_of(&[
        ("1.in", b"1\n.\n0\n"),
        ("one.c", b"int main() { puts(\"1\"); }"),
        ("exits.c", b"int main() { return 1; }"),
        ("broken.c", b"int main( {"),
    ]);
    let audit =
        json_of(&run_in(&folder, "audit 1.in --json --against one.c --against exits.c").code(1));
    assert_eq!(column(&audit["against"], "passes"), json!([true, false]));
    assert_eq!(audit["against"][0]["input"], "1\nX\n0\n");
    assert_eq!(
        [&audit["against"][1]["caught_by"], &audit["against"][1]["verdict"]],
        ["1.in", "RE"]
    );
    run_in(&folder, "audit 1.in --against broken.c").code(2).stderr(contains("broken.c"));
}

#[test]
fn a_file_that_breaks_the_statement_is_no_evidence() {
    let too_large = format!("5\n{}0\n", ".....\n".repeat(5));
    let folder = folder_of(&[("t/1.in", too_large.as_bytes()), ("t/2.in", b"1\nx\n0\n")]);
    let audit = json_of(&run_in(&folder, "audit t --json").code(1));
    assert_eq!(column(&audit["invalid"], "code"), json!(["side-too-large", "character"]));
    assert!(audit["unreached"].as_array().unwrap().contains(&json!("most-edges")));
    let tests =
        firenet_problem::audit::audit(&folder.path().join("t"), Format::FIRENET).unwrap().tests;
    assert_eq!(Vec::from_iter(tests.iter().map(|it| &it.test.input[..])), [b"1\nX\n0\n"]);
}

#[test]
fn the_boards_that_an_audit_offers_catch_the_mistakes_that_passed() {
    let folder = folder_of(&[("0.in", b"2\n..\n.X\n0\n")]);
    let before = json_of(&run_in(&folder, "audit . --json").code(1));
    let names = column(&before["passing"], "name");
    // The one board catches the scan from the top left, and not that from the bottom right.
    assert_eq!(names[0], "first-free-cell");
    assert_eq!(before["passing"][0]["partly_caught"], true);
    assert!(!names.as_array().unwrap().contains(&json!("pits-taken-for-walls")));
    let inputs = column(&before["passing"], "inputs");
    let inputs = inputs.as_array().unwrap().iter().flat_map(|inputs| inputs.as_array().unwrap());
    for (input, number) in inputs.zip(1..) {
        std::fs::write(folder.path().join(format!("{number}.in")), input.as_str().unwrap())
            .unwrap();
    }
    assert_eq!(json_of(&run_in(&folder, "audit . --json"))["passing"], json!([]));
}

#[test]
fn an_audit_names_the_faulty_files_and_the_extremes() {
    let folder = folder_of(&[
        ("t/1.in", b"2\n1 2\n**\n1 1\n#\n"),
        ("t/1.ans", b"1\n1\n"),
        ("t/2.in", b"2\r\n1 2\r\n**\r\n1 1\r\n#\r\n"),
        ("t/2.ans", b"\xff\xfe1\0\r\0\n\x000\0\r\0\n\0"),
        ("t/3.in", b"1\n1 2\n*\n"),
        ("t/4.in", format!("1\n1 50\n{}\n", "*".repeat(50)).as_bytes()),
    ]);
    let audit = json_of(&run_in(&folder, "audit t --format hdu5093 --json").code(1));
    let file = |name| Path::new("t").join(name);
    assert_eq!(column(&audit["invalid"], "file"), json!([file("2.in"), file("3.in")]));
    assert_eq!(column(&audit["invalid"], "line"), json!([1, 3]));
    assert_eq!(column(&audit["wrong_answers"], "file"), json!([file("1.ans")]));
    assert_eq!(column(&audit["wrong_answers"], "board"), json!([2]));
    assert_eq!(audit["duplicates"], json!([{ "file": file("2.in"), "same_as": file("1.in") }]));
    assert_eq!(audit["unanswered"], json!([file("4.in")]));
    let unreached = [
        "one-long-column",
        "most-edges",
        "most-runs",
        "largest-board",
        "few-walls",
        "few-pits",
        "few-open-cells",
        "fullest-file",
    ];
    assert_eq!(audit["unreached"], json!(unreached));
    run_in(&folder, "audit t/4.in").code(1).stderr(contains("--format hdu5093"));
    run_in(&folder, "audit missing").code(2);
    run_in(&folder_of(&[("README", b"")]), "audit .").code(2).stderr(contains("no .in files"));
}

#[test]
fn answers_are_written_beside_generated_files_and_replace_nothing() {
    let folder = folder_of(&[("taken/2.ans", b"mine"), ("p/problem.yaml", b"mine")]);
    let generate = "gen empty --format zoj1654 --size 3 --count 13 --answers --dir";
    run_in(&folder, &format!("{generate} t")).success();
    assert_eq!(names_in(&folder.path().join("t")), ["1.ans", "1.in", "2.ans", "2.in"]);
    assert_eq!(std::fs::read(folder.path().join("t/2.ans")).unwrap(), b"Case :1\n3\nCase :2\n3\n");

    run_in(&folder, &format!("{generate} taken")).code(2).stderr(contains("2.ans"));
    assert_eq!(names_in(&folder.path().join("taken")), ["2.ans"]);
    run_in(&folder, "package p --format p2825").code(2).stderr(contains("problem.yaml"));
    assert_eq!(names_in(&folder.path().join("p")), ["problem.yaml"]);
    for refused in ["gen suite", "gen empty --answers", "package q --format grid"] {
        run_in(&folder, refused).code(2).stdout("");
    }
}

#[test]
fn compare_gives_the_verdict_and_the_board() {
    let compare = |output: &[u8]| run("compare fixtures/sample.in", output);
    compare(b"5\n1\n5\n2\n4\n").success().stdout("AC (accepted): right on 5 boards\n");
    compare(b"\xef\xbb\xbf5 \r\n1\r\n5\r\n2\r\n4").success();
    compare(b"5\n1\n4\n2\n4\n").code(1).stdout(contains("board 3: expected 5, but found 4"));
    compare(b"5\n1\n5\n2\n").code(1).stdout(contains("board 5: expected 4, but found nothing"));
    compare(b"5 1 5 2 4\n").code(1).stdout(contains("PE"));
    compare(b"\x1b[2J").code(1).stdout(contains("\\x1b[2J"));
    run("compare - fixtures/sample.ans", "1\n").code(2).stderr(contains("-->"));
    run("compare fixtures/sample.in missing", "").code(2);
    run("compare -", "").code(2);

    let folder = folder_of(&[("in", b"2 2\n0 0\n0 0\n")]);
    for (output, status, words) in [
        ("2\n1 1\n2 2\n", 0, "AC"),
        ("2\n2 1\n1 2\n", 0, "AC"),
        ("2\n1 1\n1 2\n", 1, "the blockhouses at "),
        ("2 1 1 2 2\n", 1, "the answers are right, but the spaces"),
        ("2\n1 1\n", 1, "the count is 2, so twice as many numbers should follow it, not 2"),
        ("2\n1 1\n2 02\n", 1, "something other than plain whole numbers"),
        ("2\n1 1\n3 2\n", 1, "row 3, column 2 is off the board"),
    ] {
        let mut compare = firenet("compare in --format ceoi2002");
        compare
            .current_dir(&folder)
            .write_stdin(output)
            .assert()
            .code(status)
            .stdout(contains(words));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn compare_ends_on_endless_input() {
    crate::shell("ulimit -v 900000; yes | $0 compare fixtures/sample.in")
        .code(1)
        .stdout(contains("OLE"));
    crate::shell("ulimit -v 900000; yes '1\n.' | $0 compare - fixtures/sample.ans")
        .code(2)
        .stderr(contains("160 MiB"));
}
