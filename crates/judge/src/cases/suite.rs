//! A small set of tests that reaches every extreme and catches every known mistake.

use std::path::PathBuf;

use firenet_board::generate::{Density, Generator, Shape, every_board};
use firenet_board::{Board, Cell};
use firenet_parser::{Format, Framing};

use super::densities::{Mix, log_scale};
use super::draw::winding;
use super::extreme::{Extreme, tested_side};
use super::size::{Size, cell_count};
use super::test::Test;
use super::traps::{Traps, catches, traps};
use crate::mistakes::Orientation;

/// Shapes that matchers find hard. Where a file holds one board, there is room for no more.
const HARD_SHAPES: [Shape; 7] = [
    Shape::Maze,
    Shape::Snake,
    Shape::Rooms,
    Shape::Blocks,
    Shape::Diagonals,
    Shape::Weave,
    Shape::Gradient,
];

/// The percentage of walls on a random board that is there for its size.
const USUAL_WALLS: usize = 20;

/// A file to be written, by its path within some folder.
pub struct NamedFile {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

impl NamedFile {
    pub fn new(path: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { path: path.into(), bytes: bytes.into() }
    }
}

/// The inputs and their answers, by names that give their order and what they catch, such as
/// `07-most-runs.in`. Only the random boards depend on the seed.
pub fn suite(format: &'static Format, seed: u64) -> Vec<NamedFile> {
    let mut suite = Suite {
        format,
        side: tested_side(format),
        random: Generator::new(seed),
        files: Vec::new(),
    };
    suite.add_extremes();
    suite.add_shapes();
    suite.add_random_boards();
    if suite.holds_any_number() {
        suite.add_long_files();
    }
    suite.add_traps();
    // A wrong program then fails first on the file that is easiest to read.
    suite.files.sort_by_key(|file| file.boards.iter().map(cell_count).max());
    // The names and the bytes of the files above are released, so any others come after them.
    suite.add_densities();
    let mut files = Vec::new();
    for (SuiteFile { name, boards }, number) in suite.files.into_iter().zip(1..) {
        files.extend(input_and_answers(&format!("{number:02}-{name}"), format, boards));
    }
    files
}

/// `NAME.in` and `NAME.ans`.
pub fn input_and_answers(
    name: &str,
    format: &'static Format,
    boards: Vec<Board>,
) -> [NamedFile; 2] {
    let Test { input, expected, .. } = Test::new(format, boards);
    [NamedFile::new(format!("{name}.in"), input), NamedFile::new(format!("{name}.ans"), expected)]
}

struct Suite {
    format: &'static Format,
    side: usize,
    random: Generator,
    files: Vec<SuiteFile>,
}

struct SuiteFile {
    name: &'static str,
    boards: Vec<Board>,
}

impl Suite {
    fn add_extremes(&mut self) {
        let side = self.side;
        for extreme in Extreme::all_of(self.format) {
            let boards = match extreme {
                Extreme::SmallestBoard => vec![self.shape(Shape::Empty, 1)],
                Extreme::NoOpenCell => vec![self.shape(Shape::Full, side)],
                Extreme::OneLongRow => vec![self.scattered(Size::new(1, side), 25)],
                Extreme::OneLongColumn => vec![self.scattered(Size::new(side, 1), 25)],
                Extreme::MostEdges => vec![self.shape(Shape::Empty, side)],
                Extreme::MostRuns => vec![self.shape(Shape::Chequered, side)],
                // Other files reach these.
                Extreme::LargestBoard
                | Extreme::FewWalls
                | Extreme::FewPits
                | Extreme::FewOpenCells => continue,
                Extreme::SmallerAfterLarger => self.smaller_after_larger(),
                Extreme::FullestFile => {
                    let percents = 1..=self.format.most_boards();
                    percents.map(|walls| self.scattered(Size::square(side), walls)).collect()
                }
            };
            self.add(extreme.name(), boards);
        }
    }

    fn smaller_after_larger(&mut self) -> Vec<Board> {
        let largest = self.side;
        let mut boards = vec![
            self.shape(Shape::Chequered, largest),
            self.shape(Shape::Empty, largest - 1),
            self.shape(Shape::Full, largest - 1),
        ];
        for side in [largest, 1, largest - 1, largest / 2, largest, 2] {
            boards.push(self.scattered(Size::square(side), USUAL_WALLS));
        }
        boards
    }

    fn add_shapes(&mut self) {
        // Which way round a path is long depends on the direction of the program's scan.
        let turns = if self.holds_one_board() { 2 } else { 4 };
        let mut paths = Vec::new();
        for shape in [Shape::Staircase, Shape::Triangle] {
            let board = self.shape(shape, self.side);
            paths.extend(Orientation::CORNERS[..turns].iter().map(|corner| corner.turn(&board)));
        }
        paths.push(winding(self.side));
        self.add("long-augmenting-paths", paths);

        let boards = HARD_SHAPES.map(|shape| self.shape(shape, self.side));
        if self.holds_one_board() {
            for (shape, board) in HARD_SHAPES.iter().zip(boards) {
                self.add(shape.name(), vec![board]);
            }
        } else {
            self.add("hard-shapes", boards.into());
        }
    }

