//! The engines against each other, against the independent checks, and against closed forms.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::sync::Mutex;

use firenet_board::generate::{Density, Generator, Shape, every_board};
use firenet_board::{Board, Cell, MAX_SIDE, SmallBoard, TinyBoard, check_placement, check_proof};
use firenet_solver::{Solver, Tuning, backtrack, table};

/// The answer, once a placement and a cover have proved it.
fn proved(board: &Board, solver: Solver<'_>) -> usize {
    let solution = solver.solve(board);
    assert_eq!(check_proof(board, &solution.placement, &solution.cover), Ok(()), "{board:?}");
    assert_eq!(solver.count(board), solution.placement.len(), "{board:?}");
    if let Some(small) = SmallBoard::new(board) {
        assert_eq!(solver.count_small(&small), solution.placement.len(), "{board:?}");
    }
    assert!(solution.placement.is_sorted());
    solution.placement.len()
}

/// The answer of the backtracking engine.
fn searched(board: &Board) -> usize {
    let placement = backtrack::solve(board).unwrap();
    assert_eq!(check_placement(board, &placement), Ok(()), "{board:?}");
    placement.len()
}

/// Up to 36% of it is walls, with low shares the most common, and up to 60% of the rest is pits.
fn random_board(random: &mut Generator, shape: Shape, sides: RangeInclusive<usize>) -> Board {
    let rows = random.between(*sides.start(), *sides.end());
    let cols = random.between(*sides.start(), *sides.end());
    let density = Density {
        walls: Some(random.between(0, 6).pow(2) as f64),
        pits: (random.between(0, 3) * 20) as f64,
    };
    random.board(shape, rows, cols, density).unwrap()
}

fn draw(shape: Shape, rows: usize, cols: usize) -> Board {
    Generator::new(0).board(shape, rows, cols, Density::default()).unwrap()
}

fn square_with_5_percent_walls(side: usize, seed: u64) -> Board {
    let density = Density { walls: Some(5.0), pits: 0.0 };
    Generator::new(seed).board(Shape::Random, side, side, density).unwrap()
}

/// Each shape once, and then this many more random boards.
fn every_shape_and_random(more: usize) -> impl Iterator<Item = Shape> {
    Shape::ALL.iter().copied().chain(std::iter::repeat_n(Shape::Random, more))
}

/// A square board, mirrored and turned in every way.
fn eight_orientations(board: &Board) -> Vec<Board> {
    let side = board.rows();
    let mirrored = |board: &Board| {
        Board::from_fn(side, side, |row, col| board.cell(row, side - 1 - col)).unwrap()
    };
    let turned = |board: &Board| {
        Some(Board::from_fn(side, side, |row, col| board.cell(side - 1 - col, row)).unwrap())
    };
    let turns = std::iter::successors(Some(board.clone()), turned).take(4);
    turns.flat_map(|board| [mirrored(&board), board]).collect()
}

#[test]
fn all_engines_agree_on_every_board_of_the_statement() {
    let mut boards = 0;
    for board in (1..=4).flat_map(|side| every_board(side, side, &[Cell::Open, Cell::Wall])) {
        let expected = searched(&board);
        let looked_up = table::count(TinyBoard::new(&board).unwrap());
        assert_eq!(usize::from(looked_up), expected, "{board:?}");
        assert_eq!(proved(&board, Solver::new()), expected, "{board:?}");
        boards += 1;
    }
    assert_eq!(boards, 66_066);
}

#[test]
fn engines_agree_on_rectangles_with_pits() {
    let mut random = Generator::new(1);
    for _ in 0..1000 {
        let board = random_board(&mut random, Shape::Random, 1..=6);
        assert_eq!(proved(&board, Solver::new()), searched(&board), "{board:?}");
    }
}

#[test]
fn counts_are_proved_around_the_small_matchers_limits() {
    let mut random = Generator::new(2);
    for _ in 0..3000 {
        proved(&random_board(&mut random, Shape::Random, 8..=17), Solver::new());
    }
}

