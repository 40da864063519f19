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
        let passes = |&index: &usize| cell(index) != Cell::Wall;
        let left = (index - index % cols..index).rev().take_while(passes);
        let above = (index % cols..index).step_by(cols).rev().take_while(passes);
        let in_sight: u32 = left.chain(above).map(|index| 1 << index).sum();
        let safe = legal.iter().filter(|&set| set & in_sight == 0);
        legal.extend(safe.map(|set| set | 1 << index).collect::<Vec<_>>());
    }
    let most = legal.iter().map(|set| set.count_ones()).max();
    legal.retain(|set| Some(set.count_ones()) == most);
    let positions = |set: u32| {
        let members = open.clone().filter(|index| set >> index & 1 == 1);
        members.map(|index| Position::new(index / cols, index % cols)).collect()
    };
    let mut largest: Vec<_> = legal.into_iter().map(positions).collect();
    largest.sort();
    largest
}

fn assert_as_brute_force(board: &Board) {
    let expected = brute_force(board);
    assert_eq!(ways::placements(board).unwrap().collect::<Vec<_>>(), expected, "{board:?}");
    assert_eq!(ways::count(board), Ok(expected.len().into()), "{board:?}");
}

fn with_pits(rows: usize, cols: usize, is_pit: impl Fn(usize, usize) -> bool) -> Board {
    let cell = |row, col| if is_pit(row, col) { Cell::Pit } else { Cell::Open };
    Board::from_fn(rows, cols, cell).unwrap()
}

fn random_board(random: &mut Generator, rows: usize, cols: usize, walls: f64, pits: f64) -> Board {
    random.board(Shape::Random, rows, cols, Density { walls: Some(walls), pits }).unwrap()
}

#[test]
fn every_board_up_to_4_by_4_is_as_brute_force_has_it() {
    for (rows, cols) in (1..=4).flat_map(|rows| (1..=4).map(move |cols| (rows, cols))) {
        every_board(rows, cols, &[Cell::Open, Cell::Wall])
            .for_each(|board| assert_as_brute_force(&board));
    }
}

#[test]
fn rectangles_with_pits_are_as_brute_force_has_them() {
    every_board(2, 4, &[Cell::Open, Cell::Wall, Cell::Pit])
        .for_each(|board| assert_as_brute_force(&board));
    let mut random = Generator::new(1);
    for _ in 0..500 {
        let rows = random.between(3, 8);
        assert_as_brute_force(&random_board(&mut random, rows, 26 / rows, 15.0, 25.0));
    }
}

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
        let (short, long) = (rows.min(cols), rows.max(cols));
        let falling: BigUint = (long - short + 1..=long).product();
        assert_eq!(ways::count(&with_pits(rows, cols, |_, _| false)), Ok(falling));
    }
    // Rooms of 3 × 3, each with 3! ways.
    let cell = |row, col| if row % 4 == 3 || col % 4 == 3 { Cell::Wall } else { Cell::Open };
    let rooms = Board::from_fn(16, MAX_SIDE, cell).unwrap();
    assert_eq!(ways::count(&rooms), Ok(BigUint::from(6_u8).pow(MAX_SIDE as u32)));
}

/// Two columns whose runs overlap like bricks, and all get a blockhouse. Each stretch of three rows
/// serves a run that ends there and one that goes on. It is one part, so sums carry through many digits.
#[test]
fn a_chain_of_column_runs_follows_its_recurrence() {
    let stretches = 1000;
    let cell = |row: usize, col: usize| match (row % 4, row / 4 % 2 == col) {
        (3, true) => Cell::Wall,
        (3, false) => Cell::Pit,
        _ => Cell::Open,
    };
    let chain = Board::from_fn(4 * stretches, 2, cell).unwrap();
    // The ways in which the run that goes on has its blockhouse already, and in which it has not.
    let (mut full, mut empty) = (BigUint::ZERO, BigUint::from(1_u8));
    for _ in 0..stretches {
        (full, empty) = (&full * 3_u8 + &empty * 6_u8, &full + &empty * 3_u8);
    }
    assert_eq!(ways::count(&chain), Ok(full));
}

#[test]
fn listing_and_counting_agree_past_brute_force() {
    let (mut random, mut compared) = (Generator::new(2), 0);
    for _ in 0..60 {
        let (rows, cols) = (random.between(6, 16), random.between(6, 16));
        let board = random_board(&mut random, rows, cols, 30.0, 45.0);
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
        // The engines' placements are among them, so none of those sorts before the first.
        let found = [Solver::new().solve(&board), plain::solve(&board).unwrap()];
        for placement in found.map(|solution| solution.placement) {
            assert!(first.contains(&placement) || first[19] < placement, "{shape:?}");
            assert!(first.iter().all(|listed| listed.len() == placement.len()), "{shape:?}");
        }
        assert!(first.iter().all(|listed| check_placement(&board, listed).is_ok()), "{shape:?}");
    }
}

#[test]
fn what_is_past_a_limit_is_refused() {
    let empty = |rows, cols| with_pits(rows, cols, |_, _| false);
    assert_eq!(ways::count(&empty(18, 17)), Err(TooLarge::ShorterSide(17)));
    assert_eq!(ways::placements(&empty(500, 501)).err(), Some(TooLarge::OpenCells(250_500)));
    assert!(ways::placements(&empty(500, 500)).is_ok());

    let sparse = random_board(&mut Generator::new(4), MAX_SIDE, 16, 5.0, 0.0);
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
