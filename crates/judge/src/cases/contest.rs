//! The contest-sized files, which decide whether a program is fast enough.

use firenet_board::Board;
use firenet_board::generate::Shape;
use firenet_parser::{Format, Framing};

use super::draw::{Pen, winding};
use super::extreme::tested_side;
use super::file::{CONTEST_BOARDS, CONTEST_CELLS, Origin, contest_sized};
use super::small::SMALL_SIDE;

const SEED: u64 = 1;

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

pub fn contest_files(format: &'static Format) -> Vec<(Origin, Vec<Board>)> {
    let written =
        |boards: &[&str]| boards.iter().map(|text| text.parse().expect("a board")).collect();
    let mut pen = Pen::new(format, SEED);
    let sets = [
        (Origin::Sample, written(&SAMPLE)),
        (Origin::Traps, written(&TRAPS)),
        (Origin::Shapes, shapes(&mut pen, format)),
        (Origin::Extremes, fullest_files(&mut pen, format)),
        (Origin::Extremes, thin_boards(&mut pen, format)),
        (Origin::Random, random_boards(&mut pen, format)),
    ];
    let files = |(origin, boards): (Origin, Vec<Board>)| {
        contest_sized(boards, format).map(move |file| (origin.clone(), file))
    };
    sets.into_iter().flat_map(files).collect()
}

/// The shape that a board of the contest-sized files was drawn as.
pub fn shape_of(format: &'static Format, board: &Board) -> Option<Shape> {
    let index = shapes(&mut Pen::new(format, SEED), format).iter().position(|it| it == board)?;
    Some(Shape::ALL[index])
}

fn shapes(pen: &mut Pen, format: &Format) -> Vec<Board> {
    let side = tested_side(format);
    Shape::ALL.iter().map(|&shape| pen.shape(shape, (side, side))).collect()
}

/// The most boards, all of the largest size. Only where the statement gives that number are they
/// also all of the hardest kinds.
fn fullest_files(pen: &mut Pen, format: &Format) -> Vec<Board> {
    let (side, most) = (tested_side(format), format.most_boards());
    let count = most.min(CONTEST_BOARDS).min(CONTEST_CELLS.div_ceil(side * side));
    let mut boards: Vec<_> = (0..count).map(|_| pen.scatter((side, side))).collect();
    if let Framing::Counted(_) = format.framing {
        let hardest = [Shape::Empty, Shape::Chequered].map(|shape| pen.shape(shape, (side, side)));
        boards.extend(hardest.into_iter().flat_map(|board| vec![board; most]));
    }
    boards.push(winding(side));
    boards
}

fn thin_boards(pen: &mut Pen, format: &Format) -> Vec<Board> {
    let side = tested_side(format);
    let sizes = (1..=3).flat_map(|width| [(width, side), (side, width)]);
    sizes.filter(|_| !format.square).map(|size| pen.scatter(size)).collect()
}

fn random_boards(pen: &mut Pen, format: &Format) -> Vec<Board> {
    let side = tested_side(format);
    let board = |index: usize| {
        let size = pen.size([side / 8 + 1, side.div_ceil(2), side][index % 3], side);
        pen.scatter(size)
    };
    (0..if side == SMALL_SIDE { 2 * CONTEST_BOARDS } else { 18 }).map(board).collect()
}
