//! Which files make up a submission.

use std::path::{Path, PathBuf};

use crate::entry::Candidates;
use crate::error::ToolchainError;
use crate::kinds::language_of;
use crate::language::Language;
use crate::options::BuildOptions;
use crate::reading::{read_file, read_folder};
use crate::remarks::Note;
use crate::source::{SourceFile, Sources};
use crate::starter::add_starter;

/// A submission's source, as it was saved.
pub(crate) struct Loaded {
    pub language: &'static Language,
    pub sources: Sources,
    pub note: Option<Note>,
}

/// Reads a source file or a folder, whose copies are to go below `folder`.
pub(crate) fn load(
    path: &Path,
    folder: PathBuf,
    options: &BuildOptions,
) -> Result<Loaded, ToolchainError> {
    let mut sources = read_sources(path, folder, options)?;
    let mut note = None;
    if !sources.is_one_file() {
        let candidates = candidates(path, &sources, options);
        let entries = match candidates.exactly_named() {
            Some(named) => vec![named],
            None => candidates.entries()?,
        };
        let has_rivals = entries.len() > 1;
        let entry = if has_rivals { candidates.by_convention(&entries)? } else { entries[0] };
        sources.files[..=entry].rotate_right(1);
        note = has_rivals.then(|| Note::Chose(sources.entry().name()));
    }
    let language = language_of(&sources.entry().path, options).expect("an entry is source");
    Ok(Loaded { language, sources, note })
}

/// The path within a folder of every file that may be meant as the start of its program. Given as the
/// options' entry, each has that program built.
pub fn entries_of(folder: &Path, options: &BuildOptions) -> Result<Vec<PathBuf>, ToolchainError> {
    let sources = read_sources(folder, PathBuf::new(), options)?;
    let candidates = candidates(folder, &sources, options);
    Ok(candidates.paths(&candidates.entries()?))
}

fn candidates<'a>(
    path: &'a Path,
    sources: &'a Sources,
    options: &'a BuildOptions,
) -> Candidates<'a> {
    let path = options.lasting_name(path);
    Candidates { path, files: &sources.files, copies: &sources.folder, options }
}

fn read_sources(
    path: &Path,
    folder: PathBuf,
    options: &BuildOptions,
) -> Result<Sources, ToolchainError> {
    let mut sources =
        Sources { folder, may_quote_beside: !options.is_isolated(), ..Sources::default() };
    if path.is_dir() {
        sources.files = read_folder(path, &sources.folder, options)?;
    } else {
        sources.files = vec![read_file(path, &sources.folder, options)?];
        sources.beside = std::path::absolute(path)?.parent().map(Path::to_owned);
    }
    if options.temporary_folder.is_some() {
        leave_out_of_names(&mut sources.files, options);
    }
    if let Some(starter) = &options.starter {
        add_starter(starter, &mut sources, options)?;
    }
    Ok(sources)
}

/// The script that repeats a failure must spell such files out, so those that are not text go.
fn leave_out_of_names(files: &mut Vec<SourceFile>, options: &BuildOptions) {
    files.retain(|file| file.is_source() || !file.bytes().contains(&0));
    for file in files {
        file.path = options.lasting_name(&file.path).to_owned();
    }
}
