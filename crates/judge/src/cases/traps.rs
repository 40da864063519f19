//! Small boards on which the known mistakes go wrong, found by trying them.

use std::collections::HashSet;

use firenet_board::generate::{Density, Generator, Shape, every_board};
use firenet_board::{Board, Cell};
use firenet_parser::Format;
use firenet_solver::Solver;

use super::extreme::tested_side;
use crate::mistakes::{Mistake, Needs, Orientation, catalogue};

/// How many unlike boards are sought for a method. The spare ones are for its cousins.
const BOARDS_FOR_EACH: usize = 3;

/// Every board is tried up to this side, and random ones from there to [`LARGEST_TRAP`].
const EXHAUSTED_SIDE: usize = 3;
const LARGEST_TRAP: usize = 11;
const RANDOM_BOARDS: usize = 3000;

/// A mistake that goes wrong within a format's bounds.
pub struct Traps {
    /// Those of its variants that do.
    pub variants: Vec<&'static Mistake>,
    /// Boards that catch them all, the smallest first, each in all its orientations.
    pub boards: Vec<Board>,
}

/// In the catalogue's order.
pub fn traps(format: &Format) -> Vec<Traps> {
    let (small, side) = (small_boards(format), tested_side(format));
    let chequered = Generator::new(0).board(Shape::Chequered, side, side, Density::default());
    let chequered: Vec<_> = chequered.into_iter().collect();
    let of_mistake = |variants: &'static [Mistake]| {
        let (mut caught, mut boards, mut has_traps) = (Vec::new(), Vec::new(), false);
        for variant in variants.iter().filter(|it| it.may_fail_in(format)) {
            // Any other is the last of these, turned, and so are its traps.
            if variant.orientation == Orientation::AS_WRITTEN {
                let needs_runs = matches!(variant.needs, Needs::MoreRunsThan(_));
                let candidates = if needs_runs { &chequered } else { &small };
                has_traps = add_traps(variant, candidates, &mut boards);
            }
            caught.extend(has_traps.then_some(variant));
        }
        boards.sort_by_key(|board| board.rows() * board.cols());
        (!caught.is_empty()).then_some(Traps { variants: caught, boards })
    };
    catalogue().chunk_by(|left, right| left.name == right.name).filter_map(of_mistake).collect()
}

impl Traps {
    /// As many of the boards as fit on one square one, walled off from each other. `None` if fewer
    /// than the eight orientations of one would.
    pub fn mosaic(&self, largest_side: usize) -> Option<Board> {
        let tiles = &self.boards;
        let pitch = tiles.iter().map(|tile| tile.rows().max(tile.cols()) + 1).max()?;
        let fitting = (largest_side + 1) / pitch;
        let across = (1..fitting).find(|across| across * across >= tiles.len()).unwrap_or(fitting);
        let cell = |row: usize, col: usize| {
            let tile = tiles.get(row / pitch * across + col / pitch);
            tile.map_or(Cell::Wall, |tile| tile.cell(row % pitch, col % pitch))
        };
        let side = (fitting.pow(2) >= Orientation::ALL.len()).then(|| across * pitch - 1)?;
        Board::from_fn(side, side, cell).ok()
    }

    /// A few of the boards, which between them catch these variants.
    pub fn catching(&self, variants: &[&Mistake]) -> Vec<Board> {
        let mut chosen = Vec::new();
        for variant in variants {
            if !chosen.iter().any(|board| catches(board, variant)) {
                chosen.extend(self.boards.iter().find(|board| catches(board, variant)).cloned());
            }
        }
        chosen
    }
}

/// Whether the mistake is known to go wrong on the board.
pub fn catches(board: &Board, mistake: &Mistake) -> bool {
    is_right(board, mistake) == Some(false)
}

/// `None` if the method takes too long to follow.
pub fn is_right(board: &Board, mistake: &Mistake) -> Option<bool> {
    mistake.gives(board, Solver::new().count(board) as i64)
}

/// Gives whether any candidate is a trap.
fn add_traps(mistake: &Mistake, candidates: &[Board], traps: &mut Vec<Board>) -> bool {
    let (mut own, mut found) = (HashSet::new(), 0);
    for board in candidates.iter().filter(|board| catches(board, mistake)) {
        found += usize::from(own.insert(board.clone()));
        if !traps.contains(board) {
            for turned in Orientation::ALL.iter().map(|orientation| orientation.turn(board)) {
                own.insert(turned.clone());
                traps.extend((!traps.contains(&turned)).then_some(turned));
            }
        }
        if found == BOARDS_FOR_EACH {
            break;
        }
    }
    found > 0
}

/// Roughly by size. Where the statement allows only small boards, these are all that it allows.
fn small_boards(format: &Format) -> Vec<Board> {
    let is_tiny = format.largest_side <= EXHAUSTED_SIDE + 1;
    let sides = 1..=if is_tiny { format.largest_side } else { EXHAUSTED_SIDE };
    let sizes = sides.clone().flat_map(|rows| sides.clone().map(move |cols| (rows, cols)));
    let mut boards = Vec::new();
    for (rows, cols) in sizes.filter(|(rows, cols)| rows == cols || !format.square) {
        let kinds = if rows * cols <= 4 { format.cells() } else { &[Cell::Open, Cell::Wall] };
        boards.extend(every_board(rows, cols, kinds));
    }
    let mut random = Generator::new(14);
    for index in 0..if is_tiny { 0 } else { RANDOM_BOARDS } {
        let side = EXHAUSTED_SIDE + 1 + index * (LARGEST_TRAP - EXHAUSTED_SIDE) / RANDOM_BOARDS;
        let has_pits = index % 3 == 0 && format.cells().contains(&Cell::Pit);
        let density = Density { walls: Some(25.0), pits: if has_pits { 20.0 } else { 0.0 } };
        boards.extend(random.board(Shape::Random, side, side, density));
    }
    boards.sort_by_cached_key(|board| (board.rows() * board.cols(), board.count(Cell::Pit)));
    boards
}
