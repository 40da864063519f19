//! The catalogue, held against real wrong programs and against faults that it does not know.

use std::collections::BTreeSet;

use firenet_board::generate::{Density, Generator, Shape};
use firenet_board::{Board, Cell, check_placement};
use firenet_judge::{Answered, catalogue, recognise};
use firenet_parser::Format;
use firenet_solver::Solver;

fn right(board: &Board) -> i64 {
    Solver::new().count(board) as i64
}

fn answered(boards: &[Board], mut program: impl FnMut(&Board) -> i64) -> Vec<Answered> {
    let answer = |board: &Board| Answered {
        board: board.clone(),
        right: right(board),
        given: program(board),
    };
    boards.iter().map(answer).collect()
}

fn name(format: &Format, answers: &[Answered]) -> Option<&'static str> {
    recognise(format, answers).map(|mistake| mistake.name)
}

/// Rectangles with pits.
fn random_boards(count: usize, largest_side: usize) -> Vec<Board> {
    let mut random = Generator::new(13);
    let board = |_| {
        let [rows, cols, walls, pits] = [(1, largest_side), (1, largest_side), (5, 40), (0, 20)]
            .map(|(low, high)| random.between(low, high));
        let density = Density { walls: Some(walls as f64), pits: pits as f64 };
        random.board(Shape::Random, rows, cols, density).unwrap()
    };
    (0..count).map(board).collect()
}

#[cfg(target_os = "linux")]
mod compiled {
    use std::path::Path;
    use std::time::Duration;

    use firenet_board::generate::every_board;
    use firenet_judge::{Build, Limits, Program, Submission, suite};
    use firenet_parser::Writer;

    use super::*;

    const MATCHING: &str = r#"
        #include <stdio.h>
        #include <string.h>
        enum { FIRST = 1 };
        int degree[99], edge[99][16], mate[99], seen[99];
        int augment(int run) {
            for (int i = 0; i < degree[run]; i++) {
                int other = edge[run][i];
                if (seen[other]) continue;
                seen[other] = 1;
                if (!mate[other] || augment(mate[other])) return mate[other] = run, 1;
            } /* next */
            return 0;
        }
        int main(void) {
            int boards, rows, cols;
            for (scanf("%d", &boards); boards-- && scanf("%d%d", &rows, &cols);) {
                int down[16] = {0}, runs = FIRST, downs = 0, answer = 0;
                memset(degree, 0, sizeof degree), memset(mate, 0, sizeof mate);
                for (int i = 0; i < 99; i++) seen[i] = 0;
                char line[16];
                for (int row = 0; row < rows && scanf("%15s", line); row++)
                    for (int col = 0, across = -1; col < cols; col++) {
                        if (line[col] == '#') across = -1, down[col] = 0;
                        if (line[col] != '*') continue;
                        if (across < 0) across = runs++;
                        if (!down[col]) down[col] = ++downs;
                        edge[across][degree[across]++] = down[col];
                    }
                for (int run = FIRST; run < runs; run++) {
                    memset(seen, 0, sizeof seen);
                    answer += augment(run);
                }
                printf("%d\n", answer);
            }
        }"#;

    fn compile(source: &Path) -> Program {
        match firenet_judge::build(&Submission::Path(source.into()), &Default::default(), &|| false)
        {
            Ok(Build::Ready(program)) => *program,
            _ => panic!("{} did not build", source.display()),
        }
    }

    fn fixture(name: &str) -> Program {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures/submissions/WA");
        compile(&folder.join(name).with_extension("c"))
    }

    fn output(program: &Program, input: &[u8]) -> Vec<u8> {
        let limits = Limits::new(Duration::from_secs(60), 256);
        program.execute(input, limits, &|| false).unwrap().stdout
    }

    /// What a program's real answers to one file of these boards are recognised as.
    fn name_for(
        program: &Program,
        format: &'static Format,
        boards: &[Board],
    ) -> Option<&'static str> {
        let mut input = Writer::new(Vec::new(), format, boards.len()).unwrap();
        boards.iter().for_each(|board| input.board(board, &[]).unwrap());
        let output = output(program, &input.finish().unwrap());
        let mut given = str::from_utf8(&output).unwrap().lines();
        name(format, &answered(boards, |_| given.next().unwrap().parse().unwrap()))
    }

    #[test]
    fn the_suite_catches_the_wrong_fixtures_and_their_methods_are_named() {
        let boards = (1..=4).flat_map(|side| every_board(side, side, &[Cell::Open, Cell::Wall]));
        let all: Vec<_> = boards.collect();
        let some: Vec<_> = all.iter().step_by(61).cloned().collect();
        let suite = suite(Format::FIRENET, 1);
        let is_caught = |program: &Program| {
            let mut tests = suite.as_chunks().0.iter();
            tests.any(|[(_, input), (_, answers)]| output(program, input) != *answers)
        };
        for (source, boards, expected) in [
            ("cells-minus-pairs", &some, Some("cells-minus-pairs")),
            ("first-free-cell", &some, Some("first-free-cell")),
            ("least-degree-greedy", &all, Some("least-degree-greedy")),
            ("looks-one-cell-away", &some, Some("looks-one-cell-away")),
            ("lowercase-walls", &some, Some("walls-ignored")),
            ("marking-stops-early", &some, Some("marking-stops-early")),
            ("miscounted-weights", &some, Some("miscounted-weights")),
            ("undo-erases-marks", &some, Some("undo-erases-marks")),
            ("state-not-reset", &some, None),
        ] {
            let program = fixture(source);
            assert_eq!(name_for(&program, Format::FIRENET, boards), expected, "{source}");
            assert!(is_caught(&program), "{source}");
        }
        assert!(is_caught(&fixture("room-for-300-boards")));
        assert!(!is_caught(&fixture("../AC/search")));
    }

    #[test]
    fn each_slip_in_a_real_matching_is_named() {
        let (folder, format) = (tempfile::tempdir().unwrap(), Format::named("hdu5093").unwrap());
        let boards = random_boards(220, 12);
        for (expected, right, slip) in [
            ("first-free-cell", "memset(seen, 0, sizeof seen);", ""),
            ("gives-up-after-one-try", "} /* next */", "return 0; }"),
            ("zero-means-free", "FIRST = 1", "FIRST = 0"),
            ("rows-for-columns", "col < cols", "col < rows && col < cols"),
        ] {
            let path = folder.path().join("matching.c");
            std::fs::write(&path, MATCHING.replace(right, slip)).unwrap();
            assert_eq!(name_for(&compile(&path), format, &boards), Some(expected));
        }
    }
}

