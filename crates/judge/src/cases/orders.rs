//! Successions of boards, which show what a program carries from one board to the next.

use firenet_board::generate::Shape;
use firenet_board::{Board, Cell};
use firenet_parser::Format;

use super::draw::{Pen, Size};
use super::extreme::tested_side;
use super::file::CONTEST_BOARDS;
use super::small::SMALL_SIDE;
use crate::mistakes::Orientation;

/// Files in which each size follows each other, and boards follow their own images and opposites.
pub fn mixed_files(format: &'static Format) -> Vec<Vec<Board>> {
    let pairs_a_file = format.most_boards().min(CONTEST_BOARDS) / 2;
    if pairs_a_file == 0 {
        return Vec::new();
    }
    let (mut pen, sizes) = (Pen::new(format, 2), sizes(format));
    let mut pairs = successions(&mut pen, &sizes, 2);
    pairs.extend(sizes.iter().flat_map(|&size| echoes(&mut pen, size)));
    pairs.chunks(pairs_a_file).map(<[_]>::concat).collect()
}

/// Each succession as a file of its own, where it is both first and last; files of every length;
/// and then the successions again, in the middle of longer files.
pub fn order_files(format: &'static Format) -> Vec<Vec<Board>> {
    let longest = format.most_boards().min(CONTEST_BOARDS);
    if longest == 1 {
        return Vec::new();
    }
    let (mut pen, sizes) = (Pen::new(format, 3), sizes(format));
    let mut files: Vec<_> =
        (1..=3).flat_map(|length| successions(&mut pen, &sizes, length)).collect();
    for &first in &sizes {
        files.extend(echoes(&mut pen, first));
        for &second in sizes.iter().filter(|&&second| second != first) {
            files.extend(opposites(&mut pen, first, second));
        }
    }
    let mut inner = successions(&mut pen, &sizes, 3);
    inner.extend(files.iter().filter(|file| file.len() == 2).cloned());
    for size in (0..8).flat_map(|_| &sizes) {
        let board = pen.scatter(*size);
        inner.extend(sizes.iter().map(|&other| rewrapped(&mut pen, &board, other)));
    }
    for successions in pen.shuffled(inner).chunks((longest - 2) / 3) {
        let [first, last] = [(); 2].map(|()| pen.scatter(sizes[1]));
        files.push([vec![first], successions.concat(), vec![last]].concat());
    }
    for length in 4..=longest {
        let sizes: Vec<_> = (0..length).map(|_| pen.size(1, SMALL_SIDE)).collect();
        files.push(sizes.into_iter().map(|size| pen.any(size)).collect());
    }
    pen.shuffled(files)
}

/// Every size if there are few. Otherwise the least, a small one, the largest, and what lies between.
fn sizes(format: &Format) -> Vec<Size> {
    match tested_side(format) {
        SMALL_SIDE => (1..=SMALL_SIDE).map(|side| (side, side)).collect(),
        most if format.square => [1, 3, most / 4, most].map(|side| (side, side)).into(),
        most => vec![(1, 1), (3, 4), (2, most), (most, 2), (most, most)],
    }
}

/// Every succession of `length` of these sizes.
fn successions(pen: &mut Pen, sizes: &[Size], length: u32) -> Vec<Vec<Board>> {
    let size = |number: usize, place: u32| sizes[number / sizes.len().pow(place) % sizes.len()];
    let succession = |number| (0..length).map(|place| pen.scatter(size(number, place))).collect();
    (0..sizes.len().pow(length)).map(succession).collect()
}

/// A board followed by itself and by its images, and a full board beside an empty one.
fn echoes(pen: &mut Pen, size: Size) -> Vec<Vec<Board>> {
    let ways = [Orientation::MIRRORED, Orientation::UPSIDE_DOWN, Orientation::TRANSPOSED];
    let is_lopsided =
        |board: &Board| size == (1, 1) || ways.iter().all(|way| way.turn(board) != *board);
    let board =
        std::iter::repeat_with(|| pen.scatter(size)).find(is_lopsided).expect("it is endless");
    let images = ways.map(|way| way.turn(&board)).into_iter().chain([board.clone()]);
    images.map(|image| vec![board.clone(), image]).chain(opposites(pen, size, size)).collect()
}

fn opposites(pen: &mut Pen, first: Size, second: Size) -> [Vec<Board>; 2] {
    [(Shape::Empty, Shape::Full), (Shape::Full, Shape::Empty)]
        .map(|shapes| vec![pen.shape(shapes.0, first), pen.shape(shapes.1, second)])
}

/// A board, and its cells in reading order at another size: a cache that forgets the size takes
/// the two for one.
fn rewrapped(pen: &mut Pen, board: &Board, (rows, cols): Size) -> Vec<Board> {
    let (cells, filler) =
        (board.rows() * board.cols(), [Cell::Open, Cell::Wall][pen.between(0, 1)]);
    let start = pen.between(0, 1) * (rows * cols).saturating_sub(cells);
    let cell = |row: usize, col: usize| match (row * cols + col).checked_sub(start) {
        Some(index) if index < cells => board.cell(index / board.cols(), index % board.cols()),
        _ => filler,
    };
    pen.shuffled([board.clone(), Board::from_fn(rows, cols, cell).expect("an allowed size")])
}
