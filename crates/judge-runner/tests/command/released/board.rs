//! Every documented item of `firenet-board`, as released. Only ever add to this file.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::str::FromStr;

use firenet_board::generate::{Density, Generator, Shape, every_board};
use firenet_board::{
    Axis, Board, BoardError, Cell, CoverError, MAX_SIDE, PlacementError, Position, ProofError, Run,
    SmallBoard, TinyBoard, check_cover, check_placement, check_proof,
};

use super::{Ordinary, implement};

type Made = Result<Board, BoardError>;
type Checked<E> = Result<(), E>;

#[test]
fn traits_and_signatures() {
    implement!(Board => Clone + Debug + Display + Eq + Hash + FromStr<Err = BoardError> + Ordinary);
    implement!(Cell, Axis, Position, Run => Copy + Debug + Eq + Hash + Ordinary);
    implement!(Position => Ord + Display);
    implement!(Run => Display);
    implement!(TinyBoard, SmallBoard => Copy + Debug + Default + Eq + Ordinary);
    implement!(BoardError => Clone + Eq + Error + Ordinary);
    implement!(PlacementError, CoverError, ProofError => Copy + Eq + Error + Ordinary);
    implement!(ProofError => From<PlacementError> + From<CoverError>);
    implement!(Generator => Clone + Debug + Ordinary);
    implement!(Density => Copy + Debug + Default + PartialEq + Ordinary);
    implement!(Shape => Copy + Debug + Eq + Ordinary);

    let _: fn(usize, usize, Vec<u64>) -> Made = Board::from_bits;
    let _: [fn(&Board) -> usize; 2] = [Board::rows, Board::cols];
    let _: fn(&Board, usize, usize) -> Cell = Board::cell;
    let _: fn(&Board, Cell) -> usize = Board::count;
    let _: [fn(&Board, usize) -> &[u64]; 2] = [Board::open_bits, Board::wall_bits];
    let _: fn(&Board, Position, Axis) -> Option<Run> = Board::run_through;
    let _: fn(Cell) -> char = Cell::symbol;
    let _: fn(usize, usize) -> Position = Position::new;
    let _: [fn(Position) -> usize; 2] = [Position::row, Position::col];
    let _: fn(Axis, usize, usize, usize) -> Run = Run::new;
    let _: fn(Run) -> Axis = Run::axis;
    let _: [fn(Run) -> usize; 3] = [Run::line, Run::first, Run::last];
    let _: fn(&Board) -> Option<TinyBoard> = TinyBoard::new;
    let _: fn(&Board) -> Option<SmallBoard> = SmallBoard::new;
    let _: fn(&Board, &[Position]) -> Checked<PlacementError> = check_placement;
    let _: fn(&Board, &[Run]) -> Checked<CoverError> = check_cover;
    let _: fn(&Board, &[Position], &[Run]) -> Checked<ProofError> = check_proof;
    let _: fn(u64) -> Generator = Generator::new;
    let _: fn(&mut Generator, Shape, usize, usize, Density) -> Made = Generator::board;
    let _: fn(&mut Generator, usize, usize) -> usize = Generator::between;
    let _: [fn(Shape) -> &'static str; 2] = [Shape::name, Shape::purpose];
    let _: fn(Shape) -> Option<f64> = Shape::default_walls;

    // Users match these without a wildcard, so they can gain no variant.
    let (Cell::Open | Cell::Wall | Cell::Pit) = Cell::Open;
    let (Axis::Row | Axis::Column) = Axis::Row;
}

#[test]
fn boards() {
    let board: Board = ".X* ...".parse().unwrap();
    assert_eq!(board.to_string(), ".X*\n...\n");
    assert_eq!((board.rows(), board.cols(), board.count(Cell::Open)), (2, 3, 4));
    assert_eq!([board.cell(0, 2), board.cell(9, 9)], [Cell::Pit, Cell::Wall]);
    assert_eq!([Cell::Open, Cell::Wall, Cell::Pit].map(Cell::symbol), ['.', 'X', '*']);
    assert_eq!([board.open_bits(0), board.wall_bits(0)], [[0b001], [0b010]]);
    assert_eq!(Board::from_bits(2, 3, vec![0b001, 0b010, 0b111, 0]).as_ref(), Ok(&board));

    let mut cells = [Cell::Open, Cell::Wall, Cell::Pit].into_iter();
    let made: Made = Board::from_fn(2, 3, |_: usize, _: usize| cells.next().unwrap_or(Cell::Open));
    assert_eq!(made, Ok(board));

    assert_eq!([MAX_SIDE, SmallBoard::SIDE], [16_384_usize, 16]);
    let errors = ["", ". ..", "?"].map(|text| text.parse::<Board>().unwrap_err());
    assert_eq!(errors, [BoardError::Size, BoardError::Ragged, BoardError::UnknownCell]);

    let corner: Board = ".X ..".parse().unwrap();
    assert_eq!(TinyBoard::new(&corner), Some(TinyBoard(0b11_0001_u16)));
    let SmallBoard(rows) = SmallBoard::new(&corner).unwrap();
    assert_eq!(rows, [1_u16, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
}

#[test]
fn checks() {
    let board: Board = ".X ..".parse().unwrap();
    let [top, wall, corner, right] =
        [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(row, col)| Position::new(row, col));
    let (row, column) = (Run::new(Axis::Row, 1, 0, 1), Run::new(Axis::Column, 0, 0, 1));
    assert!(wall < corner && (wall.row(), wall.col()) == (0, 1));
    assert_eq!((row.axis(), row.line(), row.first(), row.last()), (Axis::Row, 1, 0, 1));
    assert_eq!(row.cells().collect::<Vec<Position>>(), [corner, right]);
    assert_eq!(board.run_through(top, Axis::Column), Some(column));

    assert_eq!(check_placement(&board, &[wall]), Err(PlacementError::NotOpen(wall)));
    assert_eq!(check_placement(&board, &[top, top]), Err(PlacementError::Repeated(top)));
    assert_eq!(check_placement(&board, &[corner, top]), Err(PlacementError::Hit(top, corner)));
    let half = Run::new(Axis::Row, 1, 0, 0);
    assert_eq!(check_cover(&board, &[half]), Err(CoverError::NotARun(half)));
    assert_eq!(check_cover(&board, &[row, row]), Err(CoverError::Repeated(row)));
    assert_eq!(check_cover(&board, &[row]), Err(CoverError::Uncovered(top)));
    assert_eq!(check_proof(&board, &[top, right], &[column, row]), Ok(()));
    assert_eq!(check_proof(&board, &[top], &[column, row]), Err(ProofError::Gap));
    let (placement, cover) = (PlacementError::NotOpen(wall), CoverError::Uncovered(top));
    assert_eq!(check_proof(&board, &[wall], &[column, row]), Err(ProofError::Placement(placement)));
    assert_eq!(check_proof(&board, &[], &[row]), Err(ProofError::Cover(cover)));
}

#[test]
fn generators() {
    let shapes = [
        (Shape::Random, "random"),
        (Shape::Empty, "empty"),
        (Shape::Full, "full"),
        (Shape::Chequered, "chequered"),
        (Shape::Triangle, "triangle"),
        (Shape::Snake, "snake"),
        (Shape::Maze, "maze"),
        (Shape::Rooms, "rooms"),
        (Shape::Blocks, "blocks"),
        (Shape::Diagonals, "diagonals"),
        (Shape::Staircase, "staircase"),
        (Shape::Weave, "weave"),
        (Shape::Gradient, "gradient"),
        (Shape::Bricks, "bricks"),
        (Shape::Rings, "rings"),
        (Shape::Doors, "doors"),
        (Shape::Lattice, "lattice"),
        (Shape::Hall, "hall"),
        (Shape::Patchwork, "patchwork"),
    ];
    let all: &'static [Shape] = Shape::ALL;
    for (shape, name) in shapes {
        assert!(all.contains(&shape) && shape.name() == name, "{name}");
    }
    assert_eq!([Shape::Random, Shape::Maze].map(Shape::default_walls), [Some(25.0), None]);

    // Users write this without `..`, so it can gain no field.
    let density = Density { walls: Some(30.0_f64), pits: 20.0_f64 };
    let mut generator = Generator::new(7);
    let board = generator.board(Shape::Random, 2, 9, density).unwrap();
    assert_eq!(board.to_string(), "X....*...\n..X.X..*.\n");
    assert_eq!(generator.between(1, 1_000_000), 792_755);

    let every: Vec<Board> = every_board(1, 2, &[Cell::Open, Cell::Wall]).collect();
    assert_eq!(every, ["..", ".X", "X.", "XX"].map(|text| text.parse().unwrap()));
}
