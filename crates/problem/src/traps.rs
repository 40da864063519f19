//! Small boards on which the known mistakes go wrong, found by trying them.

use std::collections::HashSet;

use firenet_board::generate::{Density, Generator, Shape, every_board};
use firenet_board::{Board, Cell};
use firenet_parser::Format;

use crate::extreme::tested_side;
use crate::mistakes::{Agreement, Mistake, Needs, Orientation, catalogue};
use crate::size::{Size, cell_count};
use crate::small::SMALL_SIDE;

/// Where a statement allows large boards, every board up to this side is tried as a trap.
const EXHAUSTED_SIDE: usize = 3;

/// Then [`RANDOM_BOARDS`] are tried, with sides up to this.
const LARGEST_TRAP: usize = 11;
const RANDOM_BOARDS: usize = 3000;

/// A mistake that goes wrong within a format's bounds.
pub struct Traps {
    /// Those of its variants that do.
    pub variants: Vec<&'static Mistake>,
    /// Boards that catch them all, the smallest first, each in all its orientations.
    pub boards: Vec<Board>,
}

/// In the catalogue's order. `wanted` is how many are sought for a method that are not images of each other.
pub fn traps(format: &Format, wanted: usize) -> Vec<Traps> {
    let small = small_boards(format);
    let side = tested_side(format);
    let chequered = Generator::new(0).board(Shape::Chequered, side, side, Density::default());
    let with_most_runs = [chequered.expect("a statement's size")];
    let mut all = Vec::new();
    for variants in catalogue().chunk_by(|left, right| left.name == right.name) {
        let mut traps = Traps { variants: Vec::new(), boards: Vec::new() };
        let mut is_caught = false;
        for variant in variants.iter().filter(|variant| variant.may_fail_in(format)) {
            // A turned variant follows the one that it is turned from. It needs no search, since
            // the traps for that one are kept in every orientation.
            if variant.orientation == Orientation::AS_WRITTEN {
                is_caught = match variant.needs {
                    Needs::MoreRunsThan(_) => traps.add(variant, &with_most_runs, wanted),
                    _ => traps.add(variant, &small, wanted),
                };
            }
            if is_caught {
                traps.variants.push(variant);
            }
        }
        traps.boards.sort_by_key(cell_count);
        if !traps.variants.is_empty() {
            all.push(traps);
        }
    }
    all
}

impl Traps {
    /// Adds the first few candidates that catch a variant, and says whether there are any.
    fn add(&mut self, variant: &Mistake, candidates: &[Board], wanted: usize) -> bool {
        let mut counted = HashSet::new();
        let mut found = 0;
        for board in candidates.iter().filter(|board| catches(board, variant)) {
            if counted.insert(board.clone()) {
                found += 1;
            }
            if !self.boards.contains(board) {
                for turned in Orientation::ALL.iter().map(|orientation| orientation.turn(board)) {
                    counted.insert(turned.clone());
                    if !self.boards.contains(&turned) {
                        self.boards.push(turned);
                    }
                }
            }
            if found == wanted {
                break;
            }
        }
        found > 0
    }

    /// As many of the boards as fit on one square board, walled off from each other. `None` if
    /// there is not even room for the eight orientations of one.
    pub fn mosaic(&self, largest_side: usize) -> Option<Board> {
        let tiles = &self.boards;
        // From the start of one tile to the start of the next, with a wall between them.
        let pitch = 1 + tiles.iter().map(|tile| Size::of(tile).longer_side()).max()?;
        let most_across = (largest_side + 1) / pitch;
        if most_across * most_across < Orientation::ALL.len() {
            return None;
        }
        let mut across = 1;
        while across < most_across && across * across < tiles.len() {
            across += 1;
        }
        Some(Size::square(across * pitch - 1).board(|row, col| {
            match tiles.get(row / pitch * across + col / pitch) {
                // A board has walls outside its edges.
                Some(tile) => tile.cell(row % pitch, col % pitch),
                None => Cell::Wall,
            }
        }))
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
    mistake.is_right_on(board) == Agreement::Differs
}

/// The candidates for traps, roughly by size. Where the statement allows only small boards, these
/// are all that it allows.
fn small_boards(format: &Format) -> Vec<Board> {
    let are_all_small = format.largest_side <= SMALL_SIDE;
    let exhausted_side = if are_all_small { format.largest_side } else { EXHAUSTED_SIDE };
    let mut boards = Vec::new();
    for size in Size::all_up_to(exhausted_side, format.square) {
        // With pits as well, larger sizes would have too many boards.
        let kinds = if size.cells() <= 4 { format.cells() } else { &[Cell::Open, Cell::Wall] };
        boards.extend(every_board(size.rows, size.cols, kinds));
    }
    if !are_all_small {
        boards.extend(random_boards(format));
    }
    boards.sort_by_cached_key(|board| (cell_count(board), board.count(Cell::Pit)));
    boards
}

/// Equally many of each side. Every third has pits, if the format does.
fn random_boards(format: &Format) -> Vec<Board> {
    let mut random = Generator::new(14);
    let mut boards = Vec::new();
    for index in 0..RANDOM_BOARDS {
        let side = EXHAUSTED_SIDE + 1 + index * (LARGEST_TRAP - EXHAUSTED_SIDE) / RANDOM_BOARDS;
        let has_pits = index % 3 == 0 && format.cells().contains(&Cell::Pit);
        let density = Density { walls: Some(25.0), pits: if has_pits { 20.0 } else { 0.0 } };
        boards.extend(random.board(Shape::Random, side, side, density));
    }
    boards
}
