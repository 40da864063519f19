//! Classes in which a guess would lose a student, or give one another's score.

use predicates::str::contains;

use crate::small_class::*;
use crate::{firenet, json_of, stdout};

/// For names that `zip` would not write.
fn renamed(mut archive: Vec<u8>, stand_in: &str, name: &[u8]) -> Vec<u8> {
    while let Some(at) = archive.windows(name.len()).position(|it| it == stand_in.as_bytes()) {
        archive[at..][..name.len()].copy_from_slice(name);
    }
    archive
}

#[test]
fn lab_names() {
    let class = Class::of(&[
        ("class/lab_3_2026000_main.sh", RIGHT),
        ("class/lab_3_2026001_main.sh", WRONG),
        ("class/lab_3_2026002_main.sh", WRONG),
    ]);
    let refused = class.refusal("").stderr(contains("--from canvas finds 1 student: lab_3\n"));
    refused.stderr(contains("--from folder finds 3 students"));
    class.grade("--from lab_3_{id}_{file}").stdout(contains("Found 3 students with the layout"));
    assert_eq!(class.results(), ["2026000: AC 100", "2026001: WA 0", "2026002: WA 0"]);
    assert!(class.row("2026001").review.ends_with("byte for byte that of 2026002"));
    assert!(!class.written("feedback/2026001.txt").contains("2026002"));
    assert_eq!(class.row("2026000").review, "");
}

#[test]
fn one_folder_deeper() {
    let class = Class::of(&[("class/hw/s1/main.sh", RIGHT), ("class/hw/s2/fire.sh", WRONG)]);
    class.refusal("").stderr(contains("--from '*/{student}'")).stderr(contains("class/hw\n"));
    class.grade("--from */{student}").code(1);
    assert_eq!(class.results(), ["s1: AC 100", "s2: WA 0"]);
}

#[test]
fn blackboard() {
    let class = Class::of(&[
        ("class/Net_s1_attempt_2026-03-01-10-00-00.txt", b"Name: S 1"),
        ("class/Net_s1_attempt_2026-03-01-10-00-00_main.sh", WRONG),
        ("class/Net_s1_attempt_2026-03-02-10-00-00.txt", b"Name: S 1"),
        ("class/Net_s1_attempt_2026-03-02-10-00-00_main.sh", RIGHT),
        ("class/Net_s2_attempt_2026-03-01-10-00-00_main.sh", b". \"${0%/*}/search.h\""),
        ("class/Net_s2_attempt_2026-03-01-10-00-00_search.h", RIGHT),
    ]);
    class.grade("").success().stdout(contains("Found 2 students with the layout blackboard.\n"));
    assert_eq!(class.results(), ["s1: AC 100", "s2: AC 100"]);
    let files = class.written("files.csv");
    assert_eq!(files.lines().count(), 7);
    assert!(files.contains("01-10-00-00_main.sh,,from an earlier attempt\r\n"), "{files}");
    assert!(files.contains("_search.h,s2,\r\n"), "{files}");
}

#[test]
fn brightspace() {
    let class = Class::of(&[
        ("class/index.html", b"<html></html>"),
        ("class/11-500 - S 1 - Mar 1, 2026 1000 AM/main.sh", WRONG),
        ("class/11-500 - S 1 - Mar 2, 2026 900 AM/main.sh", RIGHT),
        ("class/12-500 - S 2 - Mar 1, 2026 1100 AM/main.sh", RIGHT),
    ]);
    class.grade("").success().stdout(contains("does not fit the layout: index.html\n"));
    assert_eq!(class.results(), ["S 1_11: AC 100", "S 2_12: AC 100"]);
}

#[test]
fn code_page_names() {
    let mut archive = zipped(&[("AA.sh", RIGHT), ("BB.sh", WRONG), ("CCCC.sh", WRONG)]);
    // In Shift JIS, the first and the last begin with a character that ends in the byte of `\`.
    archive = renamed(archive, "AA.sh", b"\x94\x5c.sh");
    archive = renamed(archive, "BB.sh", b"\x94\x5d.sh");
    archive = renamed(archive, "CCCC.sh", b"\x94\x5c\x88\xea.sh");
    let class = Class::of(&[("class.zip", &archive)]);
    class.grade("").stdout(contains("The encoding of these names is unknown"));
    assert_eq!(class.results(), ["%94%5C%88%EA.sh: WA 0", "%94%5C.sh: AC 100", "%94].sh: WA 0"]);
}

#[test]
fn same_name_twice() {
    let archive = zipped(&[("s1.sh", RIGHT), ("sX.sh", WRONG), ("s2.sh", RIGHT)]);
    let class = Class::of(&[("class.zip", &renamed(archive, "sX.sh", b"s1.sh"))]);
    class.grade("").code(1);
    assert_eq!(class.results(), ["s1.sh: not judged -", "s2.sh: AC 100"]);
    assert!(class.row("s1.sh").review.contains("twice"));
}

