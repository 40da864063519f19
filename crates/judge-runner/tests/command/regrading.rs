//! Results that last: what a later run of `grade` judges again, and what it keeps.

use std::collections::BTreeMap;
use std::fs;

use predicates::prelude::*;
use predicates::str::contains;

use crate::small_class::*;
use crate::system::{signal_when, start_interruptible};

/// A program that also adds its name to the file `executed`.
fn logging(class: &Class, name: &str, rest: &str) {
    let log = class.0.path().join("executed");
    class.save(&format!("class/{name}.sh"), format!("echo {name} >> {}; {rest}", log.display()));
}

/// Since the last call.
fn executed(class: &Class) -> Vec<String> {
    let path = class.0.path().join("executed");
    let mut names = Vec::from_iter(fs::read_to_string(&path).unwrap().lines().map(String::from));
    fs::write(path, "").unwrap();
    names.sort();
    names.dedup();
    names
}

/// Those that are made from what is stored.
fn outputs(class: &Class) -> BTreeMap<&'static str, Vec<u8>> {
    let names = ["grades.csv", "files.csv", "report.html", "feedback.zip", "feedback/a.sh.txt"];
    names.map(|name| (name, fs::read(class.0.path().join("out").join(name)).unwrap())).into()
}

#[test]
fn only_work_or_settings_that_changed_are_judged_again() {
    let class = Class::of(&[("handout/firenet.toml", b"points = 10")]);
    logging(&class, "a", "echo 2");
    logging(&class, "b", "echo 1");
    class.grade("").code(1);
    assert_eq!(executed(&class), ["a", "b"]);

    let first = outputs(&class);
    first.keys().for_each(|name| fs::remove_file(class.0.path().join("out").join(name)).unwrap());
    class.grade("--jobs 1").code(1).stdout(contains("Took the stored results of 2"));
    assert_eq!(outputs(&class), first);

    class.save("handout/firenet.toml", "points = 20\nscore.right-answers = 5\nlate.penalty = 10");
    class.grade("--json").stdout(contains("\"score\":20}\n{")).stdout(contains("\"score\":0}\n"));
    assert_eq!(executed(&class), [""; 0]);

    logging(&class, "b", "echo 2");
    class.grade("").success();
    assert_eq!(executed(&class), ["b"]);

    class.grade("--time-limit 3").success();
    assert_eq!(executed(&class), ["a", "b"]);
    class.save("one.in", "1\n.\n0\n");
    class.grade("--time-limit 3 --save failures").code(1);
    assert_eq!(class.results(), ["a.sh: WA 0", "b.sh: WA 0"]);
    fs::remove_dir_all(class.0.path().join("failures")).unwrap();
    class.grade("--time-limit 3 --save failures").code(1);
    assert!(class.0.path().join("failures/2/failure.in").exists());
}

#[test]
fn a_row_that_the_machine_could_not_judge_is_tried_again() {
    let class = Class::of(&[("class/a.own", RIGHT)]);
    let interpreter = class.0.path().join("own");
    let flags = format!("--run-with own={}", interpreter.display());
    class.grade(&flags).code(1).stdout(contains("not installed"));
    std::os::unix::fs::symlink("/bin/sh", interpreter).unwrap();
    class.grade(&flags).success();
}

