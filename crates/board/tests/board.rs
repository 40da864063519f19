//! Boards, checks and generators, against values worked out by hand.

use std::collections::HashSet;

use firenet_board::Axis::{Column, Row};
use firenet_board::generate::{Density, Generator, Shape, every_board};
use firenet_board::*;

fn board(text: &str) -> Board {
    text.parse().unwrap()
}

fn at(row: usize, col: usize) -> Position {
    Position::new(row, col)
}

fn draw(shape: Shape, rows: usize, cols: usize, seed: u64) -> Board {
    Generator::new(seed).board(shape, rows, cols, Density::default()).unwrap()
}

#[test]
fn a_board_prints_as_it_parses_and_is_walled_in() {
    let board = board(".X* **X");
    assert_eq!(board.to_string(), ".X*\n**X\n");
    assert_eq!(format!("{board:?}"), "\n.X*\n**X\n");
    assert_eq!([Cell::Open, Cell::Wall, Cell::Pit].map(|kind| board.count(kind)), [1, 2, 3]);
    assert_eq!([board.cell(2, 0), board.cell(0, 3)], [Cell::Wall; 2]);
}

#[test]
fn a_board_cannot_be_built_wrong() {
    assert_eq!("".parse::<Board>(), Err(BoardError::Size));
    assert_eq!(".. .".parse::<Board>(), Err(BoardError::Ragged));
    assert_eq!(".?".parse::<Board>(), Err(BoardError::UnknownCell));
    assert!(Board::from_fn(1, MAX_SIDE, |_, _| Cell::Open).is_ok());
    for (rows, cols) in [(0, 1), (1, 0), (MAX_SIDE + 1, 1), (1, MAX_SIDE + 1)] {
        assert_eq!(Board::from_fn(rows, cols, |_, _| Cell::Open), Err(BoardError::Size));
    }
}

#[test]
fn bits_must_fill_the_rectangle_with_one_kind_a_cell() {
    assert_eq!(Board::from_bits(2, 3, vec![0b001, 0b010, 0, 0b100]), Ok(board(".X* **X")));
    assert_eq!(Board::from_bits(3, 3, vec![0; 5]), Err(BoardError::Ragged));
    for cols in [3_usize, 63, 64, 70, 130, 192] {
        // The last cell of a board that has these last words. Its two rows are the same, so a
        // check that let their faults cancel out would fail.
        let last_cell = |open, walls| {
            let ending_in = |word| [vec![0; cols.div_ceil(64) - 1], vec![word]].concat();
            let row = [ending_in(open), ending_in(walls)].concat();
            Board::from_bits(2, cols, row.repeat(2)).map(|board| board.cell(1, cols - 1))
        };
        let last = 1 << ((cols - 1) % 64);
        assert_eq!(last_cell(last, 0), Ok(Cell::Open));
        assert_eq!(last_cell(0, last), Ok(Cell::Wall));
        assert_eq!(last_cell(0, 0), Ok(Cell::Pit));
        assert_eq!(last_cell(last, last), Err(BoardError::UnknownCell));
        if cols % 64 != 0 {
            let spare = last << 1;
            assert_eq!(last_cell(spare, 0), Err(BoardError::Ragged));
            assert_eq!(last_cell(0, spare), Err(BoardError::Ragged));
            assert_eq!(last_cell(spare, spare), Err(BoardError::Ragged));
        }
    }
    assert_eq!(Board::from_bits(1, 128, vec![1; 4]), Err(BoardError::UnknownCell));
}

#[test]
fn wide_boards_keep_every_cell() {
    let kind =
        |row: usize, col: usize| [Cell::Open, Cell::Wall, Cell::Pit][(row + col * col / 7) % 3];
    let board = Board::from_fn(3, 200, kind).unwrap();
    assert!((0..3).all(|row| (0..200).all(|col| board.cell(row, col) == kind(row, col))));
}

#[test]
fn tiny_boards_are_padded_with_walls() {
    assert_eq!(TinyBoard::new(&board(".X .. X.")), Some(TinyBoard(0x231)));
    assert_eq!(TinyBoard::new(&board(".... XXXX XXXX XXX.")), Some(TinyBoard(0x800f)));
    for text in [".....", ". . . . .", ".*"] {
        assert_eq!(TinyBoard::new(&board(text)), None);
    }
}

#[test]
fn small_boards_are_padded_with_walls() {
    let mut rows = [0; 16];
    rows[..2].copy_from_slice(&[0x8001, 0x0006]);
    assert_eq!(
        SmallBoard::new(&board(".XXXXXXXXXXXXXX. X..XXXXXXXXXXXXX")),
        Some(SmallBoard(rows))
    );
    assert_eq!(SmallBoard::new(&board(&". ".repeat(16))), Some(SmallBoard([1; 16])));
    for text in [&".".repeat(17), &". ".repeat(17), ".*"] {
        assert_eq!(SmallBoard::new(&board(text)), None);
    }
}

