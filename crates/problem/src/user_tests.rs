//! The user's own test files.

use std::path::{Path, PathBuf};

use firenet_parser::{Diagnostic, Format, ReadError, Reader};
use firenet_text::decode::decoded;

use crate::compare::{Mismatch, compare};
use crate::error::{MOST_BOARDS, TestsError};
use crate::test::Test;
use crate::test_files::{answer_file, input_files};
use crate::verdict::Verdict;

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

/// Reads and solves one input file, or all below a folder.
pub fn load_tests(folder: &Path, format: &'static Format) -> Result<Vec<UserTest>, TestsError> {
    let inputs = input_files(folder)?;
    let answers: Vec<_> = inputs.iter().filter_map(|input| answer_file(input)).collect();
    check_size(folder, &[inputs.clone(), answers].concat(), MOST_MIB)?;
    let mut tests = Vec::new();
    let mut boards = 0;
    for path in inputs {
        let file = UserTest::load(path, format)?;
        boards += file.test.boards.len();
        if boards > MOST_BOARDS {
            return Err(TestsError::TooManyBoards(folder.into()));
        }
        tests.push(file);
    }
    Ok(tests)
}

/// Refuses a folder's files, before any is read, if they are too large together.
pub fn check_size(folder: &Path, files: &[PathBuf], most_mib: u64) -> Result<(), TestsError> {
    let bytes: u64 = files.iter().filter_map(|path| Some(path.metadata().ok()?.len())).sum();
    if bytes > most_mib << 20 {
        return Err(TestsError::TooLarge { path: folder.into(), most_mib });
    }
    Ok(())
}

impl UserTest {
    pub fn load(path: PathBuf, format: &'static Format) -> Result<Self, TestsError> {
        let input = std::fs::read(&path).map_err(TestsError::reading(&path))?;
        let mut reader = Reader::new(&input[..], format);
        let unreadable = |error| match error {
            ReadError::Malformed(fault) => TestsError::Malformed { path: path.clone(), fault },
            other => TestsError::Read { path: path.clone(), cause: std::io::Error::other(other) },
        };
        let boards: Result<Vec<_>, _> = reader.by_ref().take(MOST_BOARDS + 1).collect();
        let boards = boards.map_err(unreadable)?;
        if boards.len() > MOST_BOARDS {
            return Err(TestsError::TooManyBoards(path));
        }
        reader.finish().map_err(unreadable)?;
        let warnings = reader.take_notes();
        let test = Test { input, ..Test::new(format, boards) };
        let answer_file = answer_file(&path);
        let disagreement = match &answer_file {
            Some(answer_file) => wrong_answer_in(answer_file, &test)?,
            None => None,
        };
        Ok(Self { path, test, warnings, answer_file, disagreement })
    }
}

/// The layout of an answer file does not matter.
fn wrong_answer_in(answer_file: &Path, test: &Test) -> Result<Option<Mismatch>, TestsError> {
    let answers = std::fs::read(answer_file).map_err(TestsError::reading(answer_file))?;
    let mismatch = compare(test.format, &test.boards, &test.expected, &decode_output(&answers));
    Ok(mismatch.filter(|mismatch| mismatch.verdict == Verdict::WrongAnswer))
}

/// A saved output as a program would have printed it: in UTF-8, with neither a byte-order mark
/// nor DOS's end-of-file mark.
pub fn decode_output(saved: &[u8]) -> Vec<u8> {
    let mut output = decoded(saved);
    while output.pop_if(|last| *last == 0x1a).is_some() {}
    output
}
