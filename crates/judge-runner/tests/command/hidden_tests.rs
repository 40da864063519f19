//! What `grade --tests` tells the teacher, and keeps from the students.

use predicates::str::contains;

use crate::folder_of;
use crate::grade::grade_from;

#[test]
fn weak_tests_get_a_warning_and_feedback_shows_neither_them_nor_the_teachers_paths() {
    let home = folder_of(&[
        ("exam/secret.in", b"2\nX.\nX.\n0\n"),
        (
            "class/a.sh",
            b"input=$(cat); case $input in 2?X.?X.?0) echo $input; echo $input >&2; exit 1; esac",
        ),
    ]);
    let whole = |name| home.path().join(name).display().to_string();
    let flags = format!("--run-with sh=sh --tests {}", whole("exam"));
    grade_from(home.path(), &whole("class"), &flags)
        .code(1)
        .stderr(contains("these tests are weak"));
    let told = std::fs::read_to_string(home.path().join("out/feedback/a.sh.txt")).unwrap();
    assert!(told.contains("one of the teacher's tests"), "{told}");
    for secret in ["X.", "secret.in", &whole("")] {
        assert!(!told.contains(secret), "{told}");
    }
}
