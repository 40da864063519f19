//! `firenet solve`.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use predicates::prelude::*;
use predicates::str::contains;

use crate::{BINARY, output, run};

const SAMPLE_ANSWERS: &str = "5\n1\n5\n2\n4\n";

#[test]
fn every_engine_answers_the_sample() {
    for arguments in [
        "",
        "solve",
        "solve --engine backtrack",
        "--engine matching",
        "--verify",
        "--format HDU1045 --threads 3",
    ] {
        run(&format!("{arguments} fixtures/sample.in"), "")
            .success()
            .stdout(SAMPLE_ANSWERS)
            .stderr("");
    }
    assert_eq!(
        output("fixtures/sample.in - fixtures/sample.in", "1\nX\n"),
        format!("{SAMPLE_ANSWERS}0\n{SAMPLE_ANSWERS}")
    );
}

#[test]
fn the_table_and_the_fast_reader_agree_with_backtracking_on_every_board() {
    let boards = output("gen exhaustive", "");
    let searched = output("--engine backtrack", &*boards);
    assert_eq!(searched.lines().count(), 66_066);
    assert!(
        output("", &*boards) == searched && output("", boards.replace('\n', "\r\n")) == searched
    );
}

#[test]
fn packed_small_boards_have_the_proved_answers() {
    for walls in [10, 45, 90] {
        let boards =
            output(&format!("gen random --size 17 --min-size 1 --count 2000 --walls {walls}"), "");
        let proved = output("--verify", &*boards);
        assert!(proved.lines().count() == 2000 && output("--threads 3", &*boards) == proved);
    }
}