#[test]
fn resubmission() {
    let first = [("s1_101_501_main.sh", RIGHT), ("s2_102_502_main.sh", WRONG)];
    let export = |first, second| format!("{CANVAS}S 1,101,7,A,{first}\nS 2,102,8,A,{second}\n");
    let class = Class::with_gradebook(&[("class.zip", &zipped(&first))], &export("", ""));
    class.save("again.zip", zipped(&[("s2_102_503_main-1.sh", RIGHT)]));
    class.grade("").code(1);
    class.save("book.csv", class.gradebook());
    class.grade_from("again.zip", "").success().stdout(contains("not in this download: s1_101"));
    assert_eq!(class.results(), ["s1_101: AC 20", "s2_102: AC 20"]);
    assert_eq!(class.gradebook(), export("20", "20"));

    class.grade("").success().stdout(contains("s2_102: its work in this download seems older"));
    assert_eq!(class.results(), ["s1_101: AC 20", "s2_102: AC 20"]);
    assert!(class.written("files.csv").contains("s2_102_502_main.sh,,from an earlier attempt"));

    class.grade_from("again.zip", "--memory-limit 99").success();
    assert!(class.row("s1_101").review.contains("judged with another `memory-limit`"));

    class.save("back.zip", zipped(&[("s2_102_504_main-2.sh", WRONG)]));
    class.grade_from("back.zip", "").code(1);
    assert!(class.row("s2_102").review.contains("the work that it replaced earned more, 20"));
}

#[test]
fn a_starters_file_counts_through_a_link_and_nothing_private_may_be_among_them() {
    let class = Class::of(&[("class/a.sh", b". \"${0%/*}/part.h\""), ("real.h", WRONG)]);
    class.save("handout/firenet.toml", "");
    std::os::unix::fs::symlink("../real.h", class.0.path().join("handout/part.h")).unwrap();
    class.refusal("--save handout/failures").stderr(contains("within the starter"));
    class.grade("").code(1);
    class.save("real.h", RIGHT);
    class.grade("").success();
}

#[test]
fn a_run_that_is_killed_goes_on_where_it_was() {
    let class = Class::of(&[]);
    let path = |name| class.0.path().join(name);
    logging(&class, "a", "echo 2");
    let waits = format!("while ! test -e {}; do sleep 0.05; done; echo 2", path("go").display());
    logging(&class, "b", &waits);
    let flags = "--jobs 1 --time-limit 100";
    let arguments = format!(
        "grade class --out out --budget 0 --no-isolate --run-with sh=sh --tests one.in {flags}"
    );
    let mut grading = start_interruptible(&Vec::from_iter(arguments.split(' ')), class.0.path());
    let has_come_to_b = || fs::read_to_string(path("executed")).is_ok_and(|it| it.contains('b'));
    signal_when(&mut grading, "KILL", has_come_to_b);
    grading.wait().unwrap();
    class.save("go", "");
    executed(&class);

    class.grade(flags).success();
    assert_eq!(executed(&class), ["b"]);
    assert_eq!(class.results(), ["a.sh: AC 100", "b.sh: AC 100"]);
}

#[test]
fn removing_a_record_drops_the_row_and_a_damaged_one_is_named() {
    let class = Class::of(&[("class/a.txt", b""), ("class/b.txt", b"")]);
    class.grade("").code(1);
    let mut records = class.0.path().join("out/stored").read_dir().unwrap().flatten();
    let of_b = records.find(|it| it.file_name().as_encoded_bytes().starts_with(b"b_txt-")).unwrap();
    fs::write(of_b.path(), "").unwrap();
    class.grade("").code(2).stderr(contains("stored/b_txt-").and(contains("damaged")));

    fs::remove_file(of_b.path()).unwrap();
    fs::remove_file(class.0.path().join("class/b.txt")).unwrap();
    class.grade("").stdout(contains("left as they were: feedback/b.txt.txt"));
    assert_eq!(class.results(), ["a.txt: not judged -"]);

    class.save("out/.firenet", "firenet checksums 3\n");
    class.grade("").code(2).stderr(contains("a later version"));
}

#[test]
fn feedback_under_the_name_of_a_zip_is_one() {
    let class = Class::of(&[("class/s1_101_501_hw.zip", &zipped(&[("main.sh", RIGHT)]))]);
    class.grade("").success();
    let upload = unzipped(&fs::read(class.0.path().join("out/feedback.zip")).unwrap());
    let told = &unzipped(&upload["s1_101_501_hw.zip"])["feedback.txt"];
    assert_eq!(told, class.written("feedback/s1_101.txt").as_bytes());
}