#[test]
fn places_are_printed_counting_from_one() {
    assert_eq!(at(2, 4).to_string(), "row 3, column 5");
    assert_eq!(Run::new(Row, 2, 3, 5).to_string(), "row 3, columns 4 to 6");
    assert_eq!(Run::new(Column, 2, 4, 4).to_string(), "column 3, row 5");
}

#[test]
fn placements_are_checked() {
    use PlacementError::{Hit, NotOpen, Repeated};
    let city = board(".*.X. X.... ..... .*...");
    let check = |placement: &[Position]| check_placement(&city, placement);
    assert_eq!(check(&[at(2, 0), at(0, 0), at(0, 4), at(1, 1), at(3, 2)]), Ok(()));
    assert_eq!(check(&[at(0, 2), at(0, 0)]), Err(Hit(at(0, 0), at(0, 2))), "shots pass over a pit");
    assert_eq!(check(&[at(0, 4), at(3, 4)]), Err(Hit(at(0, 4), at(3, 4))));
    assert_eq!(check(&[at(3, 3), at(3, 3)]), Err(Repeated(at(3, 3))));
    for closed in [at(0, 1), at(0, 3), at(4, 0), at(0, 5), at(1 << 16, 0)] {
        assert_eq!(check(&[closed]), Err(NotOpen(closed)));
    }
}

#[test]
fn covers_are_checked() {
    use CoverError::{NotARun, Repeated, Uncovered};
    let city = board(".*.X. XXXX. *XX..");
    let top = Run::new(Row, 0, 0, 2);
    let right = Run::new(Column, 4, 0, 2);
    let corner = Run::new(Row, 2, 3, 4);
    assert_eq!(check_cover(&city, &[top, right, corner]), Ok(()));
    assert_eq!(check_cover(&city, &[top, right]), Err(Uncovered(at(2, 3))));
    assert_eq!(check_cover(&city, &[top, corner]), Err(Uncovered(at(0, 4))));
    assert_eq!(check_cover(&city, &[top, right, top]), Err(Repeated(top)));
    for (run, fault) in [
        (Run::new(Row, 0, 0, 4), "crosses a wall"),
        (Run::new(Row, 0, 0, 1), "ends early"),
        (Run::new(Row, 0, 1, 2), "starts late"),
        (Run::new(Row, 0, 3, 3), "is a wall"),
        (Run::new(Row, 0, 2, 0), "goes backwards"),
        (Run::new(Row, 3, 0, 0), "is off the board"),
        (Run::new(Row, 2, 3, 5), "goes over the edge"),
    ] {
        assert_eq!(check_cover(&city, &[run]), Err(NotARun(run)), "it {fault}");
    }
}

#[test]
fn a_proof_needs_both_halves_and_no_gap() {
    let city = board("..");
    let row = Run::new(Row, 0, 0, 1);
    let columns = [0, 1].map(|col| Run::new(Column, col, 0, 0));
    assert_eq!(check_proof(&city, &[at(0, 1)], &[row]), Ok(()));
    assert_eq!(check_proof(&city, &[at(0, 1)], &columns), Err(ProofError::Gap));
    assert!(matches!(check_proof(&city, &[at(0, 1)], &columns[1..]), Err(ProofError::Cover(_))));
    assert!(matches!(
        check_proof(&city, &[at(0, 0), at(0, 1)], &columns),
        Err(ProofError::Placement(_))
    ));
}

#[test]
fn every_board_is_listed_once() {
    let boards: Vec<_> =
        every_board(2, 3, &[Cell::Open, Cell::Wall, Cell::Pit]).take(1000).collect();
    assert_eq!(boards.len(), 729);
    assert_eq!(boards.iter().collect::<HashSet<_>>().len(), 729);
    assert_eq!(boards[5], board("... .X*"));
    assert_eq!(every_board(2, 3, &[Cell::Open]).count(), 1);
    assert_eq!(every_board(0, 3, &[Cell::Open]).count(), 0);
}

#[test]
fn fixed_shapes_are_as_drawn() {
    for (shape, text) in [
        (Shape::Empty, "... ..."),
        (Shape::Full, "XXX XXX"),
        (Shape::Chequered, ".X.X X.X. .X.X"),
        (Shape::Triangle, ".... ...X ..XX"),
        (Shape::Snake, ".... XXX. .... .XXX .... XXX."),
        (Shape::Weave, "X..X. .X..X ..X.. X..X."),
        (Shape::Bricks, "......X. ......X. ......X. XXXXXXXX ...X...."),
        (Shape::Rings, "........ ........ ..XXXX.. ..X..X.. ..XXXX.. ........ ........"),
        (Shape::Staircase, "XX.. X..X ..XX .XXX XXXX"),
    ] {
        let expected = board(text);
        assert_eq!(draw(shape, expected.rows(), expected.cols(), 0), expected);
    }
    assert_eq!(draw(Shape::Maze, 4, 4, 0).count(Cell::Open), 7);
}

