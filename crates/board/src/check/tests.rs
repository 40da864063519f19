//! The fast paths against the walks, on right lists and on lists with a fault or two.

use super::{bits, walk_cover, walk_placement};
use crate::generate::{Density, Generator, Shape};
use crate::{Axis, Board, Cell, Position, Run};

fn pick<T: Copy>(random: &mut Generator, choices: &[T]) -> T {
    choices[random.between(0, choices.len() - 1)]
}

/// Its width is on either side of a word's end.
fn random_board(random: &mut Generator) -> Board {
    let rows = random.between(1, 5);
    let cols = pick(random, &[1, 3, 63, 64, 65, 130]);
    let density = Density { walls: Some(pick(random, &[1.0, 30.0])), pits: 20.0 };
    random.board(Shape::Random, rows, cols, density).unwrap()
}

/// It may be just off the board.
fn random_position(random: &mut Generator, board: &Board) -> Position {
    Position::new(random.between(0, board.rows()), random.between(0, board.cols()))
}

fn random_cover(random: &mut Generator, board: &Board) -> Vec<Run> {
    let mut cover = Vec::new();
    for row in 0..board.rows() {
        for col in (0..board.cols()).filter(|&col| board.cell(row, col) == Cell::Open) {
            let at = Position::new(row, col);
            let runs = [Axis::Row, Axis::Column].map(|axis| board.run_through(at, axis).unwrap());
            if !runs.iter().any(|run| cover.contains(run)) {
                cover.push(pick(random, &runs));
            }
        }
    }
    cover
}

/// Drops a run, repeats one, or moves the line or an end of one by up to three cells.
fn spoil(random: &mut Generator, cover: &mut Vec<Run>) {
    if cover.is_empty() {
        return;
    }
    let run = cover.swap_remove(random.between(0, cover.len() - 1));
    let fault = random.between(0, 7);
    let mut moved = |index: usize| (index + random.between(0, 6)).wrapping_sub(3);
    match fault {
        0 => {}
        1 => cover.extend([run, run]),
        2 | 3 => cover.push(Run::new(run.axis(), moved(run.line()), run.first(), run.last())),
        4 | 5 => cover.push(Run::new(run.axis(), run.line(), moved(run.first()), run.last())),
        _ => cover.push(Run::new(run.axis(), run.line(), run.first(), moved(run.last()))),
    }
}

/// Agreement means little unless the lists were often right and often wrong.
fn assert_both_are_common(verdicts: &[bool]) {
    let right = verdicts.iter().filter(|&&is_right| is_right).count();
    let wrong = verdicts.len() - right;
    assert!(right > 1000 && wrong > 1000, "{right} right and {wrong} wrong");
}

#[test]
fn placements_get_the_walks_verdict() {
    let mut random = Generator::new(1);
    let mut verdicts = Vec::new();
    for _ in 0..300 {
        let board = random_board(&mut random);
        let mut placement = Vec::new();
        for _ in 0..30 {
            placement.push(random_position(&mut random, &board));
            let is_legal = walk_placement(&board, &placement).is_ok();
            assert_eq!(bits::is_legal(&board, &placement), is_legal, "{placement:?}{board:?}");
            verdicts.push(is_legal);
            if !is_legal {
                placement.pop();
            }
        }
    }
    assert_both_are_common(&verdicts);
}

#[test]
fn covers_get_the_walks_verdict() {
    let mut random = Generator::new(2);
    let mut verdicts = Vec::new();
    for _ in 0..300 {
        let board = random_board(&mut random);
        let right_cover = random_cover(&mut random, &board);
        for faults in [0, 1, 2].repeat(10) {
            let mut cover = right_cover.clone();
            for _ in 0..faults {
                spoil(&mut random, &mut cover);
            }
            let is_cover = walk_cover(&board, &cover).is_ok();
            assert_eq!(bits::is_cover(&board, &cover), is_cover, "{cover:?}{board:?}");
            verdicts.push(is_cover);
        }
    }
    assert_both_are_common(&verdicts);
}
