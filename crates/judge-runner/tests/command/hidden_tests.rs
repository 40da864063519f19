//! What `grade --tests` tells the teacher, and keeps from the students.

use std::path::Path;

use predicates::prelude::*;
use predicates::str::contains;

use crate::grade::{fixture, grade_from, grades};
use crate::{firenet, folder_of};

/// The one board that the fixture `wrong-on-one-board.c` gets wrong.
const SECRET_ROWS: [&str; 4] = ["X.XX", ".XXX", "XX.X", "X.X."];

fn feedback(home: &Path, name: &str) -> String {
    std::fs::read_to_string(home.join(format!("out/feedback/{name}.txt"))).unwrap()
}

#[test]
fn feedback_shows_neither_a_hidden_board_nor_the_teachers_paths() {
    let test = format!("3\n...\n...\n...\n4\n{}\n0\n", SECRET_ROWS.join("\n"));
    let echoes = r#"#include <stdio.h>
        #include <string.h>
        int main() {
            char input[99] = "";
            fread(input, 1, 98, stdin);
            if (strstr(input, "X.XX\n.XXX\nXX.X\nX.X.")) { fputs(input, stderr); puts(input); return 1; }
            for (char *size = input; (size = strpbrk(size, "1234")); size++) printf("%c\n", *size);
        }"#;
    let home = folder_of(&[
        ("exam/secret.in", test.as_bytes()),
        ("class/one.c", fixture("WA/wrong-on-one-board.c").as_bytes()),
        ("class/echoes.c", echoes.as_bytes()),
        ("class/labels.c", b"int main() { puts(\"Answer:\"); }"),
    ]);
    let whole = |name| home.path().join(name).display().to_string();
    let graded = grade_from(home.path(), &whole("class"), &format!("--tests {}", whole("exam")));
    graded.code(1).stderr(contains("these tests are weak"));

    for name in ["one.c", "echoes.c", "labels.c"] {
        let told = feedback(home.path(), name) + &grades(home.path())[name].note;
        assert!(told.contains("one of the teacher's tests"), "{told}");
        for secret in [&SECRET_ROWS[..], &["secret.in", &whole("")]].concat() {
            assert!(!told.contains(secret), "{told}");
        }
    }
    // A board that is no secret is still shown.
    assert!(feedback(home.path(), "labels.c").contains("ready to paste:\n1\n.\n0\n"));
}

#[test]
fn strong_tests_get_no_warning() {
    let home = folder_of(&[("class/essay.txt", b"")]);
    firenet("gen suite --dir exam").current_dir(&home).assert().success();
    grade_from(home.path(), "class", "--tests exam").code(1).stderr(contains("weak").not());
}