#[test]
fn json_has_the_placement_and_the_cover() {
    let lines = output("--json --format grid", "XX\n.*\n\nX.\nX.\n\nX");
    let lines: Vec<serde_json::Value> =
        lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(lines[0]["placement"].to_string(), "[[2,1]]");
    assert_eq!(lines[1]["cover"].to_string(), r#"[{"axis":"column","line":2,"from":1,"to":2}]"#);
    assert_eq!(
        lines[2].to_string(),
        r#"{"board":3,"rows":1,"cols":1,"max":0,"placement":[],"cover":[]}"#
    );
    run("--json - fixtures/sample.in", "1\nX\n")
        .success()
        .stdout(contains(r#""cover":[],"file":"<stdin>"}"#));
}

#[test]
fn output_is_the_same_for_any_number_of_threads() {
    let medium =
        output("gen random --format uva12668 --size 40 --min-size 1 --count 1500 --walls 10", "");
    let input =
        [&*medium, &output("gen random --format uva12668 --size 1030 --walls 8", ""), &medium]
            .concat();
    for flags in ["", "--json --verify"] {
        let [one, two, five] = [1, 2, 5].map(|threads| {
            output(&format!("--format uva12668 {flags} --threads {threads}"), &*input)
        });
        assert!(one.lines().count() == 3001 && one == two && one == five);
    }
}

#[test]
fn an_error_shows_its_place_after_the_answers_before_it() {
    run("", "1\n.\n2\n..\n．\t.\x1bX\n").code(1).stdout("1\n").stderr(
        "error: row 2 of board 2 has the character U+001B, which is not a cell
 --> <stdin>:5:4
  |
5 | ．    .\\x1bX
  |        ^ unknown cell
  = help: in the firenet format, `.` is open, `X` is a wall
",
    );
    let many = output("gen random --format uva12668 --size 9 --count 5000", "");
    let answers = output("--format uva12668", &*many);
    run("--threads 4", many + "?\n")
        .code(1)
        .stdout(answers)
        .stderr(contains("board 5001").and(contains(":50001:1")));
}

#[test]
fn what_cannot_be_done_exits_2() {
    let empty = output("gen empty --size 7", "");
    run("--engine backtrack", format!("1\n.\n{empty}"))
        .code(2)
        .stdout("1\n")
        .stderr(contains("board 2").and(contains("--engine matching")));
    run("no-such-file", "").code(2).stderr(contains("cannot read no-such-file"));
    run("fixtures", "").code(2).stderr(contains("cannot read fixtures"));
    run("--threads 0", "").code(2);
    run("jugde a.c", "").code(2).stderr(contains("meant as a command"));
}

/// If an answer were held back, or `0` did not end it, this would never finish.
#[test]
fn each_board_is_answered_while_the_pipe_is_still_open() {
    let mut child =
        Command::new(BINARY).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    // The third board starts the threads, and the fourth ends in the middle of the fifth.
    let wide = format!("200\n{}", format!("{}\n", ".".repeat(200)).repeat(200));
    for (text, answer) in [
        ("1\n.\n", "1"),
        ("2\r..\r..\r", "2"),
        (&wide, "200"),
        ("1\nX\n2\n.", "0"),
        ("X\nX.\n", "2"),
    ] {
        stdin.write_all(text.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    stdin.write_all(b"0\n").unwrap();
    assert!(child.wait().unwrap().success());
}

#[cfg(target_os = "linux")]
mod plumbing {
    use super::*;
    use crate::shell;

    #[test]
    fn joined_files_earn_a_warning() {
        run("", "1\n.\n0\n1\n.\n0\n").success().stdout("1\n").stderr(contains("warning").count(1));
    }

    #[test]
    fn a_closed_pipe_is_quiet_and_a_full_disk_is_not() {
        for command in ["solve", "solve --json", "show", "check"] {
            shell(&format!("yes '1\n.' | {{ $0 {command}; echo status $? >&2; }} | head -n 1"))
                .stderr("status 0\n");
            shell(&format!("$0 {command} fixtures/sample.in > /dev/full"))
                .code(2)
                .stderr(contains("cannot write"));
        }
        shell("$0 gen exhaustive --size 6 | head -n 2").stdout("1\n.\n").stderr("");
        shell("$0 gen random > /dev/full").code(2);
        shell("yes 'OO\n' | { $0 check; echo status $? >&2; } | head -n 1").stderr("status 1\n");
    }

    #[test]
    fn endless_or_empty_promises_are_refused_in_little_memory() {
        for (source, format, cause) in [
            ("tr '\\0' . < /dev/zero", "firenet", "no line end so far"),
            ("cat /dev/zero", "firenet", "the encoding is neither"),
            ("tr '\\0' . < /dev/zero", "firenet", "no line end so far"),
            ("yes title", "firenet", "not a whole number"),
            ("yes .", "grid", "too large"),
            ("echo 16384", "firenet", "after 0 rows"),
        ] {
            shell(&format!("ulimit -v 60000; {source} 2>/dev/null | $0 --format {format}"))
                .code(1)
                .stderr(contains(cause));
        }
    }

    #[test]
    fn memory_does_not_grow_with_the_boards() {
        shell("ulimit -v 60000; yes '1\n.' | head -n 40000000 | $0 | wc -l").stdout("20000000\n");
    }
}

#[test]
fn every_engine_pairs_each_blockhouse_with_its_own_run() {
    let boards = output("gen random --format grid --size 5 --min-size 1 --count 300", "");
    for engine in ["auto", "backtrack", "matching", "plain"] {
        for line in output(&format!("--format grid --json --engine {engine}"), &*boards).lines() {
            let line: serde_json::Value = serde_json::from_str(line).unwrap();
            for (index, at) in line["placement"].as_array().unwrap().iter().enumerate() {
                let run = &line["cover"][index];
                let across = if run["axis"] == "row" { &at[0] } else { &at[1] };
                let along = if run["axis"] == "row" { &at[1] } else { &at[0] };
                let cells = run["from"].as_u64()..=run["to"].as_u64();
                assert!(run["line"] == *across && cells.contains(&along.as_u64()), "{line}");
            }
        }
    }
}

#[test]
fn source_given_to_solve_earns_a_pointer_to_the_judge() {
    let source = "docs/examples/slip.c";
    run(source, "").code(1).stderr(contains(format!("`firenet judge {source}`")));
    run("fixtures/invalid/other-format.in", "").stderr(contains("firenet judge").not());
}
