//! The user's own test files.

use std::path::{Path, PathBuf};

use firenet_parser::{Diagnostic, Format, ReadError, Reader};

use super::compare::{Mismatch, compare};
use super::test::Test;
use super::test_files::{answer_file, input_files};
use super::verdict::Verdict;
use crate::error::Error;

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

/// Tests are held in memory, so all of them together may have this many MiB.
const MOST_MIB: u64 = 1024;

/// And this many boards.
const MOST_BOARDS: usize = 2_000_000;

/// Reads and solves one input file, or all below a folder.
pub fn load_tests(folder: &Path, format: &'static Format) -> Result<Vec<UserTest>, Error> {
    let mut boards = 0;
    let load = |path| {
        let file = UserTest::load(path, format)?;
        boards += file.test.boards.len();
        if boards > MOST_BOARDS { Err(too_large(folder, MOST_MIB)) } else { Ok(file) }
    };
    let inputs = input_files(folder)?;
    let answers = inputs.iter().filter_map(|input| answer_file(input));
    check_size(folder, inputs.iter().cloned().chain(answers), MOST_MIB)?;
    inputs.into_iter().map(load).collect()
}

/// Refuses a folder's files before any is read.
pub fn check_size(
    folder: &Path,
    files: impl Iterator<Item = PathBuf>,
    most_mib: u64,
) -> Result<(), Error> {
    let bytes: u64 = files.filter_map(|path| Some(path.metadata().ok()?.len())).sum();
    if bytes > most_mib << 20 { Err(too_large(folder, most_mib)) } else { Ok(()) }
}

fn too_large(path: &Path, most_mib: u64) -> Error {
    Error::TestsTooLarge { path: path.into(), most_mib, most_boards: MOST_BOARDS }
}

impl UserTest {
    pub fn load(path: PathBuf, format: &'static Format) -> Result<Self, Error> {
        let input = std::fs::read(&path).map_err(Error::reading(&path))?;
        let mut reader = Reader::new(&input[..], format);
        let boards = reader.by_ref().take(MOST_BOARDS + 1).collect::<Result<Vec<_>, _>>();
        if boards.as_ref().is_ok_and(|boards| boards.len() > MOST_BOARDS) {
            return Err(too_large(&path, MOST_MIB));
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
