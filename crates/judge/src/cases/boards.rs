//! The boards that submissions are tried on. They are the same every time.

use firenet_board::generate::{Density, Generator, Shape, every_board};
use firenet_board::{Board, Cell};
use firenet_parser::{Format, Framing};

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

/// The boards, and the cells, that a contest-sized file has at most.
pub const CONTEST_FILE: (usize, usize) = (24, 60_000);

const LARGEST_BATCH: (usize, usize) = (4096, 200_000);

const SMALL_SIDE: usize = 4;

/// Trying every small board may take this many executions, where a file holds only a few.
const SMALL_EXECUTIONS: usize = 5000;

const LARGER_BOARDS: usize = 2000;

/// Where a file came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    Sample,
    Traps,
    Shapes,
    Random,
    Sweep,
    User(std::path::PathBuf),
}

/// Stage 1: named files, no larger than a contest's.
pub fn contest_files(format: &'static Format) -> Vec<(Origin, Vec<Board>)> {
    let written =
        |boards: &[&str]| boards.iter().map(|text| text.parse().expect("a board")).collect();
    let (mut random, side) = (Generator::new(1), largest_side(format));
    let mut shapes: Vec<_> = Shape::ALL
        .iter()
        .map(|&shape| draw(&mut random, shape, (side, side), Density::default()))
        .collect();
    if !format.square {
        shapes.extend([(1, side), (side, 1)].map(|size| scatter(&mut random, format, size)));
    }
    let count = if side == SMALL_SIDE { 3 * CONTEST_FILE.0 } else { CONTEST_FILE.0 };
    let scattered = (0..count).map(|index| {
        let size =
            if index % 2 == 0 { random_size(&mut random, format, side) } else { (side, side) };
        scatter(&mut random, format, size)
    });
    let sets = [
        (Origin::Sample, written(&SAMPLE)),
        (Origin::Traps, written(&TRAPS)),
        (Origin::Shapes, shapes),
        (Origin::Random, scattered.collect()),
    ];
    let files = |(name, boards): (Origin, Vec<Board>)| {
        let mut boards = boards.into_iter();
        std::iter::from_fn(move || {
            Some((name.clone(), next_file(&mut boards, format, CONTEST_FILE)?))
        })
    };
    sets.into_iter().flat_map(files).collect()
}

/// Batches that double in length, so that an early failure is a short one.
pub fn batches(
    mut boards: impl Iterator<Item = Board>,
    format: &'static Format,
) -> impl Iterator<Item = Vec<Board>> {
    let mut length = 16;
    std::iter::from_fn(move || {
        length = LARGEST_BATCH.0.min(2 * length);
        next_file(&mut boards, format, (length, LARGEST_BATCH.1))
    })
}

/// Takes boards until the file has as many boards or cells as asked, or as the format allows.
fn next_file(
    boards: &mut impl Iterator<Item = Board>,
    format: &Format,
    (most_boards, most_cells): (usize, usize),
) -> Option<Vec<Board>> {
    let (mut file, mut cells) = (Vec::new(), 0);
    while file.len() < most_boards.min(format.most_boards())
        && cells < most_cells
        && let Some(board) = boards.next()
    {
        cells += board.rows() * board.cols();
        file.push(board);
    }
    (!file.is_empty()).then_some(file)
}

/// Every small board of a format, in the order of [`rank`].
pub struct SmallBoards {
    format: &'static Format,
    sizes: Vec<(usize, usize)>,
    pub count: usize,
    /// Every size of up to this many cells, with sides up to 4, is included.
    pub cells: usize,
}

impl SmallBoards {
    pub fn of(format: &'static Format) -> Self {
        let most = SMALL_EXECUTIONS.saturating_mul(format.most_boards()).min(100_000);
        let mut small = Self { format, sizes: Vec::new(), count: 0, cells: 0 };
        for cells in 1..=SMALL_SIDE * SMALL_SIDE {
            let sizes = (1..=SMALL_SIDE).map(|rows| (rows, cells / rows));
            let is_allowed = |&(rows, cols): &(usize, usize)| {
                rows * cols == cells && cols <= SMALL_SIDE && (rows == cols || !format.square)
            };
            let sizes: Vec<_> = sizes.filter(is_allowed).collect();
            let count = small.count + sizes.len() * format.cells().len().pow(cells as u32);
            if count > most {
                break;
            }
            if !sizes.is_empty() {
                (small.count, small.cells) = (count, cells);
                small.sizes.extend(sizes);
            }
        }
        small
    }

    pub fn boards(&self) -> impl Iterator<Item = Board> + Send + use<> {
        let kinds = self.format.cells();
        self.sizes.clone().into_iter().flat_map(move |(rows, cols)| {
            let mut boards: Vec<_> = every_board(rows, cols, kinds).collect();
            // Of two with as many walls, the one that has them earlier comes first.
            boards.reverse();
            boards.sort_by_cached_key(rank);
            boards
        })
    }
}

/// What "smaller" means: fewer cells, then fewer rows, then fewer walls and pits.
pub fn rank(board: &Board) -> (usize, usize, usize) {
    let cells = board.rows() * board.cols();
    (cells, board.rows(), cells - board.count(Cell::Open))
}

/// Shapes and random boards that grow to the largest side. None if every board is small.
pub fn larger_boards(format: &'static Format) -> impl ExactSizeIterator<Item = Board> + Send {
    let (mut random, largest) = (Generator::new(2), largest_side(format));
    (0..if largest > SMALL_SIDE { LARGER_BOARDS } else { 0 }).map(move |index| {
        // Most are small, where a mistake shows as often and a run is cheaper.
        let growth =
            ((index + 1) as u64).pow(4) * (largest as u64 - 6) / (LARGER_BOARDS as u64).pow(4);
        let size = random_size(&mut random, format, 6 + growth as usize);
        if index % 4 == 0 {
            draw(&mut random, Shape::ALL[index / 4 % Shape::ALL.len()], size, Density::default())
        } else {
            scatter(&mut random, format, size)
        }
    })
}

/// `grid` has no statement, so its tests are as large as Attacking Rooks'.
fn largest_side(format: &Format) -> usize {
    if format.framing == Framing::BlankLines { 100 } else { format.largest_side }
}

fn random_size(random: &mut Generator, format: &Format, largest: usize) -> (usize, usize) {
    let rows = random.between(largest.div_ceil(2), largest);
    (rows, if format.square { rows } else { random.between(largest.div_ceil(2), largest) })
}

fn scatter(random: &mut Generator, format: &Format, size: (usize, usize)) -> Board {
    let walls = Some(random.between(2, 50) as f64);
    let pits = if format.cells().contains(&Cell::Pit) { random.between(0, 50) as f64 } else { 0.0 };
    draw(random, Shape::Random, size, Density { walls, pits })
}

fn draw(
    random: &mut Generator,
    shape: Shape,
    (rows, cols): (usize, usize),
    density: Density,
) -> Board {
    random.board(shape, rows, cols, density).expect("a size that a statement allows")
}
