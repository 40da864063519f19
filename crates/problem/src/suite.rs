//! A small set of tests that reaches every extreme and catches every known mistake. It is a part of
//! the plan, with traps for those mistakes.

use firenet_board::Board;
use firenet_parser::Format;

use crate::extreme::{Extreme, tested_side};
use crate::named_file::NamedFile;
use crate::plan::{Origin, OwnFile, opening};
use crate::size::cell_count;
use crate::small::SmallBoards;
use crate::test::Test;
use crate::traps::{Traps, catches, traps};

/// The parts of the plan that the suite has, and their names there.
const PARTS: [(Origin, &str); 4] = [
    (Origin::Shapes, "shapes"),
    (Origin::Extremes, "extremes"),
    (Origin::Random, "random"),
    (Origin::LongFile, "long-file"),
];

/// One trap for a method would do, and the others catch similar methods that the catalogue does not have.
const TRAPS_FOR_EACH: usize = 3;

/// Where a file holds one board, there is room for only half of the plan's random ones.
const MOST_RANDOM_FILES: usize = 9;

/// The inputs and their answers, by names that give their order and what they catch, such as
/// `07-greedy-methods.in`. The traps are the same for every seed.
pub fn suite(format: &'static Format, seed: u64) -> Vec<NamedFile> {
    let mut suite = Suite { format, files: Vec::new() };
    suite.add(Extreme::SmallestBoard.name(), vec![SmallBoards::simplest()]);
    suite.add_from_the_plan(&opening(format, seed));
    suite.add_traps();
    // A wrong program then fails first on the file that is easiest to read.
    suite.files.sort_by_key(|file| file.boards.iter().map(cell_count).max());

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
    files: Vec<SuiteFile>,
}

struct SuiteFile {
    name: &'static str,
    boards: Vec<Board>,
}

impl Suite {
    fn add_from_the_plan(&mut self, opening: &[OwnFile]) {
        for (origin, name) in PARTS {
            let most = if origin == Origin::Random { MOST_RANDOM_FILES } else { usize::MAX };
            for file in opening.iter().filter(|file| file.origin == origin).take(most) {
                self.add(name, file.boards.clone());
            }
        }
        let format = self.format;
        for extreme in Extreme::all_of(format) {
            let reaches_it = |boards: &[Board]| extreme.is_reached_by(boards, format);
            if !self.files.iter().any(|file| reaches_it(&file.boards))
                && let Some(file) = opening.iter().find(|file| reaches_it(&file.boards))
            {
                self.add(extreme.name(), file.boards.clone());
            }
        }
    }

    /// Files are named for a mistake where they hold one board, and otherwise for a family.
    fn add_traps(&mut self) {
        let holds_one_board = self.format.most_boards() == 1;
        let name = |traps: &Traps| {
            let mistake = traps.variants[0];
            if holds_one_board { mistake.name } else { mistake.family }
        };
        for group in
            traps(self.format, TRAPS_FOR_EACH).chunk_by(|left, right| name(left) == name(right))
        {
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
        if self.format.most_boards() == usize::MAX {
            return traps.boards.clone();
        }
        let mut boards = match traps.mosaic(tested_side(self.format)) {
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
}
