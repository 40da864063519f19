//! Every documented item of `firenet-solver`, as released. Only ever add to this file.

use std::error::Error;
use std::fmt::Debug;
use std::num::NonZeroUsize;

use firenet_board::{Board, Position, Run, SmallBoard, TinyBoard, check_placement, check_proof};
use firenet_solver::ways::{self, BigUint, Placements};
use firenet_solver::{Solution, Solver, backtrack, plain, table};

use super::{Ordinary, implement};

type Progress = dyn Fn(usize) + Sync;

#[test]
fn traits_and_signatures() {
    implement!(Solution => Clone + Debug + Eq + Ordinary);
    implement!(Solver<'static> => Copy + Default + Send + Sync + Unpin);
    implement!(backtrack::TooLarge => Copy + Eq + Error + Ordinary);

    let _: fn() -> Solver<'static> = Solver::new;
    let _: fn(Solver<'static>, NonZeroUsize) -> Solver<'static> = Solver::threads;
    let _: fn(Solver<'static>, &'static Progress) -> Solver<'static> = Solver::on_progress;
    let _: fn(&Solver<'static>, &Board) -> usize = Solver::count;
    let _: fn(&Solver<'static>, &SmallBoard) -> usize = Solver::count_small;
    let _: fn(&Solver<'static>, &Board) -> Solution = Solver::solve;
    let _: fn(TinyBoard) -> u8 = table::count;
    let _: fn(&Board) -> Result<Vec<Position>, backtrack::TooLarge> = backtrack::solve;
}

#[test]
fn every_engine_answers_the_first_board_of_the_sample() {
    let board: Board = ".X.. .... XX.. ....".parse().unwrap();
    let borrows_a_local = |left: usize| assert!(left <= board.rows() * board.cols());
    let solver = Solver::default().threads(NonZeroUsize::MIN).on_progress(&borrows_a_local);
    assert_eq!(solver.count(&board), 5);
    assert_eq!(solver.count_small(&SmallBoard::new(&board).unwrap()), 5);
    assert_eq!(table::count(TinyBoard::new(&board).unwrap()), 5);

    let Solution { placement, cover, .. } = solver.solve(&board);
    let (placement, cover): (Vec<Position>, Vec<Run>) = (placement, cover);
    assert_eq!(check_proof(&board, &placement, &cover), Ok(()));
    assert!(placement.is_sorted());
    assert!(placement.iter().zip(cover).all(|(&at, run)| run.cells().any(|cell| cell == at)));

    let searched = backtrack::solve(&board).unwrap();
    assert_eq!((searched.len(), check_placement(&board, &searched)), (5, Ok(())));
    const { assert!(backtrack::MAX_OPEN_CELLS >= 36_usize) };
}

#[test]
fn the_plain_engine() {
    implement!(plain::TooLarge => Copy + Eq + Error + Ordinary);
    let _: fn(&Board) -> Result<Solution, plain::TooLarge> = plain::solve;
    const { assert!(plain::MAX_OPEN_CELLS >= 90_000_usize) };

    let board: Board = ".X.. .... XX.. ....".parse().unwrap();
    let Solution { placement, cover, .. } = plain::solve(&board).unwrap();
    assert_eq!(placement.len(), 5);
    assert_eq!(check_proof(&board, &placement, &cover), Ok(()));
}

#[test]
fn counting_and_listing_placements() {
    use ways::TooLarge;
    implement!(TooLarge => Copy + Eq + Error + Ordinary);
    implement!(Placements => Iterator<Item = Vec<Position>> + Clone + Debug + Ordinary);
    let _: fn(&Board) -> Result<BigUint, TooLarge> = ways::count;
    let _: fn(&Board) -> Result<Placements, TooLarge> = ways::placements;
    let _: [fn(usize) -> TooLarge; 2] = [TooLarge::OpenCells, TooLarge::ShorterSide];
    let _: [fn(u64) -> TooLarge; 2] = [TooLarge::Steps, TooLarge::Bytes];
    const { assert!(ways::MAX_OPEN_CELLS >= 250_000_usize) };
    const { assert!(ways::MAX_SHORTER_SIDE >= 16_usize) };
    const { assert!(ways::MAX_STEPS >= 100_000_000_000_u64) };
    const { assert!(ways::MAX_BYTES >= 256_u64 << 20) };

    let board: Board = ".. ..".parse().unwrap();
    assert_eq!(ways::count(&board), Ok(BigUint::from(2_u8)));
    let at = Position::new;
    let placements: Vec<_> = ways::placements(&board).unwrap().collect();
    assert_eq!(placements, [[at(0, 0), at(1, 1)], [at(0, 1), at(1, 0)]]);
}
