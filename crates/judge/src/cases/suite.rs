//! A small set of tests that reaches every extreme and catches every known mistake.

use std::path::PathBuf;

use firenet_board::generate::{Density, Generator, Shape, every_board};
use firenet_board::{Board, Cell};
use firenet_parser::{Format, Framing};

use super::densities::{Mix, log_scale};
use super::draw::winding;
use super::extreme::{Extreme, tested_side};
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

/// The inputs and their answers, by names that give their order and what they catch, such as
/// `07-most-runs.in`. Only the random boards depend on the seed.
pub fn suite(format: &'static Format, seed: u64) -> Vec<(PathBuf, Vec<u8>)> {
    let mut suite = Suite {
        format,
        side: tested_side(format),
        random: Generator::new(seed),
        files: Vec::new(),
    };
    suite.add_extremes();
    suite.add_shapes();
    suite.add_random_boards();
    if format.most_boards() == usize::MAX {
        suite.add_long_files();
    }
    suite.add_traps();
    // A wrong program then fails first on the file that is easiest to read.
    suite.files.sort_by_key(|(_, boards)| boards.iter().map(|it| it.rows() * it.cols()).max());
    // The names and the bytes of the files above are released, so any others come after them.
    suite.add_densities();
    let named = suite.files.into_iter().zip(1..);
    named
        .flat_map(|((name, boards), at)| {
            input_and_answers(&format!("{at:02}-{name}"), format, boards)
        })
        .collect()
}

/// `NAME.in` and `NAME.ans`.
pub fn input_and_answers(
    name: &str,
    format: &'static Format,
    boards: Vec<Board>,
) -> [(PathBuf, Vec<u8>); 2] {
    let Test { input, expected, .. } = Test::new(format, boards);
    [(format!("{name}.in").into(), input), (format!("{name}.ans").into(), expected)]
}

struct Suite {
    format: &'static Format,
    side: usize,
    random: Generator,
    files: Vec<(&'static str, Vec<Board>)>,
}

impl Suite {
    fn add_extremes(&mut self) {
        let (format, side) = (self.format, self.side);
        for extreme in Extreme::all_of(format) {
            let boards = match extreme {
                Extreme::SmallestBoard => vec![self.shape(Shape::Empty, 1)],
                Extreme::NoOpenCell => vec![self.shape(Shape::Full, side)],
                Extreme::OneLongRow => vec![self.scattered(1, side, 25)],
                Extreme::OneLongColumn => vec![self.scattered(side, 1, 25)],
                Extreme::MostEdges => vec![self.shape(Shape::Empty, side)],
                Extreme::MostRuns => vec![self.shape(Shape::Chequered, side)],
                // Other files reach these.
                Extreme::LargestBoard
                | Extreme::FewWalls
                | Extreme::FewPits
                | Extreme::FewOpenCells => continue,
                Extreme::SmallerAfterLarger => {
                    let sides = [side, 1, side - 1, side / 2, side, 2];
                    let mut boards = vec![self.shape(Shape::Chequered, side)];
                    boards.extend([Shape::Empty, Shape::Full].map(|it| self.shape(it, side - 1)));
                    boards.extend(sides.map(|side| self.scattered(side, side, 20)));
                    boards
                }
                Extreme::FullestFile => {
                    (1..=format.most_boards()).map(|at| self.scattered(side, side, at)).collect()
                }
            };
            self.add(extreme.name(), boards);
        }
    }

    fn add_shapes(&mut self) {
        // Which way round the path is long depends on the direction of the scan.
        let mut paths = Vec::new();
        for shape in [Shape::Staircase, Shape::Triangle] {
            let board = self.shape(shape, self.side);
            let turns = if self.holds_one_board() { 2 } else { 4 };
            paths.extend(Orientation::CORNERS[..turns].iter().map(|it| it.turn(&board)));
        }
        paths.push(winding(self.side));
        self.add("long-augmenting-paths", paths);
        let shapes = HARD_SHAPES.map(|shape| self.shape(shape, self.side));
        if self.holds_one_board() {
            HARD_SHAPES.iter().zip(shapes).for_each(|(it, board)| self.add(it.name(), vec![board]));
        } else {
            self.add("hard-shapes", shapes.into());
        }
    }

    fn add_random_boards(&mut self) {
        let (format, side) = (self.format, self.side);
        let count = match format.framing {
            Framing::Single => 4,
            Framing::Counted(most) => most,
            _ => (100_000 / side.pow(2)).min(60),
        };
        let largest =
            (0..count).map(|at| self.scattered(side, side, 3 + 40 * at / count)).collect();
        self.add("random-largest", largest);
        let sizes = sizes_between(side, format.square).into_iter();
        let between = sizes.map(|(rows, cols)| self.scattered(rows, cols, 20)).collect();
        self.add("random-sizes", between);
    }

