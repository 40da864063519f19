//! The fast paths against the walks, on right lists and on lists with a fault or two.

use super::{bits, walk_cover, walk_placement};
use crate::generate::{Density, Generator, Shape};
use crate::{Axis, Board, Cell, Position, Run};

fn board(random: &mut Generator) -> Board {
    let (rows, cols) = (random.between(1, 5), [1, 3, 63, 64, 65, 130][random.between(0, 5)]);
    let density = Density { walls: Some([1.0, 30.0][random.between(0, 1)]), pits: 20.0 };
    random.board(Shape::Random, rows, cols, density).unwrap()
}

/// It may be just off the board.
fn position(random: &mut Generator, board: &Board) -> Position {
    Position::new(random.between(0, board.rows()), random.between(0, board.cols()))
}

#[test]
fn placements_get_the_walks_verdict() {
    let (mut random, mut verdicts) = (Generator::new(1), [0; 2]);
    for _ in 0..300 {
        let (board, mut placement) = (board(&mut random), Vec::new());
        for _ in 0..30 {
            placement.push(position(&mut random, &board));
            let is_legal = walk_placement(&board, &placement).is_ok();
            assert_eq!(bits::is_legal(&board, &placement), is_legal, "{placement:?}{board:?}");
            placement.truncate(placement.len() - usize::from(!is_legal));
            verdicts[usize::from(is_legal)] += 1;
        }
    }
    assert!(verdicts.iter().all(|&count| count > 1000), "{verdicts:?}");
}

#[test]
fn covers_get_the_walks_verdict() {
    let (mut random, mut verdicts) = (Generator::new(2), [0; 2]);
    for _ in 0..300 {
        let (board, mut cover) = (board(&mut random), Vec::new());
        for index in 0..board.rows() * board.cols() {
            let at = Position::new(index / board.cols(), index % board.cols());
            let runs = [Axis::Row, Axis::Column].map(|axis| board.run_through(at, axis));
            let is_covered = runs.iter().flatten().any(|run| cover.contains(run));
            if board.cell(at.row(), at.col()) == Cell::Open && !is_covered {
                cover.extend(runs[random.between(0, 1)]);
            }
        }
        for faults in (0..30).map(|round| round % 3) {
            let mut cover = cover.clone();
            (0..faults).for_each(|_| spoil(&mut random, &mut cover));
            let is_cover = walk_cover(&board, &cover).is_ok();
            assert_eq!(bits::is_cover(&board, &cover), is_cover, "{cover:?}{board:?}");
            verdicts[usize::from(is_cover)] += 1;
        }
    }
    assert!(verdicts.iter().all(|&count| count > 1000), "{verdicts:?}");
}

/// Drops a run, repeats one, or moves one's line or ends.
fn spoil(random: &mut Generator, cover: &mut Vec<Run>) {
    let Some(last) = cover.len().checked_sub(1) else { return };
    let run = cover.swap_remove(random.between(0, last));
    let mut numbers = [run.line(), run.first(), run.last()];
    match random.between(0, 7) {
        0 => {}
        1 => cover.extend([run; 2]),
        kind => {
            numbers[kind % 3] = (numbers[kind % 3] + random.between(0, 6)).wrapping_sub(3);
            cover.push(Run::new(run.axis(), numbers[0], numbers[1], numbers[2]));
        }
    }
}
