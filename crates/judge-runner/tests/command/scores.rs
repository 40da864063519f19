//! The score that each kind of program gets from `firenet grade`.

use std::ops::RangeInclusive;
use std::os::unix::fs::PermissionsExt;

use crate::grade::{fixture, grade, grades};
use crate::tools::is_installed;
use crate::{BINARY, folder_of};

const MOST: RangeInclusive<f64> = 60.0..=99.0;
const LITTLE: RangeInclusive<f64> = 0.0..=25.0;
const NOTHING: RangeInclusive<f64> = 0.0..=0.0;

/// Each is a shell script, in which `$right` is a right solver.
fn check(format: &str, class: &[(&str, RangeInclusive<f64>)]) {
    let home = folder_of(&[]);
    std::fs::create_dir(home.path().join("class")).unwrap();
    for (number, (script, _)) in class.iter().enumerate() {
        let path = home.path().join(format!("class/{number}"));
        let text = format!("#!/bin/sh\nright='{BINARY} --format {format}'\n{script}\n");
        // Another thread's child could inherit a script that was open here, and make it busy.
        std::fs::write(path.with_extension("text"), text).unwrap();
        let mut moving = assert_cmd::Command::new("sh");
        moving.args(["-c", "cp \"$0.text\" \"$0\"; rm \"$0.text\""]).arg(&path).assert().success();
        std::fs::set_permissions(path, PermissionsExt::from_mode(0o755)).unwrap();
    }
    grade(home.path(), &format!("--no-isolate --format {format}")).code(1);
    let grades = grades(home.path());
    for (number, (script, range)) in class.iter().enumerate() {
        let row = &grades[&number.to_string()];
        assert!(range.contains(&row.score.unwrap()), "{script}: {row:?}");
    }
}

#[test]
fn right_answers_in_the_wrong_dress_keep_most_and_guesses_get_little() {
    let class = [
        ("$right | sed 's/^/Size (1-4): /'; printf 'Size (1-4): '", MOST),
        ("$right; echo 0", MOST),
        ("$right; exit 3", MOST),
        ("$right | sed -n 1p", LITTLE),
        ("grep '^[1-9]'", LITTLE),
        ("grep '^[1-9]' | sed 's/.*/4/'", LITTLE),
    ];
    check("firenet", &class);
}

#[test]
fn only_the_right_number_counts_as_an_answer() {
    let class = [
        ("$right | awk '{ print $1 + 10 }'", NOTHING),
        ("$right | awk '{ print $1 * 10 + 1 }'", NOTHING),
        ("$right | sed 's/^/-/'", NOTHING),
        ("$right | sed 's/$/.5/'", NOTHING),
        ("$right | sed 's/$/.0/'", MOST),
    ];
    check("firenet", &class);
}

#[test]
#[ignore = "slow, so left to CI"]
fn a_program_that_ends_as_python_2_is_scored_as_any_crash_at_the_end() {
    if is_installed("python3") {
        let source = fixture("AC/profile.py") + "\nraw_input()\n";
        let home = folder_of(&[("class/a.py", source.as_bytes())]);
        grade(home.path(), "").code(1);
        let row = &grades(home.path())["a.py"];
        assert_eq!((&*row.verdict, row.score), ("RE", Some(90.0)));
    }
}

#[test]
#[ignore = "slow, so left to CI"]
fn more_dresses_and_guesses_in_several_formats() {
    let class = [
        ("$right | awk '{ print \"Case \" NR \": \" $1 }'", MOST),
        ("$right | awk '{ for (k = 0; k < $1; k++) printf \"Row %d of 4: \", k; print }'", MOST),
        ("$right | awk 'NR == 1 { print \"best=\" $1; print }'", LITTLE),
        ("$right | awk 'NR == 1 { first = $1 } { print \"Answer: \" first }'", LITTLE),
        ("$right | tr -d '\\n'", MOST),
        ("$right | tr '\\n' ' '", MOST),
        ("$right | sed 's/7/6/; s/^/Answer: /'", MOST),
        ("$right | sed -n 1p; exit 1", LITTLE),
        ("grep '^[1-9]' | sed 's/.*/0 1 2 3 4 5/'", LITTLE),
    ];
    check("firenet", &class);
    check("poj2226", &[("echo Size?; $right; exit 1", MOST), ("read n m; echo $n", LITTLE)]);
    check("zoj1654", &[("$right | grep -v Case", MOST), ("$right | sed -n 1,2p", LITTLE)]);
    check("ceoi2002", &[("echo Guards:; $right", MOST), ("echo 0", LITTLE)]);
}

#[test]
fn the_feedback_adds_up_and_answers_in_a_buffer_count() {
    let right = fixture("AC/search.c");
    let crashes_at_the_end =
        format!("{right}\n__attribute__((destructor)) void end() {{ abort(); }}");
    let greedy = fixture("WA/first-free-cell.c");
    let home = folder_of(&[
        ("class/a.c", crashes_at_the_end.as_bytes()),
        ("class/b.c", greedy.as_bytes()),
    ]);
    grade(home.path(), "--points 10").code(1);
    let grades = grades(home.path());
    assert_eq!((&*grades["a.c"].verdict, grades["a.c"].score), ("RE", Some(9.0)));
    // 20% × 57 / 78 is 14.6%, and 70% × (57 − 36) / (78 − 36) is 35%.
    assert_eq!((grades["b.c"].right, grades["b.c"].score), (Some(57), Some(5.0)));
    let feedback = std::fs::read_to_string(home.path().join("out/feedback/b.c.txt")).unwrap();
    for figure in ["Score: 5 of 10.", "57/78 of 20% is 15%", "21/42 of 70% is 35%"] {
        assert!(feedback.contains(figure), "{feedback}");
    }
}
