//! The files of the sweep, in a fixed order in which any beginning has a fair share of each kind.

use firenet_board::Board;
use firenet_board::generate::Shape;
use firenet_parser::Format;

use super::densities::fine_densities;
use super::draw::{Pen, Size, winding};
use super::extreme::tested_side;
use super::file::{LONGEST_FILE, batches, contest_sized};
use super::orders::order_files;
use super::small::{SMALL_SIDE, SmallBoards};
use crate::mistakes::Orientation;

/// Starting a program is taken to cost as much as solving this many cells.
const START_COST: usize = 1000;

/// Bands of sizes, by the longest side in each.
const BANDS: [usize; 5] = [0, 8, 20, 50, usize::MAX];

/// Every size is tried up to this side. A band beyond it gets this many sizes.
const EVERY_SIZE: usize = 50;

/// The fewest boards in a band.
const BAND_BOARDS: usize = 300;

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
        let sizes = size_kinds(format).into_iter().zip(10..);
        kinds.extend(sizes.map(|(sizes, seed)| sized_files(format, sizes, seed)));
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
            let cells: usize = file.iter().map(|board| board.rows() * board.cols()).sum();
            kinds[next].cost += START_COST + cells;
            return Some(file);
        }
    })
}

/// Every small board. Where files are long, every seventh board is one of the very smallest, so
/// that a whole file has all of those, and each board meets them.
fn small_files(format: &'static Format) -> Files {
    let (small, mut pen) = (SmallBoards::of(format), Pen::new(format, 4));
    let mut boards: Vec<_> = small.boards().collect();
    // The open 4 × 4 boards would come next, and a search takes longest on those.
    let smallest =
        boards.iter().take(LONGEST_FILE / 7).take_while(|board| board.rows() < SMALL_SIDE);
    let smallest = if format.most_boards() < LONGEST_FILE { 0 } else { smallest.count() };
    let others = pen.shuffled(boards.split_off(smallest));
    let mut smallest = pen.shuffled(boards).into_iter().cycle();
    let mixed = others.into_iter().enumerate().flat_map(move |(index, board)| {
        index.is_multiple_of(6).then(|| smallest.next()).flatten().into_iter().chain([board])
    });
    Box::new(batches(mixed, format))
}

/// The sizes that are not small: in bands, and then again the thin ones and the squares.
fn size_kinds(format: &'static Format) -> Vec<Vec<Size>> {
    let (small, most, mut pen) =
        (SmallBoards::of(format), tested_side(format), Pen::new(format, 5));
    let all = (1..=most).flat_map(|rows| (1..=most).map(move |cols| (rows, cols)));
    let all = all.filter(|&size| !small.includes(size) && (size.0 == size.1 || !format.square));
    let all = pen.shuffled(all);
    let those = |is_wanted: &dyn Fn(usize, usize) -> bool| -> Vec<_> {
        all.iter()
            .copied()
            .filter(|&(rows, cols)| is_wanted(rows.min(cols), rows.max(cols)))
            .collect()
    };
    let band = |bounds: &[usize]| {
        let sizes = those(&|_, long| bounds[0] < long && long <= bounds[1]);
        let count = if bounds[1] <= EVERY_SIZE { sizes.len() } else { 0 }.max(BAND_BOARDS);
        sizes.into_iter().cycle().take(count).collect()
    };
    let mut kinds: Vec<_> = BANDS.windows(2).map(band).collect();
    if !format.square {
        kinds.extend([those(&|short, _| short <= 3), those(&|short, long| short == long)]);
    }
    kinds
}

fn sized_files(format: &'static Format, sizes: Vec<Size>, seed: u64) -> Files {
    let mut pen = Pen::new(format, seed);
    Box::new(contest_sized(sizes.into_iter().map(move |size| pen.any(size)), format))
}

/// Each shape at the largest size, in each orientation, as a scan's order decides what is hard.
fn turned_shapes(format: &'static Format) -> Files {
    let (side, mut pen) = (tested_side(format), Pen::new(format, 6));
    let boards = Orientation::ALL.iter().flat_map(move |way| {
        let shapes = Shape::ALL.iter().map(|&shape| pen.shape(shape, (side, side)));
        [winding(side)].into_iter().chain(shapes).map(|board| way.turn(&board)).collect::<Vec<_>>()
    });
    Box::new(contest_sized(boards, format))
}
