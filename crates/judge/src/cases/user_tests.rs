//! The user's own test files.

use std::path::{Path, PathBuf};

use firenet_parser::{Diagnostic, Format, ReadError, Reader};

use super::compare::{Mismatch, compare};
use super::test::Test;
use super::verdict::Verdict;
use crate::Error;

/// A `.in` file. It is given to programs byte for byte, and they are held to the proved answers.
#[derive(Debug)]
pub struct UserTest {
    pub path: PathBuf,
    pub test: Test,
    /// What the reader had to say about it.
    pub warnings: Vec<Diagnostic>,
    /// The `.ans` or `.out` file beside it.
    pub answer_file: Option<PathBuf>,
    /// Where that file, taken as the actual output, disagrees with the solver.
    pub disagreement: Option<Mismatch>,
}

/// Every `.in` file below a folder, with `2.in` before `10.in`. None is an error.
pub fn input_files(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let mut paths = Vec::new();
    for entry in walkdir::WalkDir::new(folder).follow_links(true) {
        let entry = entry.map_err(|error| {
            let path = error.path().unwrap_or(folder).to_owned();
            Error::reading(path)(
                error
                    .into_io_error()
                    .unwrap_or_else(|| std::io::Error::other("it links to itself")),
            )
        })?;
        if entry.file_type().is_file()
            && entry
                .path()
                .extension()
                .is_some_and(|extension| extension.eq_ignore_ascii_case("in"))
        {
            paths.push(entry.into_path());
        }
    }
    paths.sort_by_cached_key(|path| {
        let name = path.with_extension("").to_string_lossy().into_owned();
        let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
        (stem.to_owned(), name.len(), name)
    });
    if paths.is_empty() { Err(Error::NoTests(folder.into())) } else { Ok(paths) }
}

/// Reads and solves every `.in` file below a folder.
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
        let answer_file = ["ans", "out", "ANS", "OUT"]
            .into_iter()
            .map(|extension| path.with_extension(extension))
            .find(|path| path.exists());
        let mut disagreement = None;
        if let Some(answer_file) = &answer_file {
            let bytes = std::fs::read(answer_file).map_err(Error::reading(answer_file))?;
            let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
            let answers = text.strip_suffix('\x1a').unwrap_or(&text).as_bytes();
            disagreement = compare(format, &test.boards, &test.expected, answers)
                .filter(|mismatch| mismatch.verdict == Verdict::WrongAnswer);
        }
        Ok(Self { path, test, warnings, answer_file, disagreement })
    }
}
