//! Which files make up a submission, and in which of them the program starts.

use std::path::{Path, PathBuf};

use regex_lite::Regex;
use walkdir::{DirEntry, WalkDir};

use super::definition::Language;
use super::known::{extensions, language_of};
use super::remarks::Note;
use super::source::{SourceFile, Sources, pattern};
use crate::Error;

const MOST_BYTES: u64 = 64 << 20;
const MOST_FILES: usize = 5000;

/// Larger files in a folder are taken only if they are source.
const MOST_BYTES_OF_DATA: u64 = 4 << 20;

/// Folders that archivers, editors and build tools leave.
const LITTER: [&str; 8] =
    ["__MACOSX", "__pycache__", "CMakeFiles", "Debug", "Release", "node_modules", "target", "venv"];

pub struct Submission {
    pub language: &'static Language,
    pub sources: Sources,
    pub note: Option<Note>,
}

impl Submission {
    /// Reads a source file or a folder, whose copies are to go below `folder`.
    pub fn read(path: &Path, folder: PathBuf, is_isolated: bool) -> Result<Self, Error> {
        let (mut files, beside) = if path.is_dir() {
            (read_folder(path, &folder, is_isolated)?, None)
        } else {
            let beside = std::path::absolute(path)?.parent().map(Path::to_owned);
            (vec![read_file(path, &folder)?], beside)
        };
        let (entry, note) = choose_entry(path, &files)?;
        files[..=entry].rotate_right(1);
        let language = language_of(&files[0].path)
            .ok_or_else(|| Error::NoSource(path.into(), extensions()))?;
        let mut sources = Sources { files, folder, beside, may_quote_beside: !is_isolated };
        (language.adapt)(&mut sources);
        Ok(Self { language, sources, note })
    }
}

fn read_file(path: &Path, folder: &Path) -> Result<SourceFile, Error> {
    let found = path.metadata().map_err(Error::reading(path))?;
    let language = language_of(path).filter(|_| found.is_file());
    let extension =
        language.ok_or_else(|| Error::UnknownKind(path.into(), extensions()))?.extensions[0];
    if found.len() > MOST_BYTES {
        return Err(too_large(path));
    }
    // The user's name for it may be one that a compiler or its messages cannot carry.
    SourceFile::read(path, folder.join("main").with_extension(extension))
}

fn read_folder(path: &Path, folder: &Path, is_isolated: bool) -> Result<Vec<SourceFile>, Error> {
    let is_wanted = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_litter = name.starts_with('.') || LITTER.contains(&&*name);
        entry.depth() == 0 || !(is_litter || entry.path().join("pyvenv.cfg").exists())
    };
    // A link in an archive could lead to a classmate's work.
    let entries = WalkDir::new(path).follow_links(!is_isolated).sort_by_file_name().into_iter();
    let (mut files, mut bytes) = (Vec::new(), 0);
    for entry in entries.filter_entry(is_wanted) {
        let entry = match entry {
            Ok(entry) if entry.file_type().is_file() => entry,
            Err(error) if !error.path().is_some_and(Path::is_symlink) => {
                return Err(Error::reading(error.path().unwrap_or(path).to_owned())(error.into()));
            }
            _ => continue,
        };
        let length = entry.metadata().map_or(0, |found| found.len());
        if length > MOST_BYTES_OF_DATA && language_of(entry.path()).is_none() {
            continue;
        }
        bytes += length;
        if bytes > MOST_BYTES || files.len() == MOST_FILES {
            return Err(too_large(path));
        }
        let relative = entry.path().strip_prefix(path).unwrap_or(entry.path());
        files.push(SourceFile::read(entry.path(), folder.join(relative))?);
    }
    Ok(files)
}

fn too_large(path: &Path) -> Error {
    Error::TooLarge { path: path.into(), mib: MOST_BYTES >> 20, files: MOST_FILES }
}

/// Of several programs, only one with a telling name is taken: a guess could judge the wrong one.
fn choose_entry(path: &Path, files: &[SourceFile]) -> Result<(usize, Option<Note>), Error> {
    let mut sources =
        (0..files.len()).filter_map(|index| Some((index, language_of(&files[index].path)?)));
    let is_entry = |(index, language): &(usize, &Language)| {
        files.len() == 1 || (language.is_entry)(&files[*index], files)
    };
    let entries: Vec<_> = sources.clone().filter(is_entry).map(|(index, _)| index).collect();
    let named = |names: &Regex, is_wanted: bool| {
        let is_it = |index: &usize| names.is_match(files[*index].stem()) == is_wanted;
        <[usize; 1]>::try_from(Vec::from_iter(entries.iter().copied().filter(is_it))).ok()
    };
    let chosen = named(pattern!("(?i)^(main|__main__)$"), true)
        .or(named(pattern!("(?i)^solution$"), true))
        .or(named(pattern!("(?i)^(test|gen|check|stress|setup)"), false));
    match (&entries[..], chosen) {
        // The compiler will say what is missing.
        ([], _) => sources
            .next()
            .map(|(index, _)| (index, None))
            .ok_or_else(|| Error::NoSource(path.into(), extensions())),
        (&[only], _) => Ok((only, None)),
        (_, Some([named])) => {
            Ok((named, Some(Note::Chose(files[named].path.display().to_string()))))
        }
        _ => {
            let name =
                |&index: &usize| files[index].path.strip_prefix(path).ok().map(Path::to_owned);
            let entries = entries.iter().filter_map(name).collect();
            Err(Error::SeveralPrograms { folder: path.into(), entries })
        }
    }
}
