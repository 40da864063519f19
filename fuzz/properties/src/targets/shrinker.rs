//! The judge's shrinker, against made-up faulty programs.

use firenet_board::generate::every_board;
use firenet_board::{Board, Cell};
use firenet_judge::shrink::{Finding, Shrunk, shrink};
use firenet_parser::Format;
use serde::{Deserialize, Serialize};

use crate::draw::{MIXED_BITS, boards};
use crate::{Case, Choices, Input, json};

/// The scale of one case in 32. With the scale, flaws get rarer and files longer, and the shrinker
/// tries more boards.
const LARGEST_SCALE: usize = 32;

/// One case in eight has this scale or more. Only those may have a flaw that needs several boards,
/// for which the shrinker lists hundreds of sequences however short the file is.
const SEVERAL_BOARDS_SCALE: usize = 8;

/// One case in four stops the shrinker after fewer attempts than this.
const FEW_ATTEMPTS: usize = 40;

/// The shrunk input still fails, and is as small as the shrinker claims.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shrinker {
    #[serde(with = "json::format")]
    format: &'static Format,
    flaw: Flaw,
    /// The shrinker is stopped after this many attempts, if there is a limit.
    most_attempts: Option<usize>,
    /// Whether the shrinker is told which board went wrong.
    names_suspect: bool,
    #[serde(with = "json::boards")]
    boards: Vec<Board>,
}

impl Case for Shrinker {
    fn draw(choices: &mut Choices<'_>) -> Self {
        let format = boards::format(choices);
        let scale = choices.size_limit(1, LARGEST_SCALE);
        let flaw = Flaw::draw(choices, scale);
        let attempts = choices.below(4 * FEW_ATTEMPTS);
        let most_attempts = (attempts < FEW_ATTEMPTS).then_some(attempts);
        let names_suspect = choices.one_in(2);
        let most_boards = (2 + scale).min(24);
        let most_cells = (8 + 3 * scale).min(9 * 9);
        let boards = boards::file(choices, format, most_boards, most_cells);
        Self { format, flaw, most_attempts, names_suspect, boards }
    }

    fn check(&self) {
        let Some(first_wrong) = self.flaw.first_wrong_board(&self.boards) else { return };
        let shrunk = self.shrink(first_wrong);
        assert!(self.flaw.fails_on(&shrunk.boards), "{shrunk:?} does not fail");
        assert!(FileSize::of(&shrunk.boards) <= FileSize::of(&self.boards), "{shrunk:?} has grown");
        if self.most_attempts.is_none() {
            self.check_finished(&shrunk);
        }
        if shrunk.is_smallest {
            let smaller = self.smaller_failure(&shrunk.boards[0]);
            assert_eq!(smaller, None, "{shrunk:?} is not the smallest");
        }
    }

    fn input(&self) -> Option<Input> {
        Some(Input::of_boards(self.format, &self.boards))
    }

    fn shrinkable_boards(&mut self) -> Option<&mut Vec<Board>> {
        Some(&mut self.boards)
    }
}

impl Shrinker {
    /// Shrinks the boards, and asserts that the format can hold every file that is tried.
    fn shrink(&self, first_wrong: usize) -> Shrunk {
        let format = self.format;
        let suspect = |index| self.names_suspect.then_some(index);
        let mut attempts = 0;
        shrink(format, self.boards.clone(), suspect(first_wrong), &mut |boards| {
            let suits_format = |board: &Board| !format.square || board.rows() == board.cols();
            assert!((1..=format.most_boards()).contains(&boards.len()), "it tried {boards:?}");
            assert!(boards.iter().all(suits_format), "it tried {boards:?}");
            if self.most_attempts == Some(attempts) {
                return Finding::Stop;
            }
            attempts += 1;
            match self.flaw.first_wrong_board(boards) {
                Some(index) => Finding::Fails { suspect: suspect(index) },
                None => Finding::Passes,
            }
        })
    }