#[test]
fn no_two_shapes_share_a_name_or_a_purpose() {
    let texts: HashSet<_> =
        Shape::ALL.iter().flat_map(|shape| [shape.name(), shape.purpose()]).collect();
    assert_eq!(texts.len(), 2 * Shape::ALL.len());
}

#[test]
fn an_impossible_size_is_refused_before_a_shape_is_drawn() {
    let maze = Generator::new(0).board(Shape::Maze, 0, 9, Density::default());
    assert_eq!(maze, Err(BoardError::Size));
}

#[test]
fn densities_are_percentages() {
    let density = Density { walls: Some(30.0), pits: 50.0 };
    let board = Generator::new(1).board(Shape::Random, 200, 200, density).unwrap();
    assert!(board.count(Cell::Wall).abs_diff(12_000) < 400);
    assert!(board.count(Cell::Pit).abs_diff(14_000) < 400);
    assert!(draw(Shape::Random, 200, 200, 1).count(Cell::Wall).abs_diff(10_000) < 400);

    // From 0% to 12% is 6% on average, and 3% in the left half.
    let gradient = draw(Shape::Gradient, 400, 100, 1);
    let left_half = Board::from_fn(400, 50, |row, col| gradient.cell(row, col)).unwrap();
    assert!(gradient.count(Cell::Wall).abs_diff(2400) < 200);
    assert!(left_half.count(Cell::Wall).abs_diff(600) < 100);

    // Rectangles of total area 20% cover 1 - e^-0.2 of the board.
    assert!(draw(Shape::Blocks, 200, 200, 1).count(Cell::Wall).abs_diff(7250) < 400);
}

/// The open cells that a walk from the top left corner reaches.
struct Region {
    cells: usize,
    /// The pairs of them that share a side.
    links: usize,
}

fn region_at_corner(board: &Board) -> Region {
    let mut seen = HashSet::from([at(0, 0)]);
    let mut to_visit = vec![at(0, 0)];
    let mut link_ends = 0;
    while let Some(here) = to_visit.pop() {
        let neighbours = [
            at(here.row() + 1, here.col()),
            at(here.row(), here.col() + 1),
            at(here.row().wrapping_sub(1), here.col()),
            at(here.row(), here.col().wrapping_sub(1)),
        ];
        for next in neighbours {
            if board.cell(next.row(), next.col()) == Cell::Open {
                link_ends += 1;
                if seen.insert(next) {
                    to_visit.push(next);
                }
            }
        }
    }
    Region { cells: seen.len(), links: link_ends / 2 }
}

#[test]
fn mazes_are_trees() {
    for seed in 0..5 {
        let maze = draw(Shape::Maze, 41, 31, seed);
        let region = region_at_corner(&maze);
        assert_eq!(region.cells, maze.count(Cell::Open), "{maze:?}");
        // Every junction but the first is reached by digging through one more cell.
        let junctions = 21 * 16;
        assert_eq!(region.cells, 2 * junctions - 1);
        assert_eq!(region.links, region.cells - 1);
    }
}

#[test]
fn rooms_are_joined() {
    for seed in 0..5 {
        let rooms = draw(Shape::Rooms, 41, 31, seed);
        assert_eq!(region_at_corner(&rooms).cells, rooms.count(Cell::Open), "{rooms:?}");
    }
}

/// Setters rely on a seed always giving the same file. The digests show only that nothing changed.
#[test]
fn seeds_keep_their_boards() {
    let digest = |shape| {
        let text = format!("{}{}", draw(shape, 5, 7, 9), draw(shape, 60, 45, 9));
        text.bytes().fold(0_u32, |digest, byte| digest.wrapping_mul(31).wrapping_add(byte.into()))
    };
    let shapes = [Shape::Random, Shape::Maze, Shape::Rooms, Shape::Blocks, Shape::Diagonals];
    assert_eq!(shapes.map(digest), [3916674162, 1366446774, 3473421434, 3365828658, 3533271882]);
}

#[test]
fn a_range_of_numbers_includes_both_ends() {
    let mut random = Generator::new(3);
    let drawn: HashSet<_> = (0..200).map(|_| random.between(3, 6)).collect();
    assert_eq!(drawn, HashSet::from([3, 4, 5, 6]));
}
