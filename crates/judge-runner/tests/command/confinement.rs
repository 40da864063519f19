//! What a submission can do with no flags, and what is said when it is kept from something.

use predicates::prelude::*;
use predicates::str::contains;

use crate::grade::{grade, grades};
use crate::system::can_isolate;
use crate::{firenet, folder_of};

const IN: (&str, &[u8]) = ("one.in", b"1\n.\n0\n");
const ANSWER: (&str, &[u8]) = ("one.ans", b"1\n");

/// A program in C that does something, and then prints the right answer.
fn program(statements: &str) -> String {
    crate::unchecked(&format!("#include <stdio.h>\nint main() {{ {statements} puts(\"1\"); }}"))
}

#[test]
fn a_submission_cannot_empty_a_file_and_the_report_says_what_it_tried() {
    if !can_isolate() {
        return;
    }
    let folder = folder_of(&[("marks", b"mine"), IN, ANSWER]);
    let judge =
        |words| firenet(&format!("judge --tests one.in {words}")).current_dir(&folder).assert();
    let marks = folder.path().canonicalize().unwrap().join("marks");
    let write = |name, text| std::fs::write(folder.path().join(name), text).unwrap();
    write("goes-on.c", program(&format!("fopen({marks:?}, \"w\");")));
    write("crashes.c", program(&format!("fputc('!', fopen({marks:?}, \"w\"));")));
    let says_so = || contains(marks.to_str().unwrap()).and(contains("`--no-isolate`"));

    judge("goes-on.c").success().stdout(says_so());
    judge("crashes.c").code(2).stdout("").stderr(says_so());
    assert_eq!(std::fs::read(&marks).unwrap(), b"mine");
    judge("crashes.c --no-isolate").success();
    assert_eq!(std::fs::read(&marks).unwrap(), b"!");
    judge("crashes.c --no-isolate --isolate").code(2);
}

#[test]
fn in_a_class_what_confinement_stops_has_no_score_and_a_crash_of_its_own_has_one() {
    if !can_isolate() {
        return;
    }
    let home = folder_of(&[
        IN,
        ANSWER,
        ("class/a.c", program("fputc('1', tmpfile());").as_bytes()),
        ("class/d.c", program("fgetc(fopen(\"no-such-file\", \"r\"));").as_bytes()),
    ]);
    let write = |name, text| std::fs::write(home.path().join(name), text).unwrap();
    let answers = home.path().join("one.ans");
    write("class/b.c", program(&format!("fgetc(fopen({answers:?}, \"r\"));")));
    write("class/c.c", program(&format!("if (!fopen({answers:?}, \"a\")) puts(\"Sorry\");")));

    grade(home.path(), "--tests one.in").code(1);
    let rows = Vec::from_iter(grades(home.path()).into_values());
    let scores = Vec::from_iter(rows.iter().map(|row| row.score));
    assert_eq!(scores, [Some(100.0), None, None, Some(0.0)]);
    assert!(rows[1].note.contains("opening") && rows[2].note.contains("changing"), "{rows:?}");
}
