//! With no `--budget`, AC in the main format means every board.

use crate::grade::{fixture, grades};
use crate::system::can_isolate;
use crate::tools::is_installed;
use crate::{firenet, folder_of};

/// Grades one program, and gives its verdict and its note.
fn graded(name: &str, source: &str) -> [String; 2] {
    let home = folder_of(&[(&format!("class/{name}"), source.as_bytes())]);
    let confinement = if can_isolate() { "" } else { "--no-isolate" };
    firenet(&format!("grade class --out out {confinement}")).current_dir(&home).output().unwrap();
    let row = grades(home.path()).remove(name).unwrap();
    [row.verdict, row.note]
}

#[test]
fn a_program_that_is_wrong_on_one_board_is_rejected_and_a_right_one_tried_on_all() {
    assert_eq!(graded("a.c", &fixture("WA/wrong-on-one-board.c"))[0], "WA");
    assert_eq!(graded("a.c", &fixture("AC/search.c")), ["AC", "right on every board"]);
}

#[test]
#[ignore = "slow, so left to CI"]
fn slow_greedy_programs_that_are_rarely_wrong_are_rejected() {
    for (tool, name) in
        [("javac", "greedy-ends-with-exit.java"), ("python3", "greedy-from-every-cell.py")]
    {
        if is_installed(tool) {
            assert_eq!(graded(name, &fixture(&format!("slow/{name}")))[0], "WA");
        }
    }
}
