//! The contest-sized files, which decide whether a program is fast enough.

use firenet_board::Board;
use firenet_board::generate::Shape;
use firenet_parser::{Format, Framing};

use super::draw::{RandomBoards, winding};
use super::file::{CONTEST_BOARDS, CONTEST_CELLS, Origin, OwnFile, contest_sized};
use crate::extreme::tested_side;
use crate::size::Size;
use crate::small::SMALL_SIDE;

/// The judge always draws from this. A setter may choose another for the suite.
pub const SEED: u64 = 1;

const SAMPLE: [&str; 5] =
    [".X.. .... XX.. ....", "XX .X", ".X. X.X .X.", "... .XX .XX", ".... .... .... ...."];

/// Each exposes a mistake that people have made in public.
const TRAPS: [&str; 8] = [
    "X",                   // looking for a lowercase x
    ".. .X",               // placing on the first free cell
    ".. ..",               // counting open cells minus adjacent pairs
    ".X. ... ...",         // undoing a placement erases an earlier one's marks
    "... X.. ...",         // marking stops at a cell that is already under fire
    "X.. .X. ...",         // greedy with miscounted weights
    "..X X.. ...",         // a search that lets an illegal placement through
    ".X.. X..X ..X. .X..", // greedy by least degree
];

pub fn contest_files(format: &'static Format) -> Vec<OwnFile> {
    seeded_contest_files(format, SEED)
}

pub fn seeded_contest_files(format: &'static Format, seed: u64) -> Vec<OwnFile> {
    let mut files = first_files(format);
    let mut add = |origin, boards| files.extend(files_of(origin, boards, format));
    let mut random = RandomBoards::new(format, seed);
    add(Origin::Shapes, shapes(&mut random, format));
    add(Origin::Extremes, fullest_files(&mut random, format));
    add(Origin::Extremes, thin_boards(&mut random, format));
    add(Origin::Random, random_boards(&mut random, format));
    files
}

/// The sample and the traps, with which the contest-sized files begin.
pub fn first_files(format: &'static Format) -> Vec<OwnFile> {
    let parsed = |texts: &[&str]| texts.iter().map(|text| text.parse().expect("a board")).collect();
    let mut files = files_of(Origin::Sample, parsed(&SAMPLE), format);
    files.extend(files_of(Origin::Traps, parsed(&TRAPS), format));
    files
}

fn files_of(origin: Origin, boards: Vec<Board>, format: &'static Format) -> Vec<OwnFile> {
    let file = |boards| OwnFile { origin: origin.clone(), boards };
    contest_sized(boards, format).map(file).collect()
}

/// The shape that a board of the contest-sized files was drawn as.
pub fn shape_of(format: &'static Format, board: &Board) -> Option<Shape> {
    let drawn = shapes(&mut RandomBoards::new(format, SEED), format);
    let index = drawn.iter().position(|shape| shape == board)?;
    Some(Shape::ALL[index])
}

fn shapes(random: &mut RandomBoards, format: &Format) -> Vec<Board> {
    let largest = Size::square(tested_side(format));
    Shape::ALL.iter().map(|&shape| random.shape(shape, largest)).collect()
}

/// As many boards of the largest size as a file holds. If the statement gives that number, there
/// are also whole files of the two hardest boards.
fn fullest_files(random: &mut RandomBoards, format: &Format) -> Vec<Board> {
    let side = tested_side(format);
    let largest = Size::square(side);
    let filling_the_cells = CONTEST_CELLS.div_ceil(largest.cells());
    let count = format.most_boards().min(CONTEST_BOARDS).min(filling_the_cells);
    let mut boards: Vec<_> = (0..count).map(|_| random.scatter(largest)).collect();
    if let Framing::Counted(most) = format.framing {
        for hardest in [Shape::Empty, Shape::Chequered] {
            boards.extend(vec![random.shape(hardest, largest); most]);
        }
    }
    boards.push(winding(side));
    boards
}

fn thin_boards(random: &mut RandomBoards, format: &Format) -> Vec<Board> {
    if format.square {
        return Vec::new();
    }
    let length = tested_side(format);
    let sizes = (1..=3).flat_map(|width| [Size::new(width, length), Size::new(length, width)]);
    sizes.map(|size| random.scatter(size)).collect()
}

/// A third are of nearly any size, a third at least half as long a side, and a third the largest.
fn random_boards(random: &mut RandomBoards, format: &Format) -> Vec<Board> {
    let side = tested_side(format);
    let count = if side == SMALL_SIDE { 2 * CONTEST_BOARDS } else { 18 };
    let least_sides = [side / 8 + 1, side.div_ceil(2), side];
    let mut boards = Vec::new();
    for least in least_sides.into_iter().cycle().take(count) {
        let size = random.size(least, side);
        boards.push(random.scatter(size));
    }
    boards
}
