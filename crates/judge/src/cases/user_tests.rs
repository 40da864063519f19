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

/// Reads and solves one input file, or all below a folder.
pub fn load_tests(folder: &Path, format: &'static Format) -> Result<Vec<UserTest>, Error> {
    input_files(folder)?.into_iter().map(|path| UserTest::load(path, format)).collect()
}

impl UserTest {
    pub fn load(path: PathBuf, format: &'static Format) -> Result<Self, Error> {
        let input = std::fs::read(&path).map_err(Error::reading(&path))?;
        let mut reader = Reader::new(&input[..], format);
        let boards = reader.by_ref().collect::<Result<Vec<_>, _>>();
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
