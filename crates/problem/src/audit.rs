//! How strong a user's tests are.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use firenet_parser::{Diagnostic, Format, ReadError, Reader};

use crate::error::TestsError;
use crate::extreme::Extreme;
use crate::mistakes::{Agreement, Mistake};
use crate::size::{Size, cell_count};
use crate::test::Test;
use crate::test_files::input_files;
use crate::traps::traps;
use crate::user_tests::{UserTest, check_size};

/// The audit holds every board at once, so the inputs may have only this many MiB together.
const MOST_MIB: u64 = 64;

/// What is amiss with a set of tests.
#[derive(Debug, Default)]
pub struct Audit {
    pub files: usize,
    /// The files whose boards the statement allows, respelled as it has them. Each says whether
    /// its answers are wrong.
    pub tests: Vec<UserTest>,
    pub invalid: Vec<InvalidFile>,
    pub duplicates: Vec<Duplicate>,
    pub strength: Strength,
}

/// What the boards of a set of tests reach and catch.
#[derive(Debug, Default)]
pub struct Strength {
    pub unreached: Vec<Extreme>,
    /// How many known mistakes can go wrong in this format.
    pub mistakes: usize,
    pub passing: Vec<Passing>,
    /// Mistakes that no board was seen to catch, but that take too long to follow on some.
    pub undecided: Vec<&'static Mistake>,
}

/// A file that breaks the statement.
#[derive(Debug)]
pub struct InvalidFile {
    pub path: PathBuf,
    /// Its first breach, or why it cannot be read.
    pub breach: Diagnostic,
}

/// A file that has the same boards as an earlier one.
#[derive(Debug)]
pub struct Duplicate {
    pub path: PathBuf,
    pub same_as: PathBuf,
}

/// A mistake of which some variant is right on every board of the tests.
#[derive(Debug)]
pub struct Passing {
    pub mistake: &'static Mistake,
    /// Whether the tests do catch other variants, such as another direction of scan.
    pub is_partly_caught: bool,
    /// Files of one board each, which between them catch every variant that passes.
    pub caught_by: Vec<Test>,
}

/// Reads a file or a folder of tests, and tries every known mistake on them.
pub fn audit(tests: &Path, format: &'static Format) -> Result<Audit, TestsError> {
    let paths = input_files(tests)?;
    check_size(tests, &paths, MOST_MIB)?;
    let mut audit = Audit { files: paths.len(), ..Audit::default() };
    for path in paths {
        audit.read(path, format)?;
    }
    audit.find_duplicates();
    audit.strength = Strength::of(&audit.tests, format);
    Ok(audit)
}

impl Audit {
    /// A missing answer file does not count, and neither does an undecided mistake.
    pub fn things_to_mend(&self) -> usize {
        let wrong_answers = self.tests.iter().filter(|test| test.disagreement.is_some()).count();
        let faulty_files = wrong_answers + self.invalid.len() + self.duplicates.len();
        faulty_files + self.strength.unreached.len() + self.strength.passing.len()
    }

    pub fn boards(&self) -> usize {
        self.tests.iter().map(|file| file.test.boards.len()).sum()
    }

    fn read(&mut self, path: PathBuf, format: &'static Format) -> Result<(), TestsError> {
        let mut file = match UserTest::load(path, format) {
            Ok(file) => file,
            Err(TestsError::Malformed { path, fault }) => {
                self.invalid.push(InvalidFile { path, breach: *fault });
                return Ok(());
            }
            Err(error) => return Err(error),
        };
        if let Some(breach) = first_breach(&file.test.input, format) {
            self.invalid.push(InvalidFile { path: file.path.clone(), breach });
            // A right program may fail on such a file. So it is respelled, or if its boards are
            // not allowed at all, it is left out.
            if !is_within_bounds(&file.test) {
                return Ok(());
            }
            file.test = Test::new(format, file.test.boards);
        }
        self.tests.push(file);
        Ok(())
    }

    fn find_duplicates(&mut self) {
        let mut first_with = HashMap::new();
        for UserTest { path, test, .. } in &self.tests {
            let first = *first_with.entry(&test.boards).or_insert(path);
            if first != path {
                self.duplicates.push(Duplicate { path: path.clone(), same_as: first.clone() });
            }
        }
    }
}

impl Strength {
    /// Files that the statement does not allow count for nothing.
    pub fn of(tests: &[UserTest], format: &'static Format) -> Self {
        let tests = tests.iter().map(|file| &file.test).filter(|test| is_within_bounds(test));
        let tests = Vec::from_iter(tests);
        let mut strength = Self::default();
        strength.find_unreached_extremes(&tests, format);
        strength.try_mistakes(&tests, format);
        strength
    }

    /// How many known mistakes the boards were seen to catch in every variant.
    pub fn mistakes_caught(&self) -> usize {
        self.mistakes - self.passing.len() - self.undecided.len()
    }

    /// Whether the boards catch every known mistake and reach every extreme.
    pub fn is_strong(&self) -> bool {
        self.passing.is_empty() && self.undecided.is_empty() && self.unreached.is_empty()
    }

    fn find_unreached_extremes(&mut self, tests: &[&Test], format: &Format) {
        for extreme in Extreme::all_of(format) {
            if !tests.iter().any(|test| extreme.is_reached_by(&test.boards, format)) {
                self.unreached.push(extreme);
            }
        }
    }

    fn try_mistakes(&mut self, tests: &[&Test], format: &'static Format) {
        let mut seen = HashSet::new();
        let boards = tests.iter().flat_map(|test| &test.boards);
        let mut boards: Vec<_> = boards.filter(|board| seen.insert(*board)).collect();
        boards.sort_by_key(|board| cell_count(board));
        for traps in traps(format, 1) {
            self.mistakes += 1;
            let mut passing = Vec::new();
            let mut is_partly_caught = false;
            let mut is_undecided = false;
            for &variant in &traps.variants {
                match Agreement::of_all(boards.iter().map(|board| variant.is_right_on(board))) {
                    Agreement::Agrees => passing.push(variant),
                    Agreement::Differs => is_partly_caught = true,
                    Agreement::Unknown => is_undecided = true,
                }
            }
            if let Some(&mistake) = passing.first() {
                let boards = traps.catching(&passing).into_iter();
                let caught_by = boards.map(|board| Test::new(format, vec![board])).collect();
                self.passing.push(Passing { mistake, is_partly_caught, caught_by });
            } else if is_undecided {
                self.undecided.push(traps.variants[0]);
            }
        }
    }
}

fn is_within_bounds(Test { format, boards, .. }: &Test) -> bool {
    (1..=format.most_boards()).contains(&boards.len())
        && boards.iter().all(|board| Size::of(board).longer_side() <= format.largest_side)
}

fn first_breach(input: &[u8], format: &'static Format) -> Option<Diagnostic> {
    let mut reader = Reader::new(input, format).strict();
    let ending = reader.by_ref().try_for_each(|board| board.map(drop));
    let fault = match ending.and_then(|()| reader.finish()) {
        Err(ReadError::Malformed(fault)) => Some(*fault),
        _ => None,
    };
    reader.take_notes().into_iter().next().or(fault)
}
