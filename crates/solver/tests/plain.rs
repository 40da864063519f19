//! The plain engine, proved by the independent checks, and then the oracle for the fast one.

use firenet_board::generate::{Density, Generator, Shape, every_board};
use firenet_board::{Board, Cell, check_proof};
use firenet_solver::{Solver, backtrack, plain};

fn proved(board: &Board) -> usize {
    let solution = plain::solve(board).unwrap();
    assert_eq!(check_proof(board, &solution.placement, &solution.cover), Ok(()), "{board:?}");
    assert!(solution.placement.is_sorted());
    for (&at, &run) in solution.placement.iter().zip(&solution.cover) {
        assert_eq!(board.run_through(at, run.axis()), Some(run), "{board:?}");
    }
    solution.placement.len()
}

#[test]
fn it_agrees_with_the_search_on_every_3_by_3_board_with_pits() {
    for board in every_board(3, 3, &[Cell::Open, Cell::Wall, Cell::Pit]) {
        assert_eq!(proved(&board), backtrack::solve(&board).unwrap().len(), "{board:?}");
    }
}

#[test]
fn the_fast_engine_agrees_with_it_on_every_shape() {
    let mut random = Generator::new(1);
    for &shape in Shape::ALL {
        for (largest_side, pits) in [(16, 0.0), (16, 30.0), (40, 0.0), (70, 10.0), (140, 0.0)] {
            let rows = random.between(largest_side / 2, largest_side);
            let cols = random.between(largest_side / 2, largest_side);
            let board = random.board(shape, rows, cols, Density { walls: None, pits }).unwrap();
            assert_eq!(Solver::new().count(&board), proved(&board), "{board:?}");
        }
    }
}

#[test]
fn it_takes_boards_up_to_its_limit_and_no_more() {
    let with_open_cells = |count| {
        let cell = |row, col| if row * 10_000 + col < count { Cell::Open } else { Cell::Wall };
        Board::from_fn(10, 10_000, cell).unwrap()
    };
    assert_eq!(proved(&with_open_cells(plain::MAX_OPEN_CELLS)), 9);
    let refusal = plain::solve(&with_open_cells(plain::MAX_OPEN_CELLS + 1)).unwrap_err();
    assert!(refusal.to_string().ends_with("this board has 90001"), "{refusal}");
}
