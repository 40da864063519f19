//! Successions of boards, which show what a program carries from one board to the next.

use firenet_board::generate::Shape;
use firenet_board::{Board, Cell};
use firenet_parser::Format;

use super::draw::RandomBoards;
use super::extreme::tested_side;
use super::file::CONTEST_BOARDS;
use super::size::{Size, cell_count};
use super::small::SMALL_SIDE;
use crate::mistakes::Orientation;

/// How many boards of each size are followed by their own cells at the other sizes.
const REWRAPPED_BOARDS: usize = 8;

/// Files in which each size follows each other, and boards follow their own images and opposites.
pub fn mixed_files(format: &'static Format) -> Vec<Vec<Board>> {
    let pairs_a_file = format.most_boards().min(CONTEST_BOARDS) / 2;
    if pairs_a_file == 0 {
        return Vec::new();
    }
    let mut random = RandomBoards::new(format, 2);
    let sizes = sizes(format);
    let mut pairs = successions(&mut random, &sizes, 2);
    for &size in &sizes {
        pairs.extend(related_pairs(&mut random, size));
    }
    pairs.chunks(pairs_a_file).map(|pairs| pairs.concat()).collect()
}

/// The files of the sweep that are there for the order of their boards.
pub fn order_files(format: &'static Format) -> Vec<Vec<Board>> {
    let longest = format.most_boards().min(CONTEST_BOARDS);
    if longest == 1 {
        return Vec::new();
    }
    let mut random = RandomBoards::new(format, 3);
    let sizes = sizes(format);
    let mut files = short_files(&mut random, &sizes);
    let pairs = files.iter().filter(|file| file.len() == 2).cloned().collect();
    files.extend(successions_within_files(&mut random, &sizes, pairs, longest));
    for length in 4..=longest {
        let sizes: Vec<_> = (0..length).map(|_| random.size(1, SMALL_SIDE)).collect();
        files.push(sizes.into_iter().map(|size| random.any(size)).collect());
    }
    random.shuffled(files)
}

/// Each succession of up to three boards as a file of its own, where it is both first and last.
fn short_files(random: &mut RandomBoards, sizes: &[Size]) -> Vec<Vec<Board>> {
    let mut files = Vec::new();
    for length in 1..=3 {
        files.extend(successions(random, sizes, length));
    }
    for &first in sizes {
        files.extend(related_pairs(random, first));
        for &second in sizes.iter().filter(|&&second| second != first) {
            files.extend(empty_and_full(random, first, second));
        }
    }
    files
}

/// These pairs and more successions, in files of up to `longest` boards, never first or last.
fn successions_within_files(
    random: &mut RandomBoards,
    sizes: &[Size],
    pairs: Vec<Vec<Board>>,
    longest: usize,
) -> Vec<Vec<Board>> {
    let mut all = successions(random, sizes, 3);
    all.extend(pairs);
    for size in sizes.repeat(REWRAPPED_BOARDS) {
        let board = random.scatter(size);
        all.extend(sizes.iter().map(|&other| with_rewrapped(random, &board, other)));
    }
    let successions_a_file = (longest - 2) / 3;
    let mut files = Vec::new();
    for middle in random.shuffled(all).chunks(successions_a_file) {
        let first = random.scatter(sizes[1]);
        let last = random.scatter(sizes[1]);
        files.push([vec![first], middle.concat(), vec![last]].concat());
    }
    files
}

/// Every size if there are few. Otherwise the least, a small one, the largest, and what lies between.
fn sizes(format: &Format) -> Vec<Size> {
    match tested_side(format) {
        SMALL_SIDE => (1..=SMALL_SIDE).map(Size::square).collect(),
        most if format.square => [1, 3, most / 4, most].map(Size::square).into(),
        most => vec![
            Size::square(1),
            Size::new(3, 4),
            Size::new(2, most),
            Size::new(most, 2),
            Size::square(most),
        ],
    }
}

/// Random boards for every succession of `length` of these sizes.
fn successions(random: &mut RandomBoards, sizes: &[Size], length: u32) -> Vec<Vec<Board>> {
    let mut successions = Vec::new();
    // Each digit of the number picks one size.
    let base = sizes.len();
    for number in 0..base.pow(length) {
        let digits = (0..length).map(|place| number / base.pow(place) % base);
        successions.push(digits.map(|digit| random.scatter(sizes[digit])).collect());
    }
    successions
}

/// A board followed by each of its images and by itself, and a full board beside an empty one.
fn related_pairs(random: &mut RandomBoards, size: Size) -> Vec<Vec<Board>> {
    let turns = [Orientation::MIRRORED, Orientation::UPSIDE_DOWN, Orientation::TRANSPOSED];
    let is_symmetric = |board: &Board| turns.iter().any(|turn| turn.turn(board) == *board);
    let mut board = random.scatter(size);
    while size.cells() > 1 && is_symmetric(&board) {
        board = random.scatter(size);
    }
    let mut pairs = Vec::from(turns.map(|turn| vec![board.clone(), turn.turn(&board)]));
    pairs.push(vec![board.clone(), board]);
    pairs.extend(empty_and_full(random, size, size));
    pairs
}

/// An empty board and then a full one, and the reverse.
fn empty_and_full(random: &mut RandomBoards, first: Size, second: Size) -> [Vec<Board>; 2] {
    [
        vec![random.shape(Shape::Empty, first), random.shape(Shape::Full, second)],
        vec![random.shape(Shape::Full, first), random.shape(Shape::Empty, second)],
    ]
}

/// A board, and its cells in reading order at another size. A cache that forgets the size takes
/// the two for one.
fn with_rewrapped(random: &mut RandomBoards, board: &Board, size: Size) -> Vec<Board> {
    let cells = cell_count(board);
    let filler = [Cell::Open, Cell::Wall][random.between(0, 1)];
    // On a larger board, the cells come either at its start or at its end.
    let start = [0, size.cells().saturating_sub(cells)][random.between(0, 1)];
    let rewrapped = size.board(|row, col| match (row * size.cols + col).checked_sub(start) {
        Some(index) if index < cells => board.cell(index / board.cols(), index % board.cols()),
        _ => filler,
    });
    random.shuffled([board.clone(), rewrapped])
}
