//! Listing and counting the largest placements, against brute force and closed forms.

use firenet_board::generate::{Density, Generator, Shape, every_board};
use firenet_board::{Board, Cell, MAX_SIDE, Position, check_placement};
use firenet_solver::ways::{self, BigUint, TooLarge};
use firenet_solver::{Solver, plain};

/// Builds every legal placement as a set of up to 32 cells, and keeps the largest.
fn brute_force(board: &Board) -> Vec<Vec<Position>> {
    let cols = board.cols();
    let cell = |index: usize| board.cell(index / cols, index % cols);
    let open = (0..board.rows() * cols).filter(|&index| cell(index) == Cell::Open);
    let mut legal = vec![0_u32];
    for index in open.clone() {
        let is_clear = |&index: &usize| cell(index) != Cell::Wall;
        let start_of_row = index - index % cols;
        let top_of_column = index % cols;
        let left = (start_of_row..index).rev().take_while(is_clear);
        let above = (top_of_column..index).step_by(cols).rev().take_while(is_clear);
        let in_sight: u32 = left.chain(above).map(|index| 1 << index).sum();
        let safe = legal.iter().filter(|&set| set & in_sight == 0);
        let with_this_cell: Vec<_> = safe.map(|set| set | (1 << index)).collect();
        legal.extend(with_this_cell);
    }
    let most = legal.iter().map(|set| set.count_ones()).max();
    legal.retain(|set| Some(set.count_ones()) == most);
    let positions = |set: u32| {
        let members = open.clone().filter(|index| (set >> index) & 1 == 1);
        members.map(|index| Position::new(index / cols, index % cols)).collect()
    };
    let mut largest: Vec<_> = legal.into_iter().map(positions).collect();
    largest.sort();
    largest
}

fn assert_agrees_with_brute_force(board: &Board) {
    let expected = brute_force(board);
    assert_eq!(ways::placements(board).unwrap().collect::<Vec<_>>(), expected, "{board:?}");
    assert_eq!(ways::count(board), Ok(expected.len().into()), "{board:?}");
}

fn with_pits(rows: usize, cols: usize, is_pit: impl Fn(usize, usize) -> bool) -> Board {
    let cell = |row, col| if is_pit(row, col) { Cell::Pit } else { Cell::Open };
    Board::from_fn(rows, cols, cell).unwrap()
}

fn empty(rows: usize, cols: usize) -> Board {
    Board::from_fn(rows, cols, |_, _| Cell::Open).unwrap()
}

fn random_board(random: &mut Generator, rows: usize, cols: usize, density: Density) -> Board {
    random.board(Shape::Random, rows, cols, density).unwrap()
}

#[test]
fn every_board_up_to_4_by_4_agrees_with_brute_force() {
    for rows in 1..=4 {
        for cols in 1..=4 {
            for board in every_board(rows, cols, &[Cell::Open, Cell::Wall]) {
                assert_agrees_with_brute_force(&board);
            }
        }
    }
}

#[test]
fn rectangles_with_pits_agree_with_brute_force() {
    for board in every_board(2, 4, &[Cell::Open, Cell::Wall, Cell::Pit]) {
        assert_agrees_with_brute_force(&board);
    }
    let mut random = Generator::new(1);
    let density = Density { walls: Some(15.0), pits: 25.0 };
    let max_cells = 26;
    for _ in 0..500 {
        let rows = random.between(3, 8);
        assert_agrees_with_brute_force(&random_board(&mut random, rows, max_cells / rows, density));
    }
}

/// Those count the ways on a square with no pits, with a diagonal of them, and with two diagonals.
#[test]
fn factorials_derangements_and_menage_numbers() {
    let factorial = |n: usize| (1..=n as i128).product::<i128>();
    let choose = |n, k| factorial(n) / factorial(k) / factorial(n - k);
    for n in 3..=16 {
        let alternating = |term: &dyn Fn(usize) -> i128| -> i128 {
            (0..=n).map(|k| (-1_i128).pow(k as u32) * term(k) * factorial(n - k)).sum()
        };
        // By inclusion and exclusion; the second is Touchard's formula.
        let derangements = alternating(&|k| choose(n, k));
        let menages = alternating(&|k| 2 * n as i128 * choose(2 * n - k, k) / (2 * n - k) as i128);
        for (diagonals, expected) in [factorial(n), derangements, menages].into_iter().enumerate() {
            let board = with_pits(n, n, |row, col| (n + col - row) % n < diagonals);
            assert_eq!(ways::count(&board), Ok((expected as u128).into()), "{board:?}");
            if n <= 7 {
                assert_eq!(ways::placements(&board).unwrap().count() as i128, expected);
            }
        }
    }
}