#[test]
fn every_mistake_can_be_told_from_all_others() {
    let (mut boards, mut named) = (random_boards(400, 4), BTreeSet::new());
    let small = boards.len();
    boards.extend(random_boards(200, 36));
    for variants in catalogue().chunk_by(|left, right| left.name == right.name) {
        let mistake = variants.last().unwrap();
        let mistake = if mistake.name == "room-for-too-few-runs" { &variants[0] } else { mistake };
        let follows = |boards: &[Board]| boards.iter().all(|board| mistake.answer(board).is_some());
        let boards = if follows(&boards) { &boards } else { &boards[..small] };
        // It is right or never ends, so there are no wrong answers to know it by.
        if mistake.name != "seen-reset-in-recursion" {
            let answers = answered(boards, |board| mistake.answer(board).unwrap());
            assert_eq!(name(Format::GRID, &answers), Some(mistake.name));
        }
        assert!(named.insert(mistake.name), "{} has two rows", mistake.name);
        assert_eq!(mistake.explanation.matches(". ").count(), 1, "{}", mistake.name);
    }
}

#[test]
fn made_up_faults_are_not_named() {
    let measures: [fn(&Board) -> i64; 8] = [
        right,
        |board| board.rows() as i64,
        |board| board.cols() as i64,
        |board| (board.rows() * board.cols()) as i64,
        |board| board.count(Cell::Open) as i64,
        |board| board.count(Cell::Wall) as i64,
        |board| board.count(Cell::Pit) as i64,
        |board| board.open_bits(0)[0] as i64,
    ];
    let conditions: [fn(i64, i64) -> bool; 3] =
        [|value, k| value == k, |value, k| value > k, |value, k| value % (k + 1) == 0];
    let (boards, mut often_wrong) = (random_boards(200, 6), 0);
    for (measure, holds) in measures.iter().flat_map(|one| conditions.map(|other| (one, other))) {
        for (k, error) in (1..=8).flat_map(|k| [(k, -1), (k, 1)]) {
            let faulty = |board: &Board| right(board) + error * i64::from(holds(measure(board), k));
            let answers = answered(&boards, faulty);
            often_wrong += usize::from(answers.iter().filter(|a| a.given != a.right).count() > 10);
            for tried in [20, 50, boards.len()] {
                assert_eq!(name(Format::GRID, &answers[..tried]), None, "{k} {error} {tried}");
            }
        }
    }
    assert!(often_wrong > 200, "{often_wrong}");
}

#[test]
fn nothing_is_named_on_thin_or_uncomputed_evidence() {
    let undo = catalogue().iter().find(|mistake| mistake.name == "undo-erases-marks").unwrap();
    let answers = answered(&random_boards(2000, 4), |board| undo.answer(board).unwrap());
    let with = |extra: Answered| [answers.clone(), vec![extra]].concat();
    assert_eq!(name(Format::GRID, &answers), Some(undo.name));

    let one_differs = Answered { board: ".".parse().unwrap(), right: 1, given: 0 };
    assert_eq!(name(Format::GRID, &with(one_differs)), None);

    let too_large = Board::from_fn(9, 9, |_, _| Cell::Open).unwrap();
    assert_eq!(undo.answer(&too_large), None);
    assert_eq!(name(Format::GRID, &with(Answered { board: too_large, right: 9, given: 9 })), None);

    let (wrong, right): (Vec<_>, Vec<_>) = answers.into_iter().partition(|a| a.given != a.right);
    assert_eq!(name(Format::GRID, &[right, vec![wrong[0].clone(); 50]].concat()), None);
}

#[test]
fn two_explanations_of_the_same_answers_name_neither() {
    // On one row, ignoring the walls and shooting through them both give 1.
    let boards: Vec<Board> =
        (1..=9).map(|walls| format!(".{}.", "X".repeat(walls)).parse().unwrap()).collect();
    assert_eq!(name(Format::GRID, &answered(&boards, |_| 1)), None);
}

#[test]
fn a_greedy_placement_is_legal_on_the_board_as_written() {
    let boards = random_boards(40, 7);
    for mistake in catalogue().iter().filter(|mistake| mistake.name.contains("greedy")) {
        for board in &boards {
            let placement = mistake.placement(board).unwrap();
            assert_eq!(check_placement(board, &placement), Ok(()), "{mistake:?}");
            assert_eq!(Some(placement.len() as i64), mistake.answer(board));
        }
    }
}
