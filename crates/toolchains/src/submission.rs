//! Which files make up a submission.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::entry::Candidates;
use crate::error::ToolchainError;
use crate::kinds::{is_a_program, language_of};
use crate::language::Language;
use crate::languages::extensions;
use crate::options::{BuildOptions, Protection};
use crate::remarks::Note;
use crate::source::{SourceFile, Sources};

const MOST_BYTES: u64 = 64 << 20;
const MOST_FILES: usize = 5000;

/// Larger files in a folder are taken only if they are source.
const MOST_BYTES_OF_DATA: u64 = 4 << 20;

/// Folders that archivers, editors and build tools leave.
const LITTER: [&str; 8] =
    ["__MACOSX", "__pycache__", "CMakeFiles", "Debug", "Release", "node_modules", "target", "venv"];

/// A submission's source, as it was saved.
pub(crate) struct Loaded {
    pub language: &'static Language,
    pub sources: Sources,
    pub note: Option<Note>,
    /// If another of its files could have been meant as the program, the error that says which.
    unclear_entry: Option<ToolchainError>,
}

/// Reads a source file or a folder, whose copies are to go below `folder`.
pub(crate) fn load(
    path: &Path,
    folder: PathBuf,
    options: &BuildOptions,
) -> Result<Loaded, ToolchainError> {
    let mut sources =
        Sources { folder, may_quote_beside: !options.is_isolated(), ..Sources::default() };
    if path.is_dir() {
        sources.files = read_folder(path, &sources.folder, options)?;
    } else {
        sources.files = vec![read_file(path, &sources.folder, options)?];
        sources.beside = std::path::absolute(path)?.parent().map(Path::to_owned);
    }
    if let Some(temporary) = &options.temporary_folder {
        leave_out_of_names(temporary, &mut sources.files);
    }
    if let Some(starter) = &options.starter {
        add_starter(starter, &mut sources, options)?;
    }
    let mut note = None;
    let mut unclear_entry = None;
    if !sources.is_one_file() {
        let candidates =
            Candidates { path, files: &sources.files, copies: &sources.folder, options };
        let entry = candidates.entry()?;
        sources.files[..=entry.index].rotate_right(1);
        note = entry.had_rivals.then(|| Note::Chose(sources.entry().name()));
        unclear_entry = entry.if_unclear;
    }
    let language = language_of(&sources.entry().path, options).expect("an entry is source");
    Ok(Loaded { language, sources, note, unclear_entry })
}

/// Fails if a folder has several programs, and one was taken only for its name.
pub fn check_entry_is_clear(path: &Path, options: &BuildOptions) -> Result<(), ToolchainError> {
    if is_a_program(path, options) {
        return Ok(());
    }
    load(path, PathBuf::new(), options)?.unclear_entry.map_or(Ok(()), Err)
}

/// The script that repeats a failure must spell such files out, so those that are not text go.
fn leave_out_of_names(temporary: &Path, files: &mut Vec<SourceFile>) {
    files.retain(|file| file.is_source() || !file.bytes().contains(&0));
    for file in files {
        file.path = file.path.strip_prefix(temporary).unwrap_or(&file.path).to_owned();
    }
}

/// Marks the files that are as the teacher handed them out, and adds those of the teacher's that
/// the student did not hand back.
fn add_starter(
    starter: &Path,
    sources: &mut Sources,
    options: &BuildOptions,
) -> Result<(), ToolchainError> {
    let trusting = BuildOptions { protection: Protection::None, ..options.clone() };
    let handed_out = read_folder(starter, &sources.folder, &trusting)?;
    for file in &mut sources.files {
        // Editors and git change line ends and the space at them.
        let words = || file.text().split_whitespace();
        file.is_starter = handed_out.iter().any(|it| it.text().split_whitespace().eq(words()));
    }
    let is_code = |file: &SourceFile| file.is_source() || file.has_extension(&["h", "hpp"]);
    if sources.files.iter().all(|file| file.is_starter || !is_code(file)) {
        return Err(ToolchainError::NoSubmission);
    }
    for mut file in handed_out {
        let has_its_name = |own: &SourceFile| own.path.file_name() == file.path.file_name();
        if !sources.files.iter().any(|own| has_its_name(own) || own.copy == file.copy) {
            file.is_starter = true;
            sources.files.push(file);
        }
    }
    Ok(())
}

fn read_file(
    path: &Path,
    folder: &Path,
    options: &BuildOptions,
) -> Result<SourceFile, ToolchainError> {
    let found = path.metadata().map_err(ToolchainError::reading(path))?;
    let Some(language) = language_of(path, options).filter(|_| found.is_file()) else {
        return Err(ToolchainError::UnknownKind { path: path.into(), extensions: extensions() });
    };
    if found.len() > MOST_BYTES {
        return Err(too_large(path));
    }
    // The user's name for it may be one that a compiler or its messages cannot carry.
    let extension = language.extensions.first().map(OsStr::new).or(path.extension());
    let copy = folder.join("main").with_extension(extension.unwrap_or_default());
    SourceFile::read(path, copy, Some(language.syntax))
}

fn read_folder(
    path: &Path,
    folder: &Path,
    options: &BuildOptions,
) -> Result<Vec<SourceFile>, ToolchainError> {
    let is_wanted = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_litter = name.starts_with('.') || LITTER.contains(&&*name);
        let is_an_environment = entry.path().join("pyvenv.cfg").exists();
        entry.depth() == 0 || !(is_litter || is_an_environment || leads_around(entry, path))
    };
    // A link in an archive could lead to a classmate's work.
    let entries =
        WalkDir::new(path).follow_links(!options.is_isolated()).sort_by_file_name().into_iter();
    let mut files = Vec::new();
    let mut bytes = 0;
    for entry in entries.filter_entry(is_wanted) {
        let entry = match entry {
            Ok(entry) if entry.file_type().is_file() => entry,
            Ok(_) => continue,
            // A link that leads nowhere does no harm.
            Err(error) if error.path().is_some_and(Path::is_symlink) => continue,
            Err(error) => {
                let path = error.path().unwrap_or(path).to_owned();
                return Err(ToolchainError::Read { path, cause: error.into() });
            }
        };
        let length = entry.metadata().map_or(0, |found| found.len());
        let syntax = language_of(entry.path(), options).map(|language| language.syntax);
        if length > MOST_BYTES_OF_DATA && syntax.is_none() {
            continue;
        }
        bytes += length;
        if bytes > MOST_BYTES || files.len() == MOST_FILES {
            return Err(too_large(path));
        }
        let relative = entry.path().strip_prefix(path).unwrap_or(entry.path());
        files.push(SourceFile::read(entry.path(), folder.join(relative), syntax)?);
    }
    Ok(files)
}

/// Whether it is a link to a folder around the submission, which holds other people's work.
fn leads_around(entry: &DirEntry, submission: &Path) -> bool {
    let around = |target| submission.canonicalize().is_ok_and(|own| own.starts_with(target));
    entry.path_is_symlink() && entry.path().canonicalize().is_ok_and(around)
}

fn too_large(path: &Path) -> ToolchainError {
    ToolchainError::SubmissionTooLarge {
        path: path.into(),
        most_mib: MOST_BYTES >> 20,
        most_files: MOST_FILES,
    }
}