    /// The two ends of the scale, which the random boards leave out.
    fn add_densities(&mut self) {
        let size = (self.side, self.side);
        let factor = if self.holds_one_board() { 16.0 } else { 4.0 };
        let mixes = [
            (Extreme::FewWalls, Mix::FEW_WALLS),
            (Extreme::FewPits, Mix::FEW_PITS),
            (Extreme::FewOpenCells, Mix::MOSTLY_WALLS),
        ];
        let mut all = Vec::new();
        for (extreme, mix) in mixes.into_iter().filter(|(_, mix)| mix.suits(self.format)) {
            let counts = log_scale(factor, self.side * self.side / 16);
            let boards: Vec<_> =
                counts.map(|count| mix.draw(&mut self.random, size, count)).collect();
            if self.holds_one_board() {
                self.add(extreme.name(), boards);
            } else {
                all.extend(boards);
            }
        }
        self.add("densities", all);
    }

    fn add_long_files(&mut self) {
        let sides = [1, 2, self.side - 1, self.side];
        let pairs = sides.iter().flat_map(|&first| sides.map(|second| [first, second]));
        let successions = pairs.flatten().map(|side| self.scattered(side, side, 20)).collect();
        self.add("successions-of-sizes", successions);
        let of_side = |side| every_board(side, side, &[Cell::Open, Cell::Wall]);
        self.add("every-small-board-in-a-long-file", (1..=3).flat_map(of_side).collect());
    }

    /// A file for each mistake where a file holds one board, and otherwise for each family.
    fn add_traps(&mut self) {
        let all = traps(self.format);
        let name = |traps: &Traps| match traps.variants[0] {
            mistake if self.holds_one_board() => mistake.name,
            mistake => mistake.family,
        };
        let groups: Vec<_> = all
            .chunk_by(|left, right| name(left) == name(right))
            .map(|group| (name(&group[0]), group))
            .collect();
        for (name, group) in groups {
            let mut boards = Vec::new();
            for traps in group {
                for board in self.boards_for(traps) {
                    if !boards.contains(&board) {
                        boards.push(board);
                    }
                }
            }
            self.add(name, boards);
        }
    }

    /// All the traps if files have room. Otherwise a mosaic of them, and single ones for the
    /// variants that the suite would still let pass, such as those that depend on an edge.
    fn boards_for(&self, traps: &Traps) -> Vec<Board> {
        if self.format.most_boards() == usize::MAX {
            return traps.boards.clone();
        }
        let first = traps.mosaic(self.side).filter(|it| catches(it, traps.variants[0]));
        let mut boards = first.map_or_else(|| traps.catching(&traps.variants[..1]), |it| vec![it]);
        let mut others: Vec<_> = self.files.iter().flat_map(|(_, boards)| boards).collect();
        others.sort_by_key(|board| board.rows() * board.cols());
        let mut passing = traps.variants.clone();
        passing.retain(|it| {
            !boards.iter().chain(others.iter().copied()).any(|board| catches(board, it))
        });
        boards.extend(traps.catching(&passing));
        boards
    }

    /// In as many files as it takes, but for those that the suite has already.
    fn add(&mut self, name: &'static str, boards: Vec<Board>) {
        for file in boards.chunks(self.format.most_boards()) {
            if self.files.iter().all(|(_, boards)| boards != file) {
                self.files.push((name, file.to_vec()));
            }
        }
    }

    fn holds_one_board(&self) -> bool {
        self.format.most_boards() == 1
    }

    fn shape(&mut self, shape: Shape, side: usize) -> Board {
        self.random.board(shape, side, side, Density::default()).expect("a statement's size")
    }

    fn scattered(&mut self, rows: usize, cols: usize, walls: usize) -> Board {
        let has_pits = self.format.cells().contains(&Cell::Pit);
        let pits = if has_pits { self.random.between(5, 40) as f64 } else { 0.0 };
        let density = Density { walls: Some(walls as f64), pits };
        self.random.board(Shape::Random, rows, cols, density).expect("a statement's size")
    }
}

/// Sides that double up to the largest. Rectangles are flat and tall in turn, and two are thin.
fn sizes_between(largest: usize, are_square: bool) -> Vec<(usize, usize)> {
    let doubling = (0..).map(|power| 3 << power).take_while(|&side| side < largest - 1);
    let sides: Vec<_> = doubling.chain([largest - 1]).collect();
    if are_square {
        return sides.iter().map(|&side| (side, side)).collect();
    }
    let turned = (1..sides.len()).map(|at| (sides[at - 1 + at % 2], sides[at - at % 2]));
    turned.chain([(2, largest), (largest, 3)]).collect()
}