    fn add_random_boards(&mut self) {
        let largest = Size::square(self.side);
        let count = match self.format.framing {
            Framing::Single => 4,
            Framing::Counted(most) => most,
            _ => (100_000 / largest.cells()).min(60),
        };
        // From 3% walls to about 40%.
        let percents = (0..count).map(|index| 3 + 40 * index / count);
        let boards = percents.map(|walls| self.scattered(largest, walls)).collect();
        self.add("random-largest", boards);

        let sizes = sizes_between(self.format, self.side);
        let boards = sizes.into_iter().map(|size| self.scattered(size, USUAL_WALLS)).collect();
        self.add("random-sizes", boards);
    }

    /// The two ends of the scale of densities, which the random boards leave out.
    fn add_densities(&mut self) {
        let largest = Size::square(self.side);
        let factor = if self.holds_one_board() { 16.0 } else { 4.0 };
        let mut together = Vec::new();
        for (extreme, mix) in [
            (Extreme::FewWalls, Mix::FEW_WALLS),
            (Extreme::FewPits, Mix::FEW_PITS),
            (Extreme::FewOpenCells, Mix::MOSTLY_WALLS),
        ] {
            if !mix.suits(self.format) {
                continue;
            }
            let counts = log_scale(factor, largest.cells() / 16);
            let boards = counts.map(|count| mix.draw(&mut self.random, largest, count)).collect();
            if self.holds_one_board() {
                self.add(extreme.name(), boards);
            } else {
                together.extend(boards);
            }
        }
        self.add("densities", together);
    }

    fn add_long_files(&mut self) {
        let sides = [1, 2, self.side - 1, self.side];
        let mut successions = Vec::new();
        for first in sides {
            for second in sides {
                successions.push(self.scattered(Size::square(first), USUAL_WALLS));
                successions.push(self.scattered(Size::square(second), USUAL_WALLS));
            }
        }
        self.add("successions-of-sizes", successions);

        let of_side = |side| every_board(side, side, &[Cell::Open, Cell::Wall]);
        self.add("every-small-board-in-a-long-file", (1..=3).flat_map(of_side).collect());
    }

    /// Files are named for a mistake where they hold one board, and otherwise for a family.
    fn add_traps(&mut self) {
        let holds_one_board = self.holds_one_board();
        let name = |traps: &Traps| {
            let mistake = traps.variants[0];
            if holds_one_board { mistake.name } else { mistake.family }
        };
        for group in traps(self.format).chunk_by(|left, right| name(left) == name(right)) {
            let mut boards = Vec::new();
            for board in group.iter().flat_map(|traps| self.boards_for(traps)) {
                if !boards.contains(&board) {
                    boards.push(board);
                }
            }
            self.add(name(&group[0]), boards);
        }
    }

    /// All the traps, if files have room. Otherwise a mosaic of them, and single traps for the
    /// variants that the suite would still let pass, such as those that depend on an edge.
    fn boards_for(&self, traps: &Traps) -> Vec<Board> {
        if self.holds_any_number() {
            return traps.boards.clone();
        }
        let mut boards = match traps.mosaic(self.side) {
            Some(mosaic) if catches(&mosaic, traps.variants[0]) => vec![mosaic],
            _ => traps.catching(&traps.variants[..1]),
        };
        let mut so_far: Vec<_> = self.files.iter().flat_map(|file| &file.boards).collect();
        so_far.extend(&boards);
        // Small boards are the quickest to try.
        so_far.sort_by_key(|board| cell_count(board));
        let mut passing = traps.variants.clone();
        passing.retain(|variant| !so_far.iter().any(|board| catches(board, variant)));
        boards.extend(traps.catching(&passing));
        boards
    }

    /// Adds the boards in as many files as it takes, except files that the suite has already.
    fn add(&mut self, name: &'static str, boards: Vec<Board>) {
        for boards in boards.chunks(self.format.most_boards()) {
            if self.files.iter().all(|file| file.boards != boards) {
                self.files.push(SuiteFile { name, boards: boards.to_vec() });
            }
        }
    }

    fn holds_one_board(&self) -> bool {
        self.format.most_boards() == 1
    }

    fn holds_any_number(&self) -> bool {
        self.format.most_boards() == usize::MAX
    }

    fn shape(&mut self, shape: Shape, side: usize) -> Board {
        self.random.board(shape, side, side, Density::default()).expect("a statement's size")
    }

    fn scattered(&mut self, size: Size, percent_of_walls: usize) -> Board {
        let has_pits = self.format.cells().contains(&Cell::Pit);
        let pits = if has_pits { self.random.between(5, 40) as f64 } else { 0.0 };
        let density = Density { walls: Some(percent_of_walls as f64), pits };
        self.random.board(Shape::Random, size.rows, size.cols, density).expect("a statement's size")
    }
}

/// Sizes whose sides are 3, 6, 12 and so on, and at last one less than the largest. Rectangles are
/// tall and flat in turn, and two more are thin.
fn sizes_between(format: &Format, largest: usize) -> Vec<Size> {
    let doubling = (0..).map(|power| 3 << power).take_while(|&side| side < largest - 1);
    let sides: Vec<_> = doubling.chain([largest - 1]).collect();
    if format.square {
        return sides.into_iter().map(Size::square).collect();
    }
    let mut sizes = Vec::new();
    for index in 1..sides.len() {
        let short = sides[index - 1];
        let long = sides[index];
        sizes.push(if index % 2 == 1 { Size::new(long, short) } else { Size::new(short, long) });
    }
    sizes.extend([Size::new(2, largest), Size::new(largest, 3)]);
    sizes
}
