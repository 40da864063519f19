//! Folders of `grade`, each as a real build wrote it from `inputs`.

use std::collections::BTreeMap;
use std::fs;

use predicates::str::contains;

use super::{copy_into, files_below, here};
use crate::small_class::{Class, RIGHT};

/// Version 1, as commit a93c2c5 wrote it. It has no scores.
const FIRST: &str = "grades";
/// Version 1, as commit 7050cc8 wrote it.
const WITH_SCORES: &str = "grades-with-scores";
const VERSION_2: &str = "grades-2";

/// The download has only a new student, so every stored row must stay.
fn opened(name: &str) -> Class {
    let class = Class::of(&[("class/new_109_509_main.sh", RIGHT)]);
    copy_into(&here().join("written").join(name), &class.0.path().join("out"));
    class
}

fn edit(class: &Class, name: &str, old: &str, new: &str) -> String {
    let edited = class.written(name).replace(old, new);
    assert_ne!(edited, class.written(name));
    class.save(&format!("out/{name}"), &edited);
    edited
}

/// Each cell, by its submission and its heading.
fn cells(class: &Class) -> BTreeMap<(String, String), String> {
    let text = class.written("grades.csv");
    let mut cells = BTreeMap::new();
    for row in csv::Reader::from_reader(text.as_bytes()).deserialize::<BTreeMap<String, String>>() {
        let row = row.unwrap();
        cells.extend(
            row.iter().map(|(heading, cell)| {
                ((row["submission"].clone(), heading.clone()), cell.clone())
            }),
        );
    }
    cells
}

#[test]
fn every_row_and_its_feedback_stay() {
    for name in [FIRST, WITH_SCORES, VERSION_2] {
        let class = opened(name);
        let before = cells(&class);
        for _ in 0..2 {
            class.grade("--points 20").success().stdout(contains("Kept 4 rows"));
            let after = cells(&class);
            for (place, cell) in before.iter().filter(|((_, heading), _)| heading != "review") {
                assert_eq!(&after[place], cell, "{name}: {place:?}");
            }
        }
        let feedback = here().join("written").join(name).join("feedback");
        for file in files_below(&feedback) {
            let now = class.written(&format!("feedback/{}", file.display()));
            assert_eq!(now, fs::read_to_string(feedback.join(file)).unwrap());
        }
        assert!(class.written(".firenet").starts_with("firenet checksums 2\n"));
        assert!(!class.0.path().join("out/edited").exists());
    }
}

#[test]
fn edited_scores_become_decisions_and_edited_files_are_kept_whole() {
    let class = opened(WITH_SCORES);
    edit(&class, "grades.csv", "102,,0", "102,,12.5");
    edit(&class, "grades.csv", "104,,", "104,,15/20");
    // As a spreadsheet saves it, with a row of the teacher's own.
    let grades = edit(&class, "grades.csv", ",", ";") + "mean;;;;;;;;;11\r\n";
    class.save("out/grades.csv", &grades);
    let feedback = edit(&class, "feedback/s1_101.txt", "marks.", "marks. Well done!");
    edit(&class, "feedback/s2_102.txt", "Score: 0 of", "Score: 12.5 of");
    let gradebook = edit(&class, "gradebook.csv", "104,A,", "104,A,EX");

    let opening = class.grade("--points 20").success().stderr(contains("kept in out/edited"));
    opening.stderr(contains("you had `15/20` as the score of s4_104"));
    let rows = ["new_109: AC 20", "s1_101: AC 20", "s2_102: WA 12.5", "s3_103: WA 0"];
    assert_eq!(class.results()[..4], rows);
    assert!(class.row("s2_102").note.starts_with("decided 12.5, measured 0; prints 0"));
    assert!(class.written("feedback/s1_101.txt").contains("Well done!"));
    assert!(!class.written("decisions.csv").contains("s1_101"));
    for (name, text) in
        [("grades.csv", grades), ("feedback/s1_101.txt", feedback), ("gradebook.csv", gradebook)]
    {
        assert_eq!(class.written(&format!("edited/{name}")), text);
    }

    copy_into(&here().join("inputs/canvas"), &class.0.path().join("class"));
    class.save("one.in", "1\n.\n0\n");
    class.grade("--points 20").code(1);
    assert_eq!(class.results()[2..4], rows[2..]);
    assert!(class.row("s2_102").review.contains("may have changed since you decided"));
}

#[test]
fn a_column_of_scores_that_the_teacher_added_is_kept() {
    let class = opened(FIRST);
    edit(&class, "grades.csv", ",note", ",note,Score");
    let grades = edit(&class, "grades.csv", "does not compile", "does not compile,3");

    class.save("out/decisions.csv", "submission,comment\nzero.c,See me\n");
    class.grade("").code(2).stderr(contains("3 for broken.c"));
    assert_eq!(class.written("grades.csv"), grades);

    fs::remove_file(class.0.path().join("out/decisions.csv")).unwrap();
    class.grade("").success();
    assert_eq!(class.results()[..2], ["broken.c: CE 3", "essay.txt: not judged -"]);
    assert_eq!(class.written("edited/grades.csv"), grades);
}

#[test]
fn old_scores_reach_the_gradebook_on_todays_scale() {
    let class = opened(WITH_SCORES);
    let export = fs::read_to_string(here().join("inputs/export.csv")).unwrap();
    class.save("book.csv", export.replace("20.00", "50"));
    class.grade("").success();
    assert!(class.gradebook().contains("S 1,101,A,50\nS 2,102,A,0\nS 3,103,A,0\nS 4,104,A,\n"));
}