/// The sizes span each width of set, and both sides of the limits on sides and on walls.
#[test]
fn counts_are_proved_on_narrow_boards_with_few_walls() {
    let mut random = Generator::new(9);
    for _ in 0..600 {
        let rows = random.between(1, 65);
        let cols = random.between(1, 65);
        let density = Density { walls: Some(random.between(0, 18) as f64), pits: 0.0 };
        proved(&random.board(Shape::Random, rows, cols, density).unwrap(), Solver::new());
    }
}

/// Rooms of 2 × 2 leave peeling nothing, and each has two runs of either kind.
#[test]
fn counts_are_right_around_every_size_of_set() {
    const ROOMS_PER_ROW: usize = 30;
    let rooms_that_fill_a_set = [64, 128, 256, 384, 512];
    for rooms in rooms_that_fill_a_set.into_iter().flat_map(|rooms| [rooms, rooms + 1]) {
        let cell = |row: usize, col: usize| {
            let room = row / 3 * ROOMS_PER_ROW + col / 3;
            let is_open = row % 3 < 2 && col % 3 < 2 && room < rooms;
            if is_open { Cell::Open } else { Cell::Wall }
        };
        let board = Board::from_fn(60, 3 * ROOMS_PER_ROW - 1, cell).unwrap();
        assert_eq!(proved(&board, Solver::new()), 2 * rooms);
    }
    let mut random = Generator::new(6);
    for _ in 0..300 {
        proved(&random_board(&mut random, Shape::Random, 17..=135), Solver::new());
    }
}

#[test]
fn first_fit_alone_is_exact_when_it_may_search_for_ever() {
    let mut random = Generator::new(5);
    let tuning =
        Tuning { dense_runs: 0, steps_per_run: usize::MAX, rows_per_step: 0, ..Tuning::default() };
    for shape in every_shape_and_random(150) {
        let board = random_board(&mut random, shape, 17..=135);
        // Only the stages after first-fit report progress.
        let later_stage = |_| panic!("first-fit gave up on {board:?}");
        proved(&board, Solver::new().tuned(tuning).on_progress(&later_stage));
    }
}

#[test]
fn shortest_paths_alone_are_exact() {
    let mut random = Generator::new(8);
    let tuning = Tuning { dense_runs: 0, steps_per_run: 0, pushing_rounds: 0, ..Tuning::default() };
    for shape in every_shape_and_random(60) {
        proved(&random_board(&mut random, shape, 17..=135), Solver::new().tuned(tuning));
    }
}

/// If each round gains one blockhouse on `doors`, its work is 20 times the usual at this side.
#[test]
fn the_hardest_shapes_take_a_few_times_the_usual_work_in_any_orientation() {
    let side = 500;
    let usual = Solver::new().work(&square_with_5_percent_walls(side, 0));
    for (shape, times_usual) in
        [(Shape::Doors, 1), (Shape::Lattice, 5), (Shape::Hall, 3), (Shape::Patchwork, 6)]
    {
        for (index, board) in eight_orientations(&draw(shape, side, side)).iter().enumerate() {
            let work = Solver::new().work(board);
            assert!(work <= times_usual * usual, "{shape:?} {index}: {work} against {usual}");
        }
    }
}

#[test]
fn tolls_save_work_where_paths_cross_a_room() {
    let board = draw(Shape::Hall, 800, 800);
    let no_tolls = Tuning { toll_lengths: usize::MAX, ..Tuning::default() };
    let with = Solver::new().work(&board);
    let without = Solver::new().tuned(no_tolls).work(&board);
    assert!(10 * with < 9 * without, "{with} against {without}");
}

/// The search has a bit for each tile. Only a board of more than 64 tiles needs a second word.
#[test]
fn boards_of_many_tiles_are_proved() {
    let mut random = Generator::new(7);
    for (rows, cols) in [(640, 640), (5000, 70), (70, 5000), (1100, 128)] {
        let density = Density { walls: Some(8.0), pits: 5.0 };
        proved(&random.board(Shape::Random, rows, cols, density).unwrap(), Solver::new());
    }
}