    /// Asserts what a search that was never stopped must reach.
    fn check_finished(&self, shrunk: &Shrunk) {
        let fewest_boards = match self.flaw {
            Flaw::Long { length } => length,
            Flaw::Stateful => 2,
            Flaw::Scattered { .. } | Flaw::Crowded { .. } => 1,
        };
        assert_eq!(shrunk.boards.len(), fewest_boards, "{shrunk:?}");
        assert!(shrunk.has_finished_dropping, "{shrunk:?}");
        if self.format.square && matches!(self.flaw, Flaw::Crowded { .. }) {
            assert!(shrunk.is_smallest, "{shrunk:?}");
        }
    }

    /// Tries every board that is smaller than this one.
    fn smaller_failure(&self, board: &Board) -> Option<Board> {
        let size = BoardSize::of(board);
        for rows in 1..=size.cells {
            for cols in 1..=size.cells / rows {
                if self.format.square && rows != cols {
                    continue;
                }
                let failure = every_board(rows, cols, self.format.cells()).find(|other| {
                    BoardSize::of(other) < size && self.flaw.fails_on(std::slice::from_ref(other))
                });
                if failure.is_some() {
                    return failure;
                }
            }
        }
        None
    }
}

/// Files are compared by these fields, in this order.
#[derive(PartialEq, PartialOrd)]
struct FileSize {
    boards: usize,
    cells: usize,
}

impl FileSize {
    fn of(boards: &[Board]) -> Self {
        let cells = boards.iter().map(|board| board.rows() * board.cols()).sum();
        Self { boards: boards.len(), cells }
    }
}

/// Boards are compared by these fields, in this order.
#[derive(PartialEq, PartialOrd)]
struct BoardSize {
    cells: usize,
    rows: usize,
    walls_and_pits: usize,
}

impl BoardSize {
    fn of(board: &Board) -> Self {
        let cells = board.rows() * board.cols();
        Self { cells, rows: board.rows(), walls_and_pits: cells - board.count(Cell::Open) }
    }
}

/// What a made-up program fails on.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "snake_case")]
enum Flaw {
    /// One board in so many, picked by a hash, which no local edit can follow.
    Scattered { salt: u64, one_in: u64 },
    /// Boards with this many walls and rows, or more.
    Crowded { walls: usize, rows: usize },
    /// A board with a wall, some time after one with more rows.
    Stateful,
    /// Files of this many boards, or more.
    Long { length: usize },
}

impl Flaw {
    fn draw(choices: &mut Choices<'_>, scale: usize) -> Self {
        let kinds = if scale >= SEVERAL_BOARDS_SCALE { 4 } else { 2 };
        match choices.below(kinds) {
            0 => Self::Scattered {
                salt: choices.byte().into(),
                one_in: choices.within(1..=2 + 2 * scale) as u64,
            },
            1 => {
                let most_rows = if scale == LARGEST_SCALE { 3 } else { 2 };
                let walls = choices.within(0..=scale.min(4));
                Self::Crowded { walls, rows: choices.within(1..=most_rows) }
            }
            2 => Self::Stateful,
            _ => Self::Long { length: choices.within(2..=(2 + scale).min(20)) },
        }
    }

    fn fails_on(self, boards: &[Board]) -> bool {
        self.first_wrong_board(boards).is_some()
    }

    fn first_wrong_board(self, boards: &[Board]) -> Option<usize> {
        (0..boards.len()).find(|&index| self.is_wrong_on(&boards[index], &boards[..index]))
    }

    fn is_wrong_on(self, board: &Board, earlier: &[Board]) -> bool {
        match self {
            Self::Scattered { salt, one_in } => hash(board, salt).is_multiple_of(one_in),
            Self::Crowded { walls, rows } => {
                board.count(Cell::Wall) >= walls && board.rows() >= rows
            }
            Self::Stateful => {
                board.count(Cell::Wall) > 0
                    && earlier.iter().any(|other| other.rows() > board.rows())
            }
            Self::Long { length } => earlier.len() + 1 >= length,
        }
    }
}

/// The stored cases depend on this exact function, so the standard library's hash, which may
/// change, would not do. The amounts of the shift and the rotation are arbitrary.
fn hash(board: &Board, salt: u64) -> u64 {
    let mut hash = salt;
    for row in 0..board.rows() {
        let cells = board.open_bits(row)[0] ^ (board.wall_bits(row)[0] << 9);
        hash = (hash ^ cells).wrapping_mul(MIXED_BITS).rotate_left(29);
    }
    hash
}
