//! Successions of boards, which show what a program carries from one board to the next.

use firenet_board::generate::Shape;
use firenet_board::{Board, Cell};
use firenet_parser::Format;

use super::draw::RandomBoards;
use super::file::CONTEST_BOARDS;
use crate::extreme::{has_only_small_boards, tested_side};
use crate::mistakes::Orientation;
use crate::size::{Size, cell_count};
use crate::small::SMALL_SIDE;

/// How many boards of each size are followed by their own cells at the other sizes.
const REWRAPPED_BOARDS: usize = 8;

/// The fewest boards in a file that has a succession at each end.
const TWO_ENDS: usize = 6;

/// Files in which each size follows each other, and boards follow their own images and opposites.
pub fn mixed_files(format: &'static Format) -> Vec<Vec<Board>> {
    let longest = format.most_boards().min(CONTEST_BOARDS);
    if longest == 1 {
        return Vec::new();
    }
    let mut random = RandomBoards::new(format, 2);
    let sizes = sizes(format);
    let mut pairs = successions(&mut random, &sizes, 2);
    for &size in &sizes {
        pairs.extend(related_pairs(&mut random, size));
    }
    if has_only_small_boards(format) {
        return vec![pairs.concat()];
    }
    pairs.chunks(longest / 2).map(|pairs| pairs.concat()).collect()
}

/// The files of the sweep that are there for the order of their boards.
///
/// A program starts each file afresh, and may treat its last boards apart. So each succession of
/// three sizes begins a file, ends one, and stands within one, and so does each telling pair. There
/// is a file of each length that a contest's may have. Starting a program can cost far more than a
/// file's boards do, so each file serves several of these ends.
pub fn order_files(format: &'static Format) -> Vec<Vec<Board>> {
    let longest = format.most_boards().min(CONTEST_BOARDS);
    if longest == 1 {
        return Vec::new();
    }
    let mut random = RandomBoards::new(format, 3);
    let sizes = sizes(format);
    let mut files: Vec<_> = sizes.iter().map(|&size| vec![random.scatter(size)]).collect();
    let mut within = successions(&mut random, &sizes, 3);
    let mut ends = Vec::new();
    for &first in &sizes {
        for &second in &sizes {
            let mut pairs = telling_pairs(&mut random, first, second);
            within.extend(pairs.clone());
            for &third in &sizes {
                let any_pair = || vec![random.scatter(first), random.scatter(second)];
                let pair = pairs.pop().unwrap_or_else(any_pair);
                ends.push(Ends::around(pair, random.scatter(third)));
            }
            // As a file of its own, a pair is both first and last.
            files.extend(pairs);
        }
    }
    for size in sizes.repeat(REWRAPPED_BOARDS) {
        let board = random.scatter(size);
        within.extend(sizes.iter().map(|&other| with_rewrapped(&mut random, &board, other)));
    }
    files.extend(joined(&mut random, ends, within, longest));
    for length in 1..=longest {
        if files.iter().all(|file| file.len() != length) {
            files.push(small_boards(&mut random, length));
        }
    }
    random.shuffled(files)
}

/// The three boards that begin a file, and the three that end it.
#[derive(Clone)]
struct Ends {
    start: Vec<Board>,
    end: Vec<Board>,
}

impl Ends {
    /// The file begins with the pair, and ends with it too.
    fn around(pair: Vec<Board>, third: Board) -> Self {
        let third = vec![third];
        Self { start: [&pair[..], &third].concat(), end: [third, pair].concat() }
    }
}

/// A file for each of the `ends`, with the successions `within` between them. The first files have
/// each length in turn.
fn joined(
    random: &mut RandomBoards,
    ends: Vec<Ends>,
    within: Vec<Vec<Board>>,
    longest: usize,
) -> Vec<Vec<Board>> {
    let mut within = random.shuffled(within);
    let mut files = Vec::new();
    for Ends { start, end } in random.shuffled(ends.clone()).iter().cycle() {
        if files.len() >= ends.len() && within.is_empty() {
            break;
        }
        let length = longest.min(TWO_ENDS + files.len());
        let room = length - TWO_ENDS;
        let mut middle = Vec::new();
        while let Some(next) = within.pop_if(|next| middle.len() + next.len() <= room) {
            middle.extend(next);
        }
        if length < longest {
            middle.extend(small_boards(random, room - middle.len()));
        }
        files.push([&start[..], &middle, end].concat());
    }
    files
}

fn small_boards(random: &mut RandomBoards, count: usize) -> Vec<Board> {
    let sizes: Vec<_> = (0..count).map(|_| random.size(1, SMALL_SIDE)).collect();
    sizes.into_iter().map(|size| random.any(size)).collect()
}

/// Boards of these two sizes, of which the first is likely to spoil the second.
fn telling_pairs(random: &mut RandomBoards, first: Size, second: Size) -> Vec<Vec<Board>> {
    if first != second {
        return empty_and_full(random, first, second).into();
    }
    let mut pairs = related_pairs(random, first);
    // A single cell is its own image.
    pairs.dedup();
    pairs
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