#[test]
fn threads_and_instructions_change_no_placement() {
    let mut random = Generator::new(3);
    for (round, shape) in every_shape_and_random(15).enumerate() {
        let board = random_board(&mut random, shape, 60..=270);
        let tuning = Tuning {
            dense_runs: 0,
            cells_per_leaf: [1, 400][round % 2],
            push_percent: [0, 55, 500][round % 3],
            toll_lengths: round % 5,
            band_rows: [1, 16, 50, 512][round % 4],
            ..Tuning::default()
        };
        let portable = Solver::new().tuned(Tuning { vector: false, ..tuning });
        let eager = Tuning {
            parallel_cells: 0,
            parallel_frontier: 8,
            bands_per_thread: 1 + round % 2,
            ..tuning
        };
        let threads = NonZeroUsize::new(2 + round % 3).unwrap();
        let threaded = Solver::new().tuned(eager).threads(threads);
        proved(&board, threaded);
        assert!(portable.solve(&board) == threaded.solve(&board), "{board:?}");
    }
}

#[test]
fn shapes_have_their_closed_forms() {
    for side in [1, 2, 10, 11, 16, 17, 63, 64, 65, 128, 129] {
        let answer = |shape| proved(&draw(shape, side, side), Solver::new());
        assert_eq!(answer(Shape::Empty), side);
        assert_eq!(answer(Shape::Triangle), side);
        assert_eq!(answer(Shape::Staircase), side);
        assert_eq!(answer(Shape::Full), 0);
        assert_eq!(answer(Shape::Chequered), (side * side).div_ceil(2));
    }
    assert_eq!(proved(&draw(Shape::Chequered, 1, MAX_SIDE), Solver::new()), MAX_SIDE / 2);
    assert_eq!(proved(&draw(Shape::Empty, MAX_SIDE, 2), Solver::new()), 2);
}

#[test]
fn progress_is_a_falling_bound_on_what_is_left() {
    let board = square_with_5_percent_walls(150, 4);
    let reports = Mutex::new(Vec::new());
    let report = |left| reports.lock().unwrap().push(left);
    let tuning = Tuning { dense_runs: 0, ..Tuning::default() };
    let count = Solver::new().tuned(tuning).on_progress(&report).count(&board);
    let reports = reports.into_inner().unwrap();
    assert!(reports.len() > 1 && reports.iter().rev().is_sorted(), "{reports:?}");
    assert!(reports[0] < count / 10, "peeling and the greedy start come close: {reports:?}");
}

/// The comparisons of one thread with several would prove nothing if the settings were ignored.
#[test]
fn other_threads_work_only_on_boards_that_are_large_enough() {
    let board = Generator::new(4)
        .board(Shape::Random, 130, 100, Density { walls: Some(5.0), pits: 0.0 })
        .unwrap();
    let caller = std::thread::current().id();
    for (parallel_cells, is_handed_over) in [(13_000, true), (13_001, false)] {
        let worker = Mutex::new(None);
        let note_thread = |_| *worker.lock().unwrap() = Some(std::thread::current().id());
        let solver = Solver::new().threads(NonZeroUsize::MAX).on_progress(&note_thread);
        solver.tuned(Tuning { parallel_cells, dense_runs: 0, ..Tuning::default() }).count(&board);
        let worker = worker.into_inner().unwrap().expect("progress is reported");
        assert_eq!(worker != caller, is_handed_over);
    }
}

#[test]
fn backtracking_refuses_what_it_could_not_finish() {
    assert_eq!(searched(&draw(Shape::Empty, 6, 6)), 6);
    assert_eq!(searched(&draw(Shape::Chequered, 8, 9)), 36);
    let refusal = backtrack::solve(&draw(Shape::Empty, 1, 37)).unwrap_err();
    assert_eq!(
        refusal.to_string(),
        "backtracking takes at most 36 open cells, and this board has 37"
    );
}
