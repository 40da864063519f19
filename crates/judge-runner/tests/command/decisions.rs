//! What the teacher decides, and late work.

use predicates::prelude::*;
use predicates::str::contains;

use crate::small_class::*;

#[test]
fn a_decision_shows_beside_what_was_measured_and_only_to_that_student() {
    let sheet = worksheet(&[["101", "", "", ""], ["102", "", "", ""]]);
    let class = Class::with_gradebook(&TWO_ON_MOODLE, &sheet);
    let decisions = "Submission;Score;Comment\r\nS 102_102;7,5;=a <b> [sic]\r\n";
    class.save("out/decisions.csv", decisions);
    class.grade("").code(1).stdout(contains("To review").not());
    assert_eq!(class.written("decisions.csv"), decisions);

    assert_eq!(class.results(), ["S 101_101: AC 20", "S 102_102: WA 7.5"]);
    assert!(class.row("S 102_102").note.starts_with("decided 7.5, measured 0; comment: =a <b>"));
    let comment = "WA, 7.5 of 20 [decided 7.5, measured 0; comment: =a &lt;b&gt; &#91;sic&#93;;";
    assert!(class.gradebook().contains(&format!("S 102,,,7.5,20.00,\"Firenet: {comment}")));
    let told = class.written("feedback/S 102_102.txt");
    assert!(told.starts_with("Score: 7.5 of 20.\nYour teacher decided"), "{told}");
    assert!(told.contains("which is 0.\nFrom your teacher: =a <b> [sic]\n"), "{told}");
    assert!(!class.written("feedback/S 101_101.txt").contains("teacher"));

    class.grade("--points 5").code(1);
    let review = class.row("S 102_102").review;
    assert!(review.contains("out of 20, and it is now out of 5") && review.contains("more than"));
}

#[test]
fn a_row_that_matches_nobody_stops_the_run_and_changes_nothing() {
    let class = Class::of(&TWO_ON_CANVAS);
    class.grade("").code(1);
    let before = class.written("grades.csv");
    for (row, expected) in [("s2,5,", "line 2 is for `s2`"), ("s2_102,,in", "under `files`")] {
        class.save("out/decisions.csv", format!("submission,score,files\n{row}\n"));
        class.grade("--points 7").code(2).stderr(contains("decisions.csv").and(contains(expected)));
        assert_eq!(class.written("grades.csv"), before);
    }
}

#[test]
fn an_entry_and_named_files_are_for_one_student() {
    let with_files = b"read side < in.txt; echo $side > out.txt";
    let class = Class::of(&[
        ("class/s1/a.sh", WRONG),
        ("class/s1/b.sh", RIGHT),
        ("class/s1/old.rar", b"Rar!"),
        ("class/s2/a.sh", with_files),
        ("class/s3/a.sh", RIGHT),
        ("class/s3/b.sh", WRONG),
    ]);
    class.save("out/decisions.csv", "submission,entry,files\ns1,a.sh\ns2,,in.txt:out.txt\n");
    class.grade("--from folder").code(1);
    assert_eq!(class.results(), ["s1: WA 0", "s2: AC 100", "s3: not judged -"]);

    class.save("out/decisions.csv", "submission,entry,score\ns1,b.sh\ns3,c.sh,5\n");
    class.grade("--from folder").code(1);
    assert_eq!(class.results()[0], "s1: AC 100");
    assert_ne!(class.row("s2").verdict, "AC");
    assert!(class.row("s3").review.contains("no source file c.sh"));

    class.save("class/s1/a.sh", RIGHT);
    class.grade("--from folder").code(1);
    assert!(class.row("s1").review.contains("has changed since you decided"));
}

#[test]
fn an_id_takes_a_clone_to_the_gradebook() {
    let export = |first, second| format!("{CANVAS}S 1,101,7,A,{first}\nS 2,102,8,A,{second}\n");
    let clones = [("class/net-a/main.sh", RIGHT), ("class/net-b/main.sh", WRONG)];
    let class = Class::with_gradebook(&clones, &export("", ""));
    class.refusal("").stderr(contains("`id` in decisions.csv"));
    class.save("out/decisions.csv", "submission,id\nnet-a,102\nnet-b,101\n");
    class.grade("").code(1);
    assert_eq!(class.gradebook(), export("0", "20"));
    assert_eq!(class.row("net-a").who[1], "102");
}

const TEN_PER_CENT: File<'_> =
    ("handout/firenet.toml", b"points = 20\n[late]\ndue = 2026-03-01\npenalty = 10\n");

#[test]
fn lateness_comes_from_the_times_in_a_download() {
    let class = Class::of(&[
        TEN_PER_CENT,
        ("class/Net_s1_attempt_2026-03-01-23-59-30_main.sh", RIGHT),
        ("class/Net_s2_attempt_2026-03-03-00-10-00_main.sh", b"echo 2 # late"),
    ]);
    class.grade("").success().stdout(contains("s2 (late)").and(contains("To review").not()));
    assert_eq!(class.results(), ["s1: AC 20", "s2: AC 16"]);
    assert!(
        class
            .written("feedback/s2.txt")
            .contains("earns 20, and 4 comes off that for being 2 days")
    );
}

#[test]
fn a_worksheets_lateness_lasts_and_unknown_lateness_is_said() {
    let class = Class::of(&[TEN_PER_CENT, TWO_ON_MOODLE[0], TWO_ON_MOODLE[1]]);
    let unknown = "Taken to be on time";
    class.grade("").stdout(contains(unknown));
    let late = ["101", "Submitted for grading - 3 hours 5 mins late", "", ""];
    class.save("sheet.csv", worksheet(&[late, ["102", "Submitted for grading", "", ""]]));
    for flags in ["--gradebook sheet.csv", ""] {
        class.grade(flags).stdout(contains(unknown).not());
        assert_eq!(class.results(), ["S 101_101: AC 18", "S 102_102: WA 0"]);
    }

    class.save("again/S 102_102_assignsubmission_file/main.sh", RIGHT);
    let later = ["101", "102"].map(|id| [id, "Submitted for grading - 4 days late", "", ""]);
    class.save("later.csv", worksheet(&later));
    class.grade_from("again", "--gradebook later.csv").success();
    class.grade("--gradebook later.csv").success();
    assert!(class.row("S 101_101").review.contains("the worksheet has it later"));
    class.grade("--gradebook sheet.csv").success();
    assert_eq!(class.results(), ["S 101_101: AC 18", "S 102_102: AC 12"]);
}

#[test]
fn late_work_of_unknown_days_is_reviewed_only_if_there_is_a_penalty() {
    let class = Class::of(&[("class/s1_LATE_101_501_main.sh", RIGHT)]);
    class.grade("").success();
    assert_eq!(class.row("s1_101").review, "");
    class.save(TEN_PER_CENT.0, TEN_PER_CENT.1);
    class.grade("").success();
    assert!(class.row("s1_101").review.contains("`days_late`"));
}
