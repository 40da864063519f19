//! How strong a user's tests are.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use firenet_board::Board;
use firenet_parser::{Diagnostic, Format, ReadError, Reader};

use super::extreme::Extreme;
use super::test::Test;
use super::test_files::input_files;
use super::traps::{Traps, is_right, traps};
use super::user_tests::{UserTest, check_size};
use crate::error::Error;
use crate::mistakes::Mistake;

/// The audit holds every board at once.
const MOST_MIB: u64 = 64;

/// What is amiss with a set of tests.
#[derive(Debug, Default)]
pub struct Audit {
    pub files: usize,
    /// The files whose boards the statement allows, respelled as it has them. Each says whether
    /// its answers are wrong.
    pub tests: Vec<UserTest>,
    /// The files that break the statement, each with its first breach, or why it cannot be read.
    pub invalid: Vec<(PathBuf, Diagnostic)>,
    /// Each file that has the same boards as an earlier one, and that one.
    pub duplicates: Vec<(PathBuf, PathBuf)>,
    pub unreached: Vec<Extreme>,
    /// How many known mistakes can go wrong in this format.
    pub mistakes: usize,
    pub passing: Vec<Passing>,
    /// Mistakes that no board was seen to catch, but that take too long to follow on some.
    pub undecided: Vec<&'static Mistake>,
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
pub fn audit(tests: &Path, format: &'static Format) -> Result<Audit, Error> {
    let paths = input_files(tests)?;
    check_size(tests, paths.iter().cloned(), MOST_MIB)?;
    let mut audit = Audit { files: paths.len(), ..Audit::default() };
    paths.into_iter().try_for_each(|path| audit.read(path, format))?;
    audit.find_duplicates();
    let is_reached = |extreme: &Extreme| {
        audit.tests.iter().any(|file| extreme.is_reached_by(&file.test.boards, format))
    };
    audit.unreached = Extreme::all_of(format).filter(|extreme| !is_reached(extreme)).collect();
    audit.try_mistakes(format);
    Ok(audit)
}

impl Audit {
    /// How many things there are to mend. A missing answer file or an undecided mistake is none.
    pub fn findings(&self) -> usize {
        let wrong_answers = self.tests.iter().filter(|test| test.disagreement.is_some()).count();
        let faulty_files = wrong_answers + self.invalid.len() + self.duplicates.len();
        faulty_files + self.unreached.len() + self.passing.len()
    }

    fn read(&mut self, path: PathBuf, format: &'static Format) -> Result<(), Error> {
        match UserTest::load(path, format) {
            Ok(mut file) => {
                if let Some(breach) = first_breach(&file.test.input, format) {
                    self.invalid.push((file.path.clone(), breach));
                    // A right program may fail on such a file, so it is no evidence as it stands.
                    if !is_within_bounds(&file.test) {
                        return Ok(());
                    }
                    file.test = Test::new(format, file.test.boards);
                }
                self.tests.push(file);
            }
            Err(Error::MalformedTest { path, fault }) => self.invalid.push((path, *fault)),
            Err(error) => return Err(error),
        }
        Ok(())
    }

    fn find_duplicates(&mut self) {
        let mut first_with = HashMap::new();
        for UserTest { path, test, .. } in &self.tests {
            let first = *first_with.entry(&test.boards).or_insert(path);
            if first != path {
                self.duplicates.push((path.clone(), first.clone()));
            }
        }
    }

    fn try_mistakes(&mut self, format: &'static Format) {
        let mut seen = HashSet::new();
        let boards = self.tests.iter().flat_map(|file| &file.test.boards);
        let mut boards: Vec<_> = boards.filter(|board| seen.insert(*board)).collect();
        boards.sort_by_key(|board| board.rows() * board.cols());
        for traps in traps(format) {
            self.mistakes += 1;
            let results: Vec<_> = traps.variants.iter().map(|it| passes(it, &boards)).collect();
            match Passing::among(&traps, &results, format) {
                Some(passing) => self.passing.push(passing),
                None if results.contains(&None) => self.undecided.push(traps.variants[0]),
                None => {}
            }
        }
    }
}

impl Passing {
    fn among(traps: &Traps, passes: &[Option<bool>], format: &'static Format) -> Option<Self> {
        let variants =
            traps.variants.iter().zip(passes).filter(|(_, passes)| **passes == Some(true));
        let variants: Vec<_> = variants.map(|(&variant, _)| variant).collect();
        let caught_by = traps.catching(&variants).into_iter();
        Some(Self {
            mistake: variants.first()?,
            is_partly_caught: passes.contains(&Some(false)),
            caught_by: caught_by.map(|board| Test::new(format, vec![board])).collect(),
        })
    }
}

/// `None` if it is right wherever it can be followed, which is not everywhere.
fn passes(mistake: &Mistake, boards: &[&Board]) -> Option<bool> {
    let mut passes = Some(true);
    for board in boards {
        match is_right(board, mistake) {
            Some(true) => {}
            Some(false) => return Some(false),
            None => passes = None,
        }
    }
    passes
}

fn is_within_bounds(Test { format, boards, .. }: &Test) -> bool {
    (1..=format.most_boards()).contains(&boards.len())
        && boards.iter().all(|board| board.rows().max(board.cols()) <= format.largest_side)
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
