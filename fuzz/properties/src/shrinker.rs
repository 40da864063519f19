//! Against made-up faulty programs, the shrunk input fails and is as small as is claimed.

use firenet_board::generate::every_board;
use firenet_board::{Board, Cell};
use firenet_judge::{Attempt, Shrunk, shrink};
use firenet_parser::Format;

use crate::boards;
use crate::case::Case;
use crate::choices::Choices;

pub fn draw(choices: &mut Choices<'_>) -> Case {
    let (mut case, format) = (Case::default(), boards::format(choices));
    // The rarer a flaw and the longer a file, the more boards the shrinker tries.
    let scale = choices.allowance(1, 32);
    let flaws: [(_, &[_]); 4] = [
        ("scattered", &[("salt", 0, 255), ("one_in", 1, 2 + 2 * scale)]),
        ("crowded", &[("walls", 0, scale.min(4)), ("rows", 1, 2 + scale / 32)]),
        ("stateful", &[]),
        ("long", &[("length", 2, (2 + scale).min(20))]),
    ];
    // For a flaw of several boards it lists hundreds of sequences, however short the file.
    let (flaw, numbers) = choices.pick(if scale >= 8 { &flaws } else { &flaws[..2] });
    case.set_text("format", format.name);
    case.set_text("flaw", flaw);
    for &(name, least, most) in numbers {
        case.set_number(name, choices.within(least..=most));
    }
    case.set_number("runs", Some(choices.below(160)).filter(|&runs| runs < 40));
    case.set_number("gives_hints", choices.below(2));
    case.boards = boards::file(choices, format, (2 + scale).min(24), (8 + 3 * scale).min(81));
    case
}

pub fn check(case: &Case) {
    let (format, flaw, start) = (case.format(), Flaw::of(case), &case.boards);
    let Some(first) = flaw.strikes(start) else { return };
    let (limit, gives_hints) = (case.number("runs"), case.number("gives_hints") == Some(1));
    let mut runs = 0..limit.unwrap_or(usize::MAX);
    let shrunk = shrink(format, start.clone(), gives_hints.then_some(first), &mut |boards| {
        let suits = |board: &Board| !format.square || board.rows() == board.cols();
        assert!((1..=format.most_boards()).contains(&boards.len()), "it tried {boards:?}");
        assert!(boards.iter().all(suits), "it tried {boards:?}");
        match (runs.next(), flaw.strikes(boards)) {
            (None, _) => Attempt::Stop,
            (_, None) => Attempt::Passes,
            (_, Some(index)) => Attempt::Fails { suspect: gives_hints.then_some(index) },
        }
    });
    let measure =
        |boards: &[Board]| (boards.len(), boards.iter().map(|board| size(board).0).sum::<usize>());
    assert!(flaw.strikes(&shrunk.boards).is_some(), "{shrunk:?} does not fail");
    assert!(measure(&shrunk.boards) <= measure(start), "{shrunk:?} has grown");
    if limit.is_none() {
        check_finished(format, flaw, &shrunk);
    }
    if shrunk.is_smallest {
        let smaller = smaller_failure(format, flaw, &shrunk.boards[0]);
        assert_eq!(smaller, None, "{shrunk:?} is not the smallest");
    }
}

/// What a search that was never stopped must reach.
fn check_finished(format: &Format, flaw: Flaw, shrunk: &Shrunk) {
    let fewest = match flaw {
        Flaw::Long(length) => length,
        Flaw::Stateful => 2,
        _ => 1,
    };
    assert_eq!((shrunk.boards.len(), shrunk.is_short), (fewest, true), "{shrunk:?}");
    if format.square && matches!(flaw, Flaw::Crowded { .. }) {
        assert!(shrunk.is_smallest, "{shrunk:?}");
    }
}

fn smaller_failure(format: &Format, flaw: Flaw, board: &Board) -> Option<Board> {
    let least = size(board);
    let sizes = (1..=least.0).flat_map(|rows| (1..=least.0 / rows).map(move |cols| (rows, cols)));
    sizes
        .filter(|(rows, cols)| rows == cols || !format.square)
        .flat_map(|(rows, cols)| every_board(rows, cols, format.cells()))
        .find(|board| size(board) < least && flaw.strikes(std::slice::from_ref(board)).is_some())
}

/// Cells, then rows, then cells that are not open.
fn size(board: &Board) -> (usize, usize, usize) {
    let cells = board.rows() * board.cols();
    (cells, board.rows(), cells - board.count(Cell::Open))
}

/// What makes a made-up program fail.
#[derive(Clone, Copy, Debug)]
enum Flaw {
    /// Boards picked by a hash, one in so many, which no local edit can follow.
    Scattered { salt: usize, one_in: usize },
    /// Boards with this many walls and rows, or more.
    Crowded { walls: usize, rows: usize },
    /// A board with a wall, some time after one with more rows.
    Stateful,
    /// Files of this many boards, or more.
    Long(usize),
}

impl Flaw {
    fn of(case: &Case) -> Self {
        let number = |name| case.number(name).unwrap_or(0);
        match case.word("flaw") {
            "scattered" => Self::Scattered { salt: number("salt"), one_in: number("one_in") },
            "crowded" => Self::Crowded { walls: number("walls"), rows: number("rows") },
            "stateful" => Self::Stateful,
            "long" => Self::Long(number("length")),
            other => panic!("there is no flaw `{other}`"),
        }
    }

    /// The index of the first board that goes wrong.
    fn strikes(self, boards: &[Board]) -> Option<usize> {
        (0..boards.len()).find(|&index| {
            let board = &boards[index];
            match self {
                Self::Scattered { salt, one_in } => {
                    let rows = (0..board.rows())
                        .map(|row| board.open_bits(row)[0] ^ board.wall_bits(row)[0] << 9);
                    let hash = rows.fold(salt as u64, |hash, row| {
                        (hash ^ row).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
                    });
                    hash % one_in as u64 == 0
                }
                Self::Crowded { walls, rows } => {
                    board.count(Cell::Wall) >= walls && board.rows() >= rows
                }
                Self::Stateful => {
                    board.count(Cell::Wall) > 0
                        && boards[..index].iter().any(|earlier| earlier.rows() > board.rows())
                }
                Self::Long(length) => index + 1 >= length,
            }
        })
    }
}
