//! The files of the sweep. Their order is fixed, and takes the kinds of board in turns. So wherever
//! the budget ends, each kind has had a fair share.

use std::ops::RangeInclusive;

use firenet_board::Board;
use firenet_board::generate::Shape;
use firenet_parser::Format;

use super::densities::fine_densities;
use super::draw::{RandomBoards, winding};
use super::file::{LONGEST_FILE, batches, contest_sized};
use super::orders::order_files;
use crate::extreme::tested_side;
use crate::mistakes::Orientation;
use crate::size::{Size, cell_count};
use crate::small::{SMALL_SIDE, SmallBoards};

/// Starting a program is taken to cost as much as solving this many cells.
const START_COST: usize = 1000;

/// Sizes are parted into bands by their longer sides. Every size in these bands is tried.
const BANDS: [RangeInclusive<usize>; 3] = [1..=8, 9..=20, 21..=50];

/// Of the sizes in this band, only [`BAND_BOARDS`] are tried.
const LAST_BAND: RangeInclusive<usize> = 51..=usize::MAX;

/// The fewest boards in a band.
const BAND_BOARDS: usize = 300;

/// A board is thin if its shorter side is at most this.
const THIN_SIDE: usize = 3;

/// In a long file, one of the very smallest boards comes before each group of this many others.
const OTHERS_IN_A_ROW: usize = 6;

type Files = Box<dyn Iterator<Item = Vec<Board>>>;

/// Nothing is drawn until the first file is asked for.
pub fn sweep_files(format: &'static Format) -> impl Iterator<Item = Vec<Board>> {
    std::iter::once(format).flat_map(|format| {
        let mut kinds = kinds_of_board(format);
        kinds.insert(1, Box::new(order_files(format).into_iter()));
        in_turns(kinds)
    })
}

/// The same without the files that are there for their order, for questions about single boards.
pub fn sweep_of_boards(format: &'static Format) -> impl Iterator<Item = Vec<Board>> {
    std::iter::once(format).flat_map(|format| in_turns(kinds_of_board(format)))
}

fn kinds_of_board(format: &'static Format) -> Vec<Files> {
    let mut kinds = vec![small_files(format)];
    if tested_side(format) > SMALL_SIDE {
        for (sizes, seed) in kinds_of_size(format).into_iter().zip(10..) {
            kinds.push(sized_files(format, sizes, seed));
        }
        kinds.push(turned_shapes(format));
        kinds.push(Box::new(contest_sized(fine_densities(format), format)));
    }
    kinds
}

/// The next file is always of the kind that has cost the least so far.
fn in_turns(kinds: Vec<Files>) -> impl Iterator<Item = Vec<Board>> {
    struct Kind {
        files: Files,
        cost: usize,
    }
    let mut kinds: Vec<_> = kinds.into_iter().map(|files| Kind { files, cost: 0 }).collect();
    std::iter::from_fn(move || {
        loop {
            let next = (0..kinds.len()).min_by_key(|&index| kinds[index].cost)?;
            let Some(file) = kinds[next].files.next() else {
                kinds.remove(next);
                continue;
            };
            let cells: usize = file.iter().map(cell_count).sum();
            kinds[next].cost += START_COST + cells;
            return Some(file);
        }
    })
}

/// Every small board. Where files are long, the very smallest come again and again among the
/// others, so that each long file has them all, and every board shares a file with them.
fn small_files(format: &'static Format) -> Files {
    let mut random = RandomBoards::new(format, 4);
    let mut smallest: Vec<_> = SmallBoards::of(format).boards().collect();
    let mut repeated = 0;
    if format.most_boards() >= LONGEST_FILE {
        let fitting = smallest.iter().take(LONGEST_FILE / (OTHERS_IN_A_ROW + 1));
        // The open 4 × 4 boards would come next, and a search takes longest on those.
        repeated = fitting.take_while(|board| board.rows() < SMALL_SIDE).count();
    }
    let others = random.shuffled(smallest.split_off(repeated));
    let mut smallest = random.shuffled(smallest).into_iter().cycle();
    let mixed = others.into_iter().enumerate().flat_map(move |(index, board)| {
        let before = if index.is_multiple_of(OTHERS_IN_A_ROW) { smallest.next() } else { None };
        before.into_iter().chain([board])
    });
    Box::new(batches(mixed, format))
}

/// The sizes that are not small: in bands, and then again the thin ones and the squares.
fn kinds_of_size(format: &'static Format) -> Vec<Vec<Size>> {
    let small = SmallBoards::of(format);
    let all = Size::all_up_to(tested_side(format), format.square);
    let all = RandomBoards::new(format, 5).shuffled(all.filter(|&size| !small.includes(size)));
    let those = |is_wanted: &dyn Fn(&Size) -> bool| -> Vec<Size> {
        all.iter().copied().filter(is_wanted).collect()
    };
    let mut kinds = Vec::new();
    for band in BANDS.into_iter().chain([LAST_BAND]) {
        let sizes = those(&|size| band.contains(&size.longer_side()));
        let count = if band == LAST_BAND { BAND_BOARDS } else { BAND_BOARDS.max(sizes.len()) };
        kinds.push(sizes.into_iter().cycle().take(count).collect());
    }
    if !format.square {
        kinds.push(those(&|size| size.shorter_side() <= THIN_SIDE));
        kinds.push(those(&|size| size.is_square()));
    }
    kinds
}

fn sized_files(format: &'static Format, sizes: Vec<Size>, seed: u64) -> Files {
    let mut random = RandomBoards::new(format, seed);
    let boards = sizes.into_iter().map(move |size| random.any(size));
    Box::new(contest_sized(boards, format))
}

/// Each shape at the largest size, in each orientation, as a scan's order decides what is hard.
fn turned_shapes(format: &'static Format) -> Files {
    let side = tested_side(format);
    let mut random = RandomBoards::new(format, 6);
    let boards = Orientation::ALL.iter().flat_map(move |orientation| {
        let mut shapes = vec![winding(side)];
        shapes.extend(Shape::ALL.iter().map(|&shape| random.shape(shape, Size::square(side))));
        shapes.into_iter().map(|board| orientation.turn(&board))
    });
    Box::new(contest_sized(boards, format))
}
