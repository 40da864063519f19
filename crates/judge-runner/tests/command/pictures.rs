//! `firenet show` and `firenet check`.

use firenet_parser::Format;
use predicates::prelude::*;
use predicates::str::contains;

use crate::{firenet, output, run};

#[test]
fn check_reads_back_what_show_draws_in_every_format() {
    for format in Format::ALL {
        let name = format.name;
        let count = format.most_boards().min(3);
        let boards = output(&format!("gen random --format {name} --size 4 --count {count}"), "");
        for (flags, count) in [("--proof", count), ("--board 1", 1)] {
            let drawn = output(&format!("show --format {name} {flags}"), &*boards);
            run(&format!("check --format {name}"), drawn)
                .success()
                .stdout(contains("legal and the largest").count(count))
                .stderr("");
        }
    }
}

#[test]
fn a_proof_draws_the_cover() {
    // The only smallest cover is the top row and the first column.
    let drawn = output("show --format grid --proof", "...\n.XX\n.XX\n");
    assert!(
        drawn.contains("//   +--\n//   |XX\n//   |XX\n") && drawn.contains("No more than 2 fit"),
        "{drawn}"
    );
}

#[test]
fn svg_has_one_shape_for_each_thing() {
    let svg = output("show --format grid --proof --svg -", ".*.\nX..\n\n.\n");
    let svg = roxmltree::Document::parse(&svg).unwrap();
    let uses = |name| {
        svg.descendants()
            .filter(|node| node.attributes().any(|attribute| attribute.value() == name))
            .count()
    };
    // The legend has one more of each.
    assert_eq!(["#blockhouse", "#wall", "#pit"].map(uses), [4, 2, 2]);
}

#[test]
fn show_refuses_what_it_cannot_draw() {
    run("show", output("gen empty --size 501", "")).code(2).stdout("").stderr(contains("--json"));
    run("show fixtures/sample.in --board 6", "").code(2).stderr(contains("has 5 boards"));
    run("show --svg -", output("gen empty --count 31", "")).code(2).stderr(contains("--board"));
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "1\n.\n").unwrap();
    firenet("show --svg").args([file.path(); 2]).assert().code(2).stderr(contains("overwrite"));
    assert_eq!(std::fs::read(&file).unwrap(), b"1\n.\n");
}

#[test]
fn check_tells_the_three_cases_apart() {
    run("check", "O*\n*X\nO.\n\nO.\n.X\n\nOXO\n").code(1).stdout(
        "board 1: illegal: the blockhouses at row 1, column 1 and at row 3, column 1 hit each other
  @*
  |X
  @.
board 2: legal but not the largest: it has 1 blockhouse, and 2 can fit:
  .O
  OX
board 3: legal and the largest, with 2 blockhouses
",
    );
    run("check", "1\n.\n0\n").success().stdout(contains("not the largest"));
}

#[test]
fn another_command_points_to_check_for_a_board_with_blockhouses() {
    run("solve", "2\nO.\n.O\n0\n").code(1).stderr(contains("help: `firenet check` reads"));
    run("solve", "2\no.\n..\n0\n").code(1).stderr(contains("firenet check").not());
}

#[test]
fn check_draws_only_the_fault_of_a_large_board() {
    let row = |middle: &str| format!("{}{middle}{}\n", ".".repeat(300), ".".repeat(300));
    run("check", row("O.O")).code(1).stdout(contains("from row 1, column 298:\n  ...@-@...\n"));
    run("check", format!("O{}O\n", ".".repeat(600)))
        .code(1)
        .stdout(contains("column 602").and(contains("too far apart")));
    run("check", row(".")).success().stdout(contains("--json"));
}
