//! The catalogue, held against its own methods and against faults that it does not know.

use std::collections::BTreeSet;

use firenet_board::generate::{Density, Generator, Shape};
use firenet_board::{Board, Cell, check_placement};
use firenet_parser::Format;
use firenet_problem::mistakes::{Answered, catalogue, recognise};
use firenet_solver::Solver;

fn right(board: &Board) -> i64 {
    Solver::new().count(board) as i64
}

pub fn answered(boards: &[Board], mut program: impl FnMut(&Board) -> i64) -> Vec<Answered> {
    let answer = |board: &Board| Answered {
        board: board.clone(),
        right: right(board),
        given: program(board),
    };
    boards.iter().map(answer).collect()
}

pub fn name(format: &Format, answers: &[Answered]) -> Option<&'static str> {
    recognise(format, answers).map(|mistake| mistake.name)
}

/// Rectangles with pits.
pub fn random_boards(count: usize, largest_side: usize) -> Vec<Board> {
    let mut random = Generator::new(13);
    let board = |_| {
        let rows = random.between(1, largest_side);
        let cols = random.between(1, largest_side);
        let walls = random.between(5, 40) as f64;
        let pits = random.between(0, 20) as f64;
        random.board(Shape::Random, rows, cols, Density { walls: Some(walls), pits }).unwrap()
    };
    (0..count).map(board).collect()
}

#[test]
fn every_mistake_can_be_told_from_all_others() {
    let mut named = BTreeSet::new();
    let mut boards = random_boards(400, 4);
    let small = boards.len();
    boards.extend(random_boards(200, 36));
    for variants in catalogue().chunk_by(|left, right| left.name == right.name) {
        // The last variant of this one has room for the runs of all these boards.
        let is_about_room = variants[0].name == "room-for-too-few-runs";
        let mistake = if is_about_room { &variants[0] } else { variants.last().unwrap() };
        let follows = |boards: &[Board]| boards.iter().all(|board| mistake.answer(board).is_some());
        let boards = if follows(&boards) { &boards } else { &boards[..small] };
        // It is right or never ends, so there are no wrong answers to know it by.
        if mistake.name != "seen-reset-in-recursion" {
            let answers = answered(boards, |board| mistake.answer(board).unwrap());
            assert_eq!(name(Format::GRID, &answers), Some(mistake.name));
        }
        assert!(named.insert(mistake.name), "{} has two entries", mistake.name);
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
    let boards = random_boards(200, 6);
    let mut often_wrong = 0;
    let mut check = |is_hit: &dyn Fn(&Board) -> bool| {
        for error in [-1, 1] {
            let faulty = |board: &Board| right(board) + if is_hit(board) { error } else { 0 };
            let answers = answered(&boards, faulty);
            if answers.iter().filter(|answer| answer.given != answer.right).count() > 10 {
                often_wrong += 1;
            }
            for tried in [20, 50, boards.len()] {
                assert_eq!(name(Format::GRID, &answers[..tried]), None, "{error} {tried}");
            }
        }
    };
    for measure in measures {
        for holds in conditions {
            for k in 1..=8 {
                check(&|board| holds(measure(board), k));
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
