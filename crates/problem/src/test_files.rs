//! Which files of a folder are inputs, and where their answers are.

use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::error::TestsError;

const ANSWER_EXTENSIONS: [&str; 5] = ["ans", "out", "ANS", "OUT", "a"];

/// Names for a folder of inputs, each with the name of the folder of answers beside it.
const FOLDERS: [(&str, &str); 3] = [("in", "out"), ("input", "output"), ("inputs", "outputs")];

/// A file itself, or the inputs below a folder, with `2.in` before `10.in`. Having no input at all
/// is an error.
///
/// An input ends in `.in`, or is named by a number alone as in Polygon, or is a numbered or
/// answered file in a folder such as `in`. Hidden files are left out.
pub fn input_files(tests: &Path) -> Result<Vec<PathBuf>, TestsError> {
    let is_wanted = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !(name.starts_with('.') || name == "__MACOSX")
    };
    let mut paths = Vec::new();
    for entry in WalkDir::new(tests).follow_links(true).into_iter().filter_entry(is_wanted) {
        let entry = entry.map_err(|error| {
            let path = error.path().unwrap_or(tests).to_owned();
            let cause = error.into_io_error().unwrap_or(io::Error::other("it links to itself"));
            TestsError::Read { path, cause }
        })?;
        if entry.file_type().is_file() && (entry.depth() == 0 || is_input(entry.path())) {
            paths.push(entry.into_path());
        }
    }
    alphanumeric_sort::sort_path_slice(&mut paths);
    if paths.is_empty() { Err(TestsError::NoTests(tests.into())) } else { Ok(paths) }
}

/// The file with an input's answers: beside it, or else in `out` if the input is in `in`.
pub fn answer_file(input: &Path) -> Option<PathBuf> {
    let renamed = |path: PathBuf| ANSWER_EXTENSIONS.map(|extension| path.with_extension(extension));
    let mut candidates = renamed(input.to_owned()).to_vec();
    if let Some(folder) = answer_folder(input)
        && let Some(name) = input.file_name()
    {
        candidates.extend(renamed(folder.join(name)));
        candidates.push(folder.join(name));
        // As in `input03.txt` and `output03.txt`.
        let rest = name.to_str().and_then(|name| name.strip_prefix("in"));
        candidates.extend(rest.map(|rest| folder.join(format!("out{rest}"))));
    }
    candidates.into_iter().find(|path| path != input && path.is_file())
}

fn is_input(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    let has_extension = |wanted| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(wanted));
    let is_plain = path.extension().is_none() || has_extension("txt");
    if has_extension("in") {
        true
    } else if answer_folder(path).is_some() {
        is_plain && (name.iter().any(u8::is_ascii_digit) || answer_file(path).is_some())
    } else {
        let is_among_answers = FOLDERS.iter().any(|(_, out)| folder_name(path) == *out);
        name.iter().all(u8::is_ascii_digit) && !is_among_answers
    }
}

fn answer_folder(input: &Path) -> Option<PathBuf> {
    let (_, answers) = FOLDERS.iter().find(|(inputs, _)| folder_name(input) == *inputs)?;
    Some(input.parent()?.with_file_name(answers))
}

fn folder_name(file: &Path) -> &OsStr {
    file.parent().and_then(Path::file_name).unwrap_or_default()
}
