//! The user's own test files.

use std::path::{Path, PathBuf};

use firenet_parser::{Diagnostic, Format, ReadError, Reader};

use super::compare::{Mismatch, compare};
use super::test::Test;
use super::test_files::{answer_file, input_files};
use super::verdict::Verdict;
use crate::Error;

/// An input file. It is given to programs byte for byte, and they are held to the proved answers.
#[derive(Debug)]
pub struct UserTest {
    pub path: PathBuf,
    pub test: Test,
    /// What the reader had to say about it.
    pub warnings: Vec<Diagnostic>,
    /// The file with its answers, if there is one.
    pub answer_file: Option<PathBuf>,
    /// Where that file, taken as the actual output, disagrees with the solver.
    pub disagreement: Option<Mismatch>,
}

/// Tests are held in memory, so all of them together may have this many MiB, and boards.
const MOST: (u64, usize) = (1024, 2_000_000);

/// Reads and solves one input file, or all below a folder.
pub fn load_tests(folder: &Path, format: &'static Format) -> Result<Vec<UserTest>, Error> {
    let (paths, mut boards) = (input_files(folder)?, 0);
    let files = paths.iter().flat_map(|path| answer_file(path).into_iter().chain([path.clone()]));
    if files.filter_map(|path| Some(path.metadata().ok()?.len())).sum::<u64>() > MOST.0 << 20 {
        return Err(too_large(folder));
    }
    let load = |path| {
        let file = UserTest::load(path, format)?;
        boards += file.test.boards.len();
        if boards > MOST.1 { Err(too_large(folder)) } else { Ok(file) }
    };
    paths.into_iter().map(load).collect()
}

fn too_large(path: &Path) -> Error {
    Error::TestsTooLarge { path: path.into(), mib: MOST.0, boards: MOST.1 }
}

impl UserTest {
    pub fn load(path: PathBuf, format: &'static Format) -> Result<Self, Error> {
        let input = std::fs::read(&path).map_err(Error::reading(&path))?;
        let mut reader = Reader::new(&input[..], format);
        let boards = reader.by_ref().take(MOST.1 + 1).collect::<Result<Vec<_>, _>>();
        if boards.as_ref().is_ok_and(|boards| boards.len() > MOST.1) {
            return Err(too_large(&path));
        }
        let boards = boards.and_then(|boards| reader.finish().map(|()| boards)).map_err(
            |error| match error {
                ReadError::Malformed(fault) => Error::MalformedTest { path: path.clone(), fault },
                other => Error::reading(&path)(std::io::Error::other(other)),
            },
        )?;
        let warnings = reader.take_notes();
        let test = Test { input, ..Test::new(format, boards) };
        let answer_file = answer_file(&path);
        let mut disagreement = None;
        if let Some(answer_file) = &answer_file {
            let answers = std::fs::read(answer_file).map_err(Error::reading(answer_file))?;
            disagreement = compare(format, &test.boards, &test.expected, &decode_output(&answers))
                .filter(|mismatch| mismatch.verdict == Verdict::WrongAnswer);
        }
        Ok(Self { path, test, warnings, answer_file, disagreement })
    }
}

/// A saved output as a program would have printed it: in UTF-8, with neither a byte-order mark
/// nor DOS's end-of-file mark.
pub fn decode_output(saved: &[u8]) -> Vec<u8> {
    encoding_rs::UTF_8.decode(saved).0.trim_end_matches('\x1a').into()
}
