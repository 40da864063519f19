//! `firenet gen`.

use firenet_board::generate::Shape;
use firenet_parser::Format;
use predicates::str::contains;

use crate::{firenet, output, run};

#[test]
fn every_kind_and_every_format_gives_a_valid_file() {
    let kinds = Shape::ALL.iter().map(|shape| shape.name()).chain(["exhaustive"]);
    for (kind, format) in kinds.zip(Format::ALL.iter().cycle()) {
        let name = format.name;
        let count = format.most_boards().min(2);
        let file = output(&format!("gen {kind} --format {name} --count {count}"), "");
        run(&format!("validate --format {name}"), file)
            .success()
            .stdout(contains(format!("valid, {count} board")));
    }
}

#[test]
fn a_seed_decides_the_bytes() {
    let [first, again, other] =
        [7, 7, 8].map(|seed| output(&format!("gen random --count 9 --seed {seed}"), ""));
    assert!(first == again && first != other);
}

#[test]
fn sizes_exceed_the_limit_only_when_asked() {
    assert_eq!(output("gen full --format poj2226", "").lines().next(), Some("50 50"));
    assert_eq!(output("gen random --format abc274g --size 2x3 --walls 100", ""), "2 3\n###\n###\n");
    run("validate", output("gen empty --size 5", "")).code(1).stdout(contains("side-too-large"));
    let sizes = output("gen full --size 3 --min-size 2 --count 40", "");
    assert_eq!(["1\n", "2\n", "3\n"].map(|size| sizes.contains(size)), [false, true, true]);
}

#[test]
fn boards_that_one_file_cannot_hold_go_to_a_folder() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = "gen exhaustive --format zoj1654 --size 2";
    run(arguments, "").code(2).stdout("").stderr(contains("--dir"));
    firenet(arguments).arg("--dir").arg(folder.path()).assert().success();
    let tests =
        firenet_problem::user_tests::load_tests(folder.path(), Format::named("zoj1654").unwrap())
            .unwrap();
    let boards: std::collections::HashSet<_> =
        tests.iter().flat_map(|file| &file.test.boards).collect();
    assert_eq!(tests.len(), 10);
    assert_eq!(boards.len(), 3 + 9 + 9 + 81);
    firenet(arguments).arg("--dir").arg(folder.path()).assert().code(2).stderr(contains("1.in"));
}

#[test]
fn impossible_requests_are_refused() {
    for flags in [
        "--size 0",
        "--size 16385",
        "--size 2x3",
        "--walls 101",
        "--walls NaN",
        "--pits 5",
        "--count 0",
        "--min-size 5",
    ] {
        run(&format!("gen random {flags}"), "").code(2).stdout("");
    }
}

/// A board of 4,096 a side takes 4 MB. A word for each of its cells would exceed the cap.
#[cfg(target_os = "linux")]
#[test]
fn memory_is_bounded_by_one_board() {
    for (request, first_line) in [
        ("exhaustive --size 4096 --min-size 4096", "4096\n"),
        ("exhaustive --format grid --size 16384", ".\n"),
        ("maze --size 3000", "3000\n"),
        ("random --count 18446744073709551615", "4\n"),
    ] {
        crate::shell(&format!("ulimit -v 60000; $0 gen {request} | head -n 1"))
            .stdout(first_line)
            .stderr("");
    }
}
