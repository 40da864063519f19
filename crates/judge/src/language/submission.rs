//! Which files make up a submission, and in which of them the program starts.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::definition::Language;
use super::known::{extensions, language_of};
use super::remarks::Note;
use super::source::{SourceFile, Sources};
use crate::error::Error;

const MOST_BYTES: u64 = 64 << 20;
const MOST_FILES: usize = 5000;

/// Larger files in a folder are taken only if they are source.
const MOST_BYTES_OF_DATA: u64 = 4 << 20;

/// Folders that archivers, editors and build tools leave.
const LITTER: [&str; 8] =
    ["__MACOSX", "__pycache__", "CMakeFiles", "Debug", "Release", "node_modules", "target", "venv"];

/// How the names of helpers begin, which a folder may have beside its program.
const HELPERS: [&str; 5] = ["test", "gen", "check", "stress", "setup"];

/// A submission's source, ready to be copied and compiled.
pub struct Read {
    pub language: &'static Language,
    pub sources: Sources,
    pub note: Option<Note>,
}

/// Reads a source file or a folder, whose copies are to go below `folder`.
pub fn read(path: &Path, folder: PathBuf, is_isolated: bool) -> Result<Read, Error> {
    let mut sources = Sources { folder, may_quote_beside: !is_isolated, ..Sources::default() };
    let mut note = None;
    if path.is_dir() {
        sources.files = read_folder(path, &sources.folder, is_isolated)?;
        note = put_entry_first(path, &mut sources.files)?;
    } else {
        sources.files = vec![read_file(path, &sources.folder)?];
        sources.beside = std::path::absolute(path)?.parent().map(Path::to_owned);
    }
    let language = language_of(&sources.entry().path).expect("an entry is source");
    (language.adapt)(&mut sources);
    Ok(Read { language, sources, note })
}

fn read_file(path: &Path, folder: &Path) -> Result<SourceFile, Error> {
    let found = path.metadata().map_err(Error::reading(path))?;
    let Some(language) = language_of(path).filter(|_| found.is_file()) else {
        return Err(Error::UnknownKind { path: path.into(), extensions: extensions() });
    };
    if found.len() > MOST_BYTES {
        return Err(too_large(path));
    }
    // The user's name for it may be one that a compiler or its messages cannot carry.
    SourceFile::read(path, folder.join("main").with_extension(language.extensions[0]))
}

fn read_folder(path: &Path, folder: &Path, is_isolated: bool) -> Result<Vec<SourceFile>, Error> {
    let is_wanted = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_litter = name.starts_with('.') || LITTER.contains(&&*name);
        entry.depth() == 0 || !(is_litter || entry.path().join("pyvenv.cfg").exists())
    };
    // A link in an archive could lead to a classmate's work.
    let entries = WalkDir::new(path).follow_links(!is_isolated).sort_by_file_name().into_iter();
    let mut files = Vec::new();
    let mut bytes = 0;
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
    Error::SubmissionTooLarge {
        path: path.into(),
        most_mib: MOST_BYTES >> 20,
        most_files: MOST_FILES,
    }
}

/// Gives a note if there were several programs to choose from.
fn put_entry_first(folder: &Path, files: &mut [SourceFile]) -> Result<Option<Note>, Error> {
    let is_entry = |file: &SourceFile| {
        language_of(&file.path).is_some_and(|language| (language.is_entry)(file, files))
    };
    let entries: Vec<_> = (0..files.len()).filter(|&index| is_entry(&files[index])).collect();
    let entry = match entries[..] {
        // The compiler will say what is missing.
        [] => files
            .iter()
            .position(|file| language_of(&file.path).is_some())
            .ok_or_else(|| Error::NoSource { folder: folder.into(), extensions: extensions() })?,
        [only] => only,
        _ => with_a_telling_name(&entries, files).ok_or_else(|| {
            let name = |&index: &usize| Some(files[index].path.strip_prefix(folder).ok()?.into());
            let entries = entries.iter().filter_map(name).collect();
            Error::SeveralPrograms { folder: folder.into(), entries }
        })?,
    };
    files[..=entry].rotate_right(1);
    Ok((entries.len() > 1).then(|| Note::Chose(files[0].path.display().to_string())))
}

/// Of several programs, only one with a telling name is taken: a guess could judge the wrong one.
fn with_a_telling_name(entries: &[usize], files: &[SourceFile]) -> Option<usize> {
    let the_only = |is_telling: fn(&str) -> bool| {
        let is_it = |index: &&usize| is_telling(&files[**index].stem().to_lowercase());
        let mut found = entries.iter().filter(is_it);
        found.next().filter(|_| found.next().is_none()).copied()
    };
    the_only(|stem| stem == "main" || stem == "__main__")
        .or(the_only(|stem| stem == "solution"))
        .or(the_only(|stem| !HELPERS.iter().any(|helper| stem.starts_with(helper))))
}
