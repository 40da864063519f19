//! A class from its download to its gradebook.

use std::io::{Cursor, Write};
use std::path::Path;

use predicates::str::contains;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::grade::{fixture, grade, grade_from, grades};
use crate::tools::is_installed;
use crate::{folder_of, json_of, root, stdout};

type File<'a> = (&'a str, &'a [u8]);

/// Small files are stored as they are, so that a test can damage one.
fn zipped(files: &[File<'_>]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        let is_small = bytes.len() < 100;
        let method = if is_small { CompressionMethod::Stored } else { CompressionMethod::Deflated };
        zip.start_file(*name, SimpleFileOptions::default().compression_method(method)).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

const TO_BE_DAMAGED: &[u8] = b"int main() { /* whole */ }";

fn damaged(mut archive: Vec<u8>) -> Vec<u8> {
    let at = archive.windows(5).position(|bytes| bytes == b"whole").unwrap();
    archive[at] = b'W';
    archive
}

fn example(name: &str) -> String {
    std::fs::read_to_string(root().join("docs/examples/class").join(name)).unwrap()
}

/// Each row, as `submission: verdict score`. No result may name a temporary folder.
fn results(home: &Path) -> Vec<String> {
    for file in home.join("out/feedback").read_dir().unwrap() {
        let feedback = std::fs::read_to_string(file.unwrap().path()).unwrap();
        assert!(!feedback.contains("/firenet-"), "{feedback}");
    }
    let line = |(name, row): (String, crate::grade::Row)| {
        let score = row.score.map_or("-".to_owned(), |score| score.to_string());
        format!("{name}: {} {score}", row.verdict)
    };
    grades(home).into_iter().map(line).collect()
}

fn gradebook(home: &Path) -> String {
    std::fs::read_to_string(home.join("out/gradebook.csv")).unwrap()
}

#[test]
fn what_an_assignment_is_worth_is_never_guessed() {
    let right = example("third.c");
    let class_with = |export: &str| {
        folder_of(&[("class/ann_1_101_a.c", right.as_bytes()), ("export.csv", export.as_bytes())])
    };
    let export = |row: &str| format!("Student,ID,Fire Net (8)\n{row}Ann,1,\n");
    for row in ["", "Points Possible,,\n", "Points Possible,,0\n", "Points Possible,,20 pts\n"] {
        let home = class_with(&export(row));
        let refused = grade_from(home.path(), "class", "--gradebook export.csv").code(2);
        refused.stderr(contains("give the score for AC with `--points`"));
        assert!(!home.path().join("out").exists());
    }
    let home = class_with(&export(""));
    grade_from(home.path(), "class", "--gradebook export.csv --points 20").success();
    assert_eq!(gradebook(home.path()), "Student,ID,Fire Net (8)\nAnn,1,20\n");
}

#[test]
fn a_column_that_was_chosen_by_its_place_is_named() {
    let sheet = "ID,Name,Bewertung,Bonus,Bestwertung\nTeilnehmer/in1,Ann,,,20\n";
    let home = folder_of(&[
        ("class/Ann_1_assignsubmission_file/a.c", example("third.c").as_bytes()),
        ("sheet.csv", sheet.as_bytes()),
    ]);
    let summary = |flags| stdout(&grade_from(home.path(), "class", flags).success());
    assert!(summary("--gradebook sheet.csv").contains("in the column `Bonus`"));
    assert!(!summary("--gradebook sheet.csv --column Bewertung").contains("in the column"));
    assert_eq!(gradebook(home.path()), sheet.replace("Ann,", "Ann,20"));
}

#[test]
#[ignore = "slow, so left to CI"]
fn from_canvas() {
    if !is_installed("javac") || !is_installed("python3") {
        return;
    }
    let right = example("third.c");
    let java = fixture("AC/no-package.java");
    let (helper, main) = java.split_once("class Solution").unwrap();
    let main = format!("import java.util.Scanner;\npublic class Main{main}");
    let download = damaged(zipped(&[
        ("ann_1_101_fire.c", right.as_bytes()),
        ("ann_1_102_report.pdf", b"%PDF\0"),
        ("bo_LATE_2_103_a.c", example("first.c").as_bytes()),
        ("cy_3_104_Main-1.java", main.as_bytes()),
        ("cy_3_105_Helper.java", helper.as_bytes()),
        (
            "di_late_4_106_work.zip",
            &zipped(&[("src/a.c", right.as_bytes()), ("__MACOSX/._a.c", b"")]),
        ),
        ("ed_5_107_work.zip", b"PK, and no more"),
        ("fay_6_text.html", b"<p>Sorry</p>"),
        ("gus_7_108_a.c", b"int main( {"),
        ("hal_8_109_a.c", TO_BE_DAMAGED),
        ("ivy_9_110_main.py", b"import fire"),
        ("ivy_9_111_fire-2.py", fixture("AC/profile.py").as_bytes()),
        ("di_late_4_114_gen.py", b"print(0)"),
        ("jo_10_112_own-1.h", right.as_bytes()),
        ("jo_10_113_a-1.c", b"#include \"own-1.h\""),
        ("jo_10_113_a-1 notes.txt", b""),
    ]));
    let export = |scores: [&str; 10]| {
        let mut text = "Student;ID;Section;Fire Net (5)\nPoints Possible;;;5,00\n".to_owned();
        for (id, score) in [1, 2, 3, 4, 5, 6, 7, 8, 9, 11].into_iter().zip(scores) {
            text += &format!("Student, No. {id};{id};A;{score}\n");
        }
        text
    };
    let before = export(["", "", "", "", "EX", "", "", "", "", "1,50"]);
    let home = folder_of(&[("submissions.zip", &download), ("export.csv", before.as_bytes())]);
    let summary =
        stdout(&grade_from(home.path(), "submissions.zip", "--gradebook export.csv").code(1));
    let expected = [
        "ann_1: AC 5",
        "bo_2: WA 2.5",
        "cy_3: AC 5",
        "di_4: AC 5",
        "ed_5: not judged -",
        "fay_6: not judged -",
        "gus_7: CE 0",
        "hal_8: not judged -",
        "ivy_9: AC 5",
        "jo_10: AC 5",
    ];
    assert_eq!(results(home.path()), expected);
    assert_eq!(grades(home.path())["di_4"].who, ["di", "4", "yes"]);
    assert_eq!(
        gradebook(home.path()),
        export(["5", "2,5", "5", "5", "EX", "", "0", "", "5", "1,50"])
    );
    for list in ["Student, No. 11 (11)\n", "not in the gradebook: jo_10\n", "ed_5; fay_6; hal_8\n"]
    {
        assert!(summary.contains(list), "{summary}");
    }
}

#[test]
#[ignore = "slow, so left to CI"]
fn from_moodle() {
    let right = example("third.c");
    let header = b"#include <stdio.h>\n";
    let with_a_header = right.replace("<stdio.h>", "\"own.h\"");
    let prompts = right.replace("while (scanf", "while (printf(\"<b>n: \"), scanf");
    let download = zipped(&[
        ("Ann Ås_1_assignsubmission_file/a.c", right.as_bytes()),
        ("Ann Ås_1_assignsubmission_onlinetext/onlinetext.html", b"Done"),
        ("Bo_B_2_assignsubmission_file_/a.c", example("first.c").as_bytes()),
        ("Cy_3_assignsubmission_file_a.c", with_a_header.as_bytes()),
        ("Cy_3_assignsubmission_file_own.h", header),
        ("Di_4_assignsubmission_file/a.zip", &zipped(&[("../../../a.c", right.as_bytes())])),
        ("Ed_5_assignsubmission_file/a.zip", &damaged(zipped(&[("a.c", TO_BE_DAMAGED)]))),
        ("Fay_6_assignsubmission_onlinetext_onlinetext.html", b"Sorry"),
        ("Gus_7_assignsubmission_file/a.c", b"int main( {"),
        ("Hal_8_assignsubmission_file/a.c", with_a_header.as_bytes()),
        ("Ivy_9_assignsubmission_file/a.c", prompts.as_bytes()),
        ("Jo_10_assignsubmission_file/a.c", right.as_bytes()),
        ("Jo_10_assignsubmission_file/b.c", right.as_bytes()),
    ]);
    let mut worksheet =
        "Identifier,Full name,Status,Grade,Maximum Grade,Feedback comments\n".to_owned();
    worksheet.extend((1..=10).map(|id| format!("Participant {id},No. {id},Submitted,,100.00,\n")));
    let home = folder_of(&[("all.zip", &download), ("sheet.csv", worksheet.as_bytes())]);
    grade_from(home.path(), "all.zip", "--gradebook sheet.csv").code(1);
    let expected = [
        "Ann Ås_1: AC 100",
        "Bo_B_2: WA 50",
        "Cy_3: AC 100",
        "Di_4: AC 100",
        "Ed_5: not judged -",
        "Fay_6: not judged -",
        "Gus_7: CE 0",
        "Hal_8: not judged -",
        "Ivy_9: WA 90",
        "Jo_10: not judged -",
    ];
    assert_eq!(results(home.path()), expected);
    let filled = gradebook(home.path());
    assert!(
        filled.contains("No. 2,Submitted,50,100.00,\"Firenet: WA, 50 of 100: first-free-cell\"\n")
    );
    assert!(filled.contains("No. 5,Submitted,,100.00,\n"), "{filled}");
}

#[test]
#[ignore = "slow, so left to CI"]
fn from_github_classroom() {
    let right = example("third.c");
    let (functions, main) = right.split_once("int main").unwrap();
    let main =
        format!("#include <stdio.h>\nextern char city[4][5];\nextern int n;\nint main{main}");
    let sized = right.replace("[4][5]", "[SIDE][5]");
    let with_a_default = format!("#ifndef SIDE\n#define SIDE 4\n#endif\n{sized}");
    let starter: [File<'_>; 4] = [
        ("README.md", b"Fire Net"),
        ("Makefile", b"CFLAGS = -DSIDE=1\ndebug: CFLAGS += -Dprintf\n"),
        ("main.c", b"int main() {\n}\n"),
        ("tests/unit.c", b"#include <no_such_framework.h>\n"),
    ];
    let own: [(&str, &[File<'_>]); 9] = [
        ("ann", &[("main.c", with_a_default.as_bytes()), ("attempt.c", b"int broken(")]),
        ("bo", &[("fire.c", right.as_bytes())]),
        ("cy", &[("README.md", b"To do"), ("main.c", b"int main() {\r\n}\r\n")]),
        ("di", &[("main.c", sized.as_bytes())]),
        ("ed", &[("fire.c", right.as_bytes()), ("old/main.c", b"int main() { return 1; }")]),
        (
            "fay",
            &[
                ("main.c", main.as_bytes()),
                ("checker.c", functions.as_bytes()),
                ("old/attempt1.c", functions.as_bytes()),
            ],
        ),
        ("gus", &[("a.c", b"int main() { return 1; }"), ("general.c", right.as_bytes())]),
        ("hal", &[("f.c", functions.as_bytes())]),
        (
            "jo",
            &[
                ("main.c", main.as_bytes()),
                ("f.c", functions.as_bytes()),
                ("g.c", functions.as_bytes()),
            ],
        ),
    ];
    let mut files = Vec::from_iter(starter.map(|(name, bytes)| (format!("handout/{name}"), bytes)));
    for (student, changes) in own {
        let clone = starter.iter().chain(changes);
        files.extend(clone.map(|&(name, bytes)| (format!("class/{student}/{name}"), bytes)));
    }
    let home = folder_of(&Vec::from_iter(files.iter().map(|(name, bytes)| (&**name, *bytes))));
    grade(home.path(), "--starter handout --points 20").code(1);
    let expected = [
        "ann: AC 20",
        "bo: AC 20",
        "cy: no submission -",
        "di: CE 0",
        "ed: AC 20",
        "fay: not judged -",
        "gus: not judged -",
        "hal: not judged -",
        "jo: not judged -",
    ];
    assert_eq!(results(home.path()), expected);

    let mut named = crate::firenet("judge --json --budget 0 --entry general.c class/gus");
    assert_eq!(json_of(&named.current_dir(&home).assert())["verdict"], "AC");
}

#[test]
fn labels_give_one_row_a_student_and_other_names_do_not() {
    let download = zipped(&[
        ("hw/LATE_anon_aB3x9_7_essay.pdf", b""),
        ("hw/late_12_8_a_b.pdf", b""),
        ("hw/late_12_text.html", b""),
    ]);
    let home = folder_of(&[
        ("all.zip", &download),
        ("class/hw_2026_1_ann.txt", b""),
        ("class/hw_2026_1_bo.txt", b""),
    ]);
    grade_from(home.path(), "all.zip", "").code(1);
    let who = Vec::from_iter(grades(home.path()).into_values().map(|row| row.who));
    assert_eq!(who, [["anon", "aB3x9", "yes"], ["late", "12", ""]]);
    grade(home.path(), "").code(1);
    assert_eq!(grades(home.path()).len(), 2);
}

#[test]
fn an_archive_stays_in_its_folder_and_within_its_limits() {
    let home = folder_of(&[("temporary/kept", b""), ("text.zip", b"no archive")]);
    let outside = home.path().join("outside.txt");
    let names = ["../../outside.txt", outside.to_str().unwrap(), "..\\..\\outside.txt"];
    let mut too_large = zipped(&[("a.c", b"")]);
    // The size that the archive's directory states, at 24 bytes into its entry.
    let entry = too_large.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    too_large[entry + 24..][..4].copy_from_slice(&(3_u32 << 30).to_le_bytes());
    let mut files = Vec::from(names.map(|name| (name, &b""[..])));
    files.push(("large.zip", &too_large));
    std::fs::write(home.path().join("all.zip"), zipped(&files)).unwrap();
    std::fs::write(home.path().join("large.zip"), &too_large).unwrap();

    let mut grading = crate::firenet("grade all.zip --out out --no-isolate");
    grading.current_dir(&home).env("TMPDIR", home.path().join("temporary")).assert().code(1);
    assert!(!outside.exists());
    assert_eq!(home.path().join("temporary").read_dir().unwrap().count(), 1);
    assert!(grades(home.path())["large.zip"].note.contains("too large"));
    grade_from(home.path(), "large.zip", "").code(2).stderr(contains("large.zip is too large"));
    grade_from(home.path(), "text.zip", "").code(2).stderr(contains("cannot unpack text.zip"));
}