#[test]
fn unopened_work() {
    let mut tar = tar::Builder::new(Vec::new());
    let mut header = tar::Header::new_gnu();
    header.set_size(RIGHT.len() as u64);
    tar.append_data(&mut header, "hw/main.sh", RIGHT).unwrap();
    let libraries = Vec::from_iter((0..20_001).map(|number| format!("venv/{number}")));
    let mut with_a_venv = Vec::from_iter(libraries.iter().map(|name| (&**name, &b""[..])));
    with_a_venv.push(("main.sh", RIGHT));
    let class = Class::of(&[
        ("handout/main.sh", b"echo 0"),
        ("class/s1_101_501_hw.tar", &tar.into_inner().unwrap()),
        ("class/s2_102_502_hw.zip", &zipped(&[("inner.zip", &zipped(&[("main.sh", RIGHT)]))])),
        ("class/s3_103_503_main.sh.txt", RIGHT),
        ("class/s4_104_504_hw.rar", b"Rar!"),
        ("class/s5_105_505_hw.rar", b"Rar!"),
        ("class/s5_105_506_test.sh", WRONG),
        ("class/s6_106_507_hw.zip", &zipped(&with_a_venv)),
        ("class/s7_107_508_main.sh", b"echo 0\r\n"),
        ("class/s8_108_509_main.sh", WRONG),
        ("class/s8_108_510_report.pdf", b"%PDF"),
    ]);
    class.grade("").code(1);
    let expected = [
        "s1_101: AC 100",
        "s2_102: AC 100",
        "s3_103: not judged -",
        "s4_104: not judged -",
        "s5_105: not judged -",
        "s6_106: AC 100",
        "s7_107: no submission -",
        "s8_108: WA 0",
    ];
    assert_eq!(class.results(), expected);
    for (row, file) in [
        ("s3_103", "main.sh.txt"),
        ("s4_104", "hw.rar"),
        ("s5_105", "hw.rar"),
        ("s8_108", "report.pdf"),
    ] {
        assert!(class.row(row).note.contains(file), "{row}");
        assert!(class.written(&format!("feedback/{row}.txt")).contains(file), "{row}");
    }

    let judge = |archive| {
        let command = format!("judge --json --run-with sh=sh --tests one.in class/{archive}");
        firenet(&command).current_dir(&class.0).assert()
    };
    assert_eq!(json_of(&judge("s2_102_502_hw.zip"))["verdict"], "AC");
}

#[test]
fn work_beside_the_stub() {
    let class = Class::of(&[
        ("handout/main.sh", b"echo 0 # Name:"),
        ("class/s1/main.sh", b"echo 0 # Name: S 1"),
        ("class/s1/main_copy.sh", RIGHT),
        ("class/s2/hello.sh", WRONG),
        ("class/s2/test.sh", b"echo 2 # S 2"),
        ("class/s3/a.sh", b"echo 2 # S 3"),
        ("class/s3/b.sh", b"echo 2 # again"),
    ]);
    let summary = stdout(&class.grade("").code(1));
    assert_eq!(class.results(), ["s1: not judged -", "s2: not judged -", "s3: AC 100"]);
    assert!(class.row("s1").review.contains("main.sh gets WA with 0 of 1, main_copy.sh gets AC"));
    assert!(summary.contains("To review:\n  s1: it has several programs"), "{summary}");
    assert!(summary.ends_with("which may not be one student's\n"), "{summary}");
    let told = class.written("feedback/s2.txt");
    assert!(told.contains("hello.sh, test.sh") && !told.contains("--"), "{told}");

    class.grade("--entry main_copy.sh").code(1);
    assert_eq!(class.results(), ["s1: AC 100", "s2: not judged -", "s3: AC 100"]);
}

#[test]
fn a_driver_is_judged_beside_a_students_own_program_until_it_is_named() {
    let class = Class::of(&[
        ("handout/test.sh", b". \"${0%/*}/solve.h\" # calls solve"),
        ("handout/solve.h", b"echo 0"),
        ("class/s1/solve.h", RIGHT),
        ("class/s1/try.sh", WRONG),
    ]);
    class.grade("").code(1);
    assert!(class.row("s1").review.contains("try.sh gets WA with 0 of 1, test.sh gets AC"));
    class.grade("--entry test.sh").success();
}

#[test]
fn an_executable_that_cannot_start_is_not_called_a_file_that_was_not_read() {
    let class = Class::of(&[("class/s1", b"#!/bin/sh\nexit 127")]);
    let executable = std::os::unix::fs::PermissionsExt::from_mode(0o755);
    std::fs::set_permissions(class.0.path().join("class/s1"), executable).unwrap();
    class.grade("").code(1);
    let note = class.row("s1").note;
    assert!(note.contains("status 127") && !note.contains("not source"), "{note}");
}

