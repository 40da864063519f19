//! Real wrong programs in C: the suite catches them, and the catalogue names their mistakes.

use std::path::{Path, PathBuf};
use std::process::Command;

use firenet_board::generate::every_board;
use firenet_board::{Board, Cell};
use firenet_parser::Format;
use firenet_problem::suite::suite;
use firenet_problem::test::Test;
use tempfile::TempDir;

use crate::c_programs::output_of;
use crate::mistakes::{answered, name, random_boards};

/// A matching for `hdu5093`. Each macro puts a slip into it.
const MATCHING: &str = r#"
    #include <stdio.h>
    #include <string.h>
    #ifdef NUMBERS_FROM_ZERO
    enum { FIRST_RUN = 0 };
    #else
    enum { FIRST_RUN = 1 };
    #endif
    int degree[99], edge[99][16], mate[99], seen[99];
    int augment(int run) {
        for (int i = 0; i < degree[run]; i++) {
            int other = edge[run][i];
            if (seen[other]) continue;
            seen[other] = 1;
            if (!mate[other] || augment(mate[other])) {
                mate[other] = run;
                return 1;
            }
    #ifdef RETURNS_IN_THE_LOOP
            return 0;
    #endif
        }
        return 0;
    }
    int main(void) {
        int boards, rows, cols;
        scanf("%d", &boards);
        while (boards--) {
            int down[16] = {0}, runs = FIRST_RUN, downs = 0, answer = 0;
            memset(degree, 0, sizeof degree);
            memset(mate, 0, sizeof mate);
            memset(seen, 0, sizeof seen);
            scanf("%d%d", &rows, &cols);
    #ifdef STOPS_AT_THE_ROWS
            if (cols > rows) cols = rows;
    #endif
            for (int row = 0; row < rows; row++) {
                char line[16];
                int across = -1;
                scanf("%15s", line);
                for (int col = 0; col < cols; col++) {
                    if (line[col] == '#') { across = -1; down[col] = 0; }
                    if (line[col] != '*') continue;
                    if (across < 0) across = runs++;
                    if (!down[col]) down[col] = ++downs;
                    edge[across][degree[across]++] = down[col];
                }
            }
            for (int run = FIRST_RUN; run < runs; run++) {
    #ifndef KEEPS_ITS_MARKS
                memset(seen, 0, sizeof seen);
    #endif
                answer += augment(run);
            }
            printf("%d\n", answer);
        }
    }"#;

fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures")
}

struct Compiled {
    program: PathBuf,
    _folder: TempDir,
}

impl Compiled {
    fn new(source: &Path, definition: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("program");
        let mut gcc = Command::new("gcc");
        gcc.args(["-O1", "-w", "-std=gnu11", "-D", definition])
            .arg(source)
            .arg("-lm")
            .arg("-o")
            .arg(&path);
        assert!(gcc.status().unwrap().success(), "{source:?}");
        Self { program: path, _folder: folder }
    }

    fn fixture(name: &str) -> Self {
        Self::new(&fixtures().join("submissions").join(name), "ONLINE_JUDGE")
    }

    fn fails_trap(&self, index: usize) -> bool {
        let read = |name| std::fs::read_to_string(fixtures().join(name)).unwrap();
        let given = String::from_utf8(self.output(read("traps.in").as_bytes())).unwrap();
        given.lines().nth(index).unwrap() != read("traps.ans").lines().nth(index).unwrap()
    }

    fn output(&self, input: &[u8]) -> Vec<u8> {
        output_of(&self.program, &[], input).stdout
    }

    /// What its answers to one file of these boards are recognised as.
    fn mistake(&self, format: &'static Format, boards: &[Board]) -> Option<&'static str> {
        let output = self.output(&Test::new(format, boards.to_vec()).input);
        let mut given = str::from_utf8(&output).unwrap().lines();
        name(format, &answered(boards, |_| given.next().unwrap().parse().unwrap()))
    }
}

#[test]
fn the_suite_catches_the_wrong_fixtures_and_their_methods_are_named() {
    let of_side = |side| every_board(side, side, &[Cell::Open, Cell::Wall]);
    let all: Vec<_> = (1..=4).flat_map(of_side).collect();
    let some: Vec<_> = all.iter().step_by(61).cloned().collect();
    let suite = suite(Format::FIRENET, 1);
    let (tests, _) = suite.as_chunks();
    let is_caught = |program: &Compiled| {
        tests.iter().any(|[input, answers]| program.output(&input.bytes) != answers.bytes)
    };
    // Each has its own board in `fixtures/traps.in`, in this order.
    let with_traps = [
        ("WA/lowercase-walls.c", "walls-ignored"),
        ("WA/first-free-cell.c", "first-free-cell"),
        ("WA/cells-minus-pairs.c", "cells-minus-pairs"),
        ("WA/undo-erases-marks.c", "undo-erases-marks"),
        ("WA/marking-stops-early.c", "marking-stops-early"),
        ("WA/miscounted-weights.c", "miscounted-weights"),
        ("WA/looks-one-cell-away.c", "looks-one-cell-away"),
        ("WA/least-degree-greedy.c", "least-degree-greedy"),
    ];
    for (trap, (source, mistake)) in with_traps.into_iter().enumerate() {
        let program = Compiled::fixture(source);
        // This one is wrong on only 16 boards.
        let boards = if mistake == "least-degree-greedy" { &all } else { &some };
        assert_eq!(program.mistake(Format::FIRENET, boards), Some(mistake), "{source}");
        assert!(is_caught(&program), "{source}");
        assert!(program.fails_trap(trap), "{source}");
    }
    let unnamed = Compiled::fixture("WA/state-not-reset.c");
    assert_eq!(unnamed.mistake(Format::FIRENET, &some), None);
    assert!(is_caught(&unnamed));
    assert!(is_caught(&Compiled::fixture("WA/room-for-300-boards.c")));
    assert!(!is_caught(&Compiled::fixture("AC/search.c")));
}

#[test]
fn each_slip_in_a_real_matching_is_named() {
    let source = tempfile::NamedTempFile::with_suffix(".c").unwrap();
    std::fs::write(&source, MATCHING).unwrap();
    let format = Format::named("hdu5093").unwrap();
    let boards = random_boards(220, 12);
    for (slip, expected) in [
        ("KEEPS_ITS_MARKS", "first-free-cell"),
        ("RETURNS_IN_THE_LOOP", "gives-up-after-one-try"),
        ("NUMBERS_FROM_ZERO", "zero-means-free"),
        ("STOPS_AT_THE_ROWS", "rows-for-columns"),
    ] {
        assert_eq!(Compiled::new(source.path(), slip).mistake(format, &boards), Some(expected));
    }
}