#[test]
fn long_boards_have_their_closed_forms() {
    for (rows, cols) in [(MAX_SIDE, 5), (3, MAX_SIDE), (16, 20)] {
        let short = rows.min(cols);
        let long = rows.max(cols);
        let falling_factorial: BigUint = (long - short + 1..=long).product();
        assert_eq!(ways::count(&empty(rows, cols)), Ok(falling_factorial));
    }
    // Rooms of 3 × 3, each with 3! ways.
    let cell = |row, col| if row % 4 == 3 || col % 4 == 3 { Cell::Wall } else { Cell::Open };
    let rooms = Board::from_fn(16, MAX_SIDE, cell).unwrap();
    assert_eq!(ways::count(&rooms), Ok(BigUint::from(6_u8).pow(MAX_SIDE as u32)));
}

/// The board has two columns, whose runs overlap like bricks and all get a blockhouse. Each stretch
/// of three open rows crosses a run that ends there and a run that goes on. The board is a single
/// part, so its sums carry through many digits.
#[test]
fn a_chain_of_column_runs_follows_its_recurrence() {
    let stretches = 1000;
    let cell = |row: usize, col: usize| {
        let ending_col = row / 4 % 2;
        match row % 4 {
            0..3 => Cell::Open,
            _ if col == ending_col => Cell::Wall,
            _ => Cell::Pit,
        }
    };
    let chain = Board::from_fn(4 * stretches, 2, cell).unwrap();
    // The ways in which the run that goes on has its blockhouse already, and in which it has not.
    let mut full = BigUint::ZERO;
    let mut empty = BigUint::from(1_u8);
    for _ in 0..stretches {
        let next_full = &full * 3_u8 + &empty * 6_u8;
        empty = &full + &empty * 3_u8;
        full = next_full;
    }
    assert_eq!(ways::count(&chain), Ok(full));
}

#[test]
fn listing_and_counting_agree_on_boards_too_large_for_brute_force() {
    let mut random = Generator::new(2);
    let density = Density { walls: Some(30.0), pits: 45.0 };
    let mut compared = 0;
    for _ in 0..60 {
        let rows = random.between(6, 16);
        let cols = random.between(6, 16);
        let board = random_board(&mut random, rows, cols, density);
        let count = ways::count(&board).unwrap();
        if count < 5000_u32.into() {
            assert_eq!(count, ways::placements(&board).unwrap().count().into(), "{board:?}");
            compared += 1;
        }
    }
    assert!(compared > 20, "{compared}");
}

#[test]
fn the_first_twenty_of_large_boards_are_largest_and_in_order() {
    for &shape in Shape::ALL {
        let board = Generator::new(3).board(shape, 100, 100, Density::default()).unwrap();
        let first: Vec<_> = ways::placements(&board).unwrap().take(20).collect();
        assert!(first.is_sorted_by(|earlier, later| earlier < later), "{shape:?}");
        // An engine's placement is in the whole list, so it is one of these or comes after them.
        let found = [Solver::new().solve(&board), plain::solve(&board).unwrap()];
        for placement in found.map(|solution| solution.placement) {
            assert!(first.contains(&placement) || first[19] < placement, "{shape:?}");
            assert!(first.iter().all(|listed| listed.len() == placement.len()), "{shape:?}");
        }
        assert!(first.iter().all(|listed| check_placement(&board, listed).is_ok()), "{shape:?}");
    }
}

#[test]
fn what_exceeds_a_limit_is_refused() {
    assert_eq!(ways::count(&empty(18, 17)), Err(TooLarge::ShorterSide(17)));
    assert_eq!(ways::placements(&empty(500, 501)).err(), Some(TooLarge::OpenCells(250_500)));
    assert!(ways::placements(&empty(500, 500)).is_ok());

    let few_walls = Density { walls: Some(5.0), pits: 0.0 };
    let sparse = random_board(&mut Generator::new(4), MAX_SIDE, 16, few_walls);
    assert!(matches!(ways::count(&sparse), Err(TooLarge::Steps(_))));

    // A long, narrow part makes the tallies long, and a hall at its end makes them many.
    let cell = |row: usize, col: usize| match (row, col) {
        (16_360.., _) => Cell::Open,
        (_, 4..) => Cell::Pit,
        _ if row % 8 == 2 * col => Cell::Wall,
        _ => Cell::Open,
    };
    let funnel = Board::from_fn(MAX_SIDE, 16, cell).unwrap();
    assert!(matches!(ways::count(&funnel), Err(TooLarge::Bytes(_))));
}