#[test]
fn indented_anew() {
    let program = |indent| format!("cat <<END\n2\n{indent}END\n");
    let (handed_out, mended) = (program(" "), program(""));
    let class =
        Class::of(&[("handout/a.sh", handed_out.as_bytes()), ("class/s1/a.sh", mended.as_bytes())]);
    class.grade("").success();
    assert_eq!(class.results(), ["s1: AC 100"]);
}

#[test]
fn moodle_groups() {
    let files = [
        ("class/Team A_101_assignsubmission_file/main.sh", RIGHT),
        ("class/Team B_102_assignsubmission_file/main.sh", WRONG),
    ];
    let members = [["101", "", "Team B", ""], ["102", "", "Team A", ""], ["103", "", "Team A", ""]];
    let class = Class::with_gradebook(&files, &worksheet(&members));
    class.grade("").code(1);
    for row in ["S 101,,Team B,0.00,", "S 102,,Team A,20,", "S 103,,Team A,20,"] {
        assert!(class.gradebook().contains(row), "{row}");
    }
    assert_eq!(class.row("Team A_101").who[1], "102 103");

    let without_groups = worksheet(&members.map(|[id, ..]| [id, "", "", ""]));
    let class = Class::with_gradebook(&files, &without_groups);
    class.refusal("").stderr(contains("nobody in the download is in it"));
}

#[test]
fn moodle_status() {
    let late = ["101", "Submitted for grading - 2 days 3 hours late", "", ""];
    let draft = ["102", "Draft (not submitted)", "", ""];
    let class = Class::with_gradebook(&TWO_ON_MOODLE, &worksheet(&[late, draft]));
    class.grade("").code(1);
    let (late, draft) = (class.row("S 101_101"), class.row("S 102_102"));
    assert_eq!([&late.who[2], &late.review, &draft.who[2]], ["yes", "", ""]);
    assert!(draft.review.contains("draft"));
}

#[test]
fn comment_after_ours() {
    let comments = [["101", "", "", ""], ["102", "", "", "Firenet: WA. Come to office hours."]];
    let class = Class::with_gradebook(&TWO_ON_MOODLE, &worksheet(&comments));
    class.grade("").code(1);
    let copy = class.gradebook();
    assert!(copy.ends_with("] Come to office hours.\"\n"), "{copy}");
    assert_eq!(copy.matches("Firenet: ").count(), 2);
}

#[test]
fn own_columns() {
    let sheet = "ID;Vollständiger Name;Bewertung;Bestwertung;Bonus;Gruppe
Teilnehmer/in101;S 101;;20,00;2;1\nTeilnehmer/in102;S 102;;20,00;;1\n";
    let class = Class::with_gradebook(&TWO_ON_MOODLE, sheet);
    class.grade("").code(1);
    assert_eq!(class.gradebook(), sheet.replace("101;;", "101;20;").replace("102;;", "102;0.00;"));

    let class = Class::with_gradebook(&TWO_ON_MOODLE, &sheet.replace("Bewertung", "Arvosana"));
    class.refusal("").stderr(contains("--column"));
}

#[test]
fn score_by_hand() {
    let export = |first, second| format!("{CANVAS}S 1,101,7,A,{first}\nS 2,102,8,A,{second}\n");
    let class = Class::with_gradebook(&TWO_ON_CANVAS, &export("", "15"));
    class.grade("").stdout(contains("S 2 (102) had 15"));
    assert_eq!(class.gradebook(), export("20", "15"));

    std::fs::write(class.0.path().join("book.csv"), export("20.00", "15")).unwrap();
    class.grade("--points 18").code(1);
    assert_eq!(class.gradebook(), export("18", "15"), "only Firenet's own score is replaced");
    class.grade("--points 18 --replace-scores").code(1);
    assert_eq!(class.gradebook(), export("18", "0"));
}

#[test]
fn unclosed_quote() {
    let export = format!("{CANVAS}\"1, S\",101,\"007,A,\n\"2, S\",102,008,A,\n");
    let class = Class::with_gradebook(&TWO_ON_CANVAS, &export);
    class.refusal("").stderr(contains("book.csv: line 3 has a quotation mark"));
}

#[test]
fn title_row() {
    let export = format!("Week 5,,,,\n{}S 1,101,7,A,\nS 2,102,8,A,\n", CANVAS.to_uppercase());
    let class = Class::with_gradebook(&TWO_ON_CANVAS, &export);
    class.grade("").code(1);
    let headings = CANVAS.replace("Fire Net", "FIRE NET");
    assert_eq!(class.gradebook(), format!("{headings}S 1,101,7,A,20\nS 2,102,8,A,0\n"));
}
