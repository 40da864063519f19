//! What is stored of a student, and how it follows their work.

use firenet_classroom::decisions::Decision;
use firenet_classroom::groups::groups;
use firenet_classroom::layout::Layout;
use firenet_classroom::record::{Example, Measured, Origin, Record};
use firenet_classroom::roster::Roster;
use firenet_classroom::timing::Timing;
use jiff::civil::datetime;

use crate::downloads::{Simple, of_names};

fn origin(layout: &str, names: &[&str]) -> Origin {
    let download = of_names(names);
    let roster = Roster::new(&download, Layout::parse(layout).unwrap(), None);
    roster.origin(&roster.students[0], "class".as_ref(), &Simple)
}

fn from(download: &str) -> Origin {
    Origin { download: download.into(), ..Origin::default() }
}

fn with_work(downloads_and_work: &[(&str, &str)]) -> Record {
    let mut record = Record::new("a".into(), Origin::default(), Measured::default());
    for &(download, work) in downloads_and_work {
        record.take_work(from(download), Some(work.into()));
    }
    record
}

#[test]
fn a_download_gives_what_it_knows_of_the_time() {
    let at = |hour, second| Timing::At(datetime(2026, 3, 2, hour, 5, second, 0));
    for (layout, name, expected) in [
        ("canvas", "ann_1_2_a.c", Timing::ON_TIME),
        ("canvas", "ann_LATE_1_2_a.c", Timing::Late),
        ("moodle", "Ann_1_assignsubmission_file/a.c", Timing::Unknown),
        ("blackboard", "Net_ann_attempt_2026-03-02-09-05-07_a.c", at(9, 7)),
        ("brightspace", "1-5 - Ann - Mar 2, 2026 905 PM/a.c", at(21, 0)),
        ("brightspace", "1-5 - Ann - 2 mars 2026 2105/a.c", Timing::Unknown),
        ("{student}/{attempt}", "ann/2026-03-02 09.05/a.c", at(9, 0)),
        ("{student}/{attempt}", "ann/2026-03-02/a.c", Timing::Unknown),
    ] {
        assert_eq!(origin(layout, &[name]).timing, expected, "{name}");
    }
}

#[test]
fn feedback_is_named_as_each_system_takes_it() {
    let name = |layout, names: &[&str]| origin(layout, names).name_for_feedback;
    let in_folder = "A B_1_assignsubmission_file/";
    let found = name("moodle", &[&format!("all/{in_folder}src/a.c")]);
    assert_eq!(found, Some(format!("{in_folder}feedback.txt")));
    let flat = name("moodle", &["A B_1_assignsubmission_file_a.c"]);
    assert_eq!(flat.unwrap(), "A B_1_assignsubmission_file_feedback.txt");
    let several = ["ann_1_2_essay.pdf", "ann_1_3_a-1.c", "ann_1_text.html"];
    assert_eq!(name("canvas", &several).unwrap(), several[1]);
    assert_eq!([name("canvas", &several[2..]), name("folder", &["ann/a.c"])], [None, None]);
}

#[test]
fn replaced_work_comes_back_only_in_the_download_that_replaced_it() {
    let record = with_work(&[("class.zip", "first"), ("again.zip", "second")]);
    let is_later = |download, work: &str| record.is_later_than(&from(download), Some(&work.into()));
    assert!(is_later("class.zip", "first") && is_later("moved.zip", "first"));
    assert!(!is_later("class.zip", "second") && !is_later("class.zip", "third"));
    assert!(!is_later("again.zip", "first"));

    let on =
        |day| Origin { timing: Timing::At(datetime(2026, 3, day, 9, 0, 0, 0)), ..from("a.zip") };
    let timed = Record::new("a".into(), on(2), Measured::default());
    assert_eq!([1, 2, 3].map(|day| timed.is_later_than(&on(day), None)), [true, false, false]);
}

#[test]
fn a_decision_is_on_the_work_that_was_there_until_it_is_changed() {
    let decided_on = |record: &Record| record.decided_on.clone().map(|it| it.work.unwrap());
    let decision = Decision { score: Some(15.0), ..Decision::default() };
    let mut record = with_work(&[("a.zip", "first")]);
    record.note(&decision, 20.0);
    record.take_work(from("b.zip"), Some("second".into()));
    record.note(&Decision { line: 9, ..decision.clone() }, 20.0);
    assert_eq!(decided_on(&record).unwrap(), "first");
    record.note(&Decision { comment: "Still 15".into(), ..decision }, 20.0);
    assert_eq!(decided_on(&record).unwrap(), "second");
    record.note(&Decision::default(), 20.0);
    assert_eq!(decided_on(&record), None);
}

#[test]
fn a_record_of_a_later_version_is_not_misread() {
    let record = with_work(&[("a.zip", "first"), ("b.zip", "second")]);
    assert_eq!(Record::parse(&record.json()).unwrap(), record);
    let later =
        String::from_utf8(record.json()).unwrap().replace("\"version\": 2", "\"version\": 3");
    assert!(Record::parse(later.as_bytes()).unwrap_err().to_string().contains("a later Firenet"));
}

#[test]
fn the_largest_group_comes_first_and_in_it_the_smallest_counterexample() {
    let failing = |(way, cells): (&str, usize)| Measured {
        way_of_failing: Some(way.to_owned()).filter(|way| !way.is_empty()),
        example: Some(Example { rank: [cells, 1, 0], ..Example::default() }),
        ..Measured::default()
    };
    let class = [("b", 1), ("c", 9), ("", 0), ("c", 4), ("a", 1)].map(failing);
    assert_eq!(groups(&class.each_ref()), [vec![3, 1], vec![0], vec![4]]);
}
