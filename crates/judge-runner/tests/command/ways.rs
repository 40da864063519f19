//! `firenet show --all` and `firenet solve --ways`.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use firenet_parser::{Format, Framing};
use predicates::prelude::*;
use predicates::str::contains;

use crate::{firenet, output, run};

/// An empty n × n board has n! largest placements.
fn empty(format: &str, side: usize, count: usize) -> String {
    output(&format!("gen empty --format {format} --size {side} --count {count}"), "")
}

#[test]
fn each_placement_is_drawn_once_in_order() {
    assert_eq!(
        output("show --all", "2\n..\n..\n1\nX\n0\n"),
        "2\nO.\n.O\n// board 1, way 1: 2 blockhouses
2\n.O\nO.\n// board 1, way 2: 2 blockhouses
// Board 1 has exactly 2 largest placements.
1\nX\n// board 2, way 1: 0 blockhouses
// Board 2 has exactly 1 largest placement.
0\n"
    );
}

#[test]
fn it_says_that_there_are_more_only_if_there_are() {
    for (flags, drawn, ending) in [
        ("", 20, "more than 20 "),
        ("--limit 23", 23, "more than 23 "),
        ("--limit 24", 24, "exactly 24 "),
        ("--limit 99999999999", 24, "exactly 24 "),
    ] {
        run(&format!("show --all {flags}"), empty("firenet", 4, 1))
            .success()
            .stdout(contains("O").count(4 * drawn).and(contains(ending)));
    }
    run("show --limit 3", "1\n.\n").code(2).stderr(contains("--all"));
    run("show --all --limit 0", "1\n.\n").code(2).stderr(contains("--limit"));
}

#[test]
fn check_reads_the_drawings_back_in_every_format() {
    for format in Format::ALL {
        let name = format.name;
        let count = format.most_boards().min(2);
        let boards = empty(name, 3, count);
        for (flags, boards_drawn, ways) in [("--proof", count, 6), ("--board 1 --limit 4", 1, 4)] {
            let drawn = output(&format!("show --all --format {name} {flags}"), &*boards);
            assert_eq!(drawn.matches('O').count(), 3 * boards_drawn * ways, "{drawn}");
            let proofs = if flags == "--proof" { count } else { 0 };
            assert_eq!(drawn.matches("No more than 3 fit").count(), proofs, "{drawn}");
            let read_back = if format.framing == Framing::Single { 1 } else { boards_drawn * ways };
            run(&format!("check --format {name}"), drawn)
                .success()
                .stdout(contains("legal and the largest").count(read_back))
                .stderr("");
        }
    }
}

#[test]
fn a_counted_file_counts_what_was_drawn_before_a_fault() {
    let drawn = run("show --all --format hdu5093", "2\n1 3\n***\n1 1\n?\n").code(1);
    drawn.stdout(predicates::str::starts_with("3\n1 3\nO**\n"));
}

#[test]
fn pictures_and_colour_have_every_placement_too() {
    let svg = output("show --all --proof --svg -", empty("firenet", 3, 1));
    roxmltree::Document::parse(&svg).unwrap();
    // The legend has one more blockhouse.
    assert_eq!(svg.matches("href=\"#blockhouse\"").count(), 6 * 3 + 1);
    assert!(svg.contains("Board 1 has exactly 6 largest placements."));
    run("show --all --svg -", empty("firenet", 4, 2))
        .code(2)
        .stdout("")
        .stderr(contains("--limit"));

    let mut coloured = firenet("show --all --limit 2");
    coloured.env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1").write_stdin(empty("firenet", 3, 1));
    coloured.assert().success().stdout(contains("O").count(6).and(contains("more than 2 ")));
}

#[test]
fn the_number_stands_beside_the_answer_in_every_kind_of_format() {
    assert_eq!(output("--ways", "1\nX\n3\n...\n...\n...\n2\n.X\n..\n"), "0 1\n3 6\n2 1\n");
    assert_eq!(output("solve --ways --format zoj1654", "1\n1 3\no*o\n"), "Case :1\n1 2\n");
    assert_eq!(output("solve --ways --format ceoi2002", "1 2\n2 0\n"), "1 1\n1 2\n");
    assert_eq!(output("--ways --engine plain --verify", empty("firenet", 4, 1)), "4 24\n");
}

#[test]
fn json_has_the_number_as_a_string_and_only_when_asked() {
    // 10,000 × 9,999 × 9,998 × 9,997 × 9,996, which a double would round.
    let ways: u128 = (9996..=10_000).product();
    let board = output("gen empty --format grid --size 5x10000", "");
    let line = |flags| -> serde_json::Value {
        serde_json::from_str(&output(&format!("--format grid --json {flags}"), &*board)).unwrap()
    };
    assert_eq!(line("--ways")["ways"], ways.to_string());
    assert_eq!(line("").get("ways"), None);
}

#[test]
fn a_board_that_is_too_hard_is_refused_after_the_answers_before_it() {
    run("--ways", format!("1\n.\n{}", empty("firenet", 17, 1)))
        .code(2)
        .stdout("1 1\n")
        .stderr(contains("board 2").and(contains("at most 16")));
    let sparse = output("gen random --format grid --size 16x5000 --walls 5", "");
    run("--ways --format grid", sparse).code(2).stdout("").stderr(contains("billion steps"));
}

/// An open n × n board has n! largest placements. Those of 20 × 20 are too many to be counted.
#[test]
fn a_huge_limit_streams_even_where_the_first_line_counts_the_drawings() {
    for (side, count) in [(6, "720"), (12, "479001600"), (20, "1000")] {
        let folder = crate::folder_of(&[("a.in", empty("zoj1654", side, 1).as_bytes())]);
        let mut show = std::process::Command::new(crate::BINARY);
        show.args("show a.in --format zoj1654 --all --limit 1000000000000".split(' '));
        let mut show = show.current_dir(&folder).stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(show.stdout.take().unwrap()).lines().map(Result::unwrap);
        let start: Vec<_> = lines.take(30_000).collect();
        assert!(show.wait().unwrap().success());
        assert_eq!(start[0], count);
        let boards = start.iter().filter(|line| **line == format!("{side} {side}")).count();
        assert_eq!(boards.to_string() == count, side != 12);
    }
}
