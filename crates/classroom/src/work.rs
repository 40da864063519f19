//! One student's files, under their own names and out of any archive.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use walkdir::WalkDir;

use crate::archive::{Capacity, is_zip, temporary_folder, unpack};
use crate::error::DownloadError;
use crate::names::without_repeat_number;
use crate::roster::{IsSource, Part, Roster, Student};

/// A student's archives share this. It leaves room for what is skipped, such as build folders.
const OF_A_STUDENT: Capacity = Capacity { mib: 256, files: 20_000 };

/// What is to be judged.
pub struct Work {
    pub path: PathBuf,
    /// The temporary folder that it is in, if it is in one.
    pub temporary_folder: Option<PathBuf>,
    _temporary: Option<TempDir>,
}

impl Roster {
    pub fn work_of(
        &self,
        student: &Student,
        is_source: IsSource<'_>,
    ) -> Result<Work, DownloadError> {
        for part in &student.parts {
            self.check(part)?;
        }
        if let [Part { path, name: None, .. }] = &student.parts[..]
            && !files_in(path).any(|file| is_zip(&file))
        {
            let temporary_folder = self.unpacked.as_ref().map(|_| self.folder.clone());
            return Ok(Work { path: path.clone(), temporary_folder, _temporary: None });
        }
        let temporary = temporary_folder()?;
        let folder = temporary.path().join(&student.submission);
        fs::create_dir(&folder)?;
        for part in &student.parts {
            copy(&part.path, &folder.join(own_name(part, &student.parts, is_source)))?;
        }
        open_archives(&folder, is_source)?;
        let temporary_folder = Some(temporary.path().into());
        Ok(Work { path: folder, temporary_folder, _temporary: Some(temporary) })
    }

    fn check(&self, Part { path, .. }: &Part) -> Result<(), DownloadError> {
        if let Some(damaged) = self.damage.iter().find(|it| it.path.starts_with(path)) {
            return Err(damaged.error());
        }
        if path.is_symlink() {
            let class = self.folder.canonicalize().map_err(DownloadError::reading(&self.folder))?;
            let target = path.canonicalize().map_err(DownloadError::reading(path))?;
            if class.starts_with(&target) || target.starts_with(&class) {
                return Err(DownloadError::LinkToTheClass);
            }
        }
        Ok(())
    }
}

/// The files in a folder, however deep, or else the file itself. Links and hidden files are skipped.
fn files_in(path: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = WalkDir::new(path).sort_by_file_name().into_iter();
    let is_hidden = |name: &OsStr| name == "__MACOSX" || name.as_encoded_bytes().starts_with(b".");
    let entries = entries.filter_entry(move |it| it.depth() == 0 || !is_hidden(it.file_name()));
    let entries = entries.flatten();
    let files = entries.filter(|it| it.file_type().is_file() || it.depth() == 0);
    files.map(walkdir::DirEntry::into_path).filter(|path| path.is_file())
}

/// Turns each zip into a folder of the same name, so that reports say where a file came from.
fn open_archives(folder: &Path, is_source: IsSource<'_>) -> Result<(), DownloadError> {
    let (archives, loose): (Vec<_>, Vec<_>) = files_in(folder).partition(|file| is_zip(file));
    let loose_sources: Vec<_> =
        loose.iter().filter(|it| is_source(it)).flat_map(fs::read).collect();
    for archive in &archives {
        let share = Capacity {
            mib: OF_A_STUDENT.mib / archives.len() as u64,
            files: OF_A_STUDENT.files / archives.len(),
        };
        let unpacked = archive.with_extension("zip files");
        if let Some(damaged) = unpack(archive, &unpacked, share)?.first() {
            return Err(damaged.error());
        }
        // Students hand in the same source both loose and zipped.
        for source in files_in(&unpacked).filter(|file| is_source(file)) {
            if loose_sources.contains(&fs::read(&source)?) {
                fs::remove_file(source)?;
            }
        }
        fs::remove_file(archive)?;
        fs::rename(unpacked, archive)?;
    }
    Ok(())
}

/// A part's place among the student's files. It is empty for a folder that stands for all of them.
fn own_name(part: &Part, all: &[Part], is_source: IsSource<'_>) -> PathBuf {
    let Some(name) = &part.name else {
        let name = part.path.file_name().filter(|_| !part.path.is_dir());
        return name.unwrap_or_default().into();
    };
    // In `part-1.c` and `part-2.c`, or in a header that is included as `fire-1.h`, the number is the
    // student's own.
    let plain = without_repeat_number(name);
    let has_that_name =
        |it: &&Part| it.name.as_deref().map(without_repeat_number) == Some(plain.clone());
    let mentions_it = |it: &Part| {
        let text = || String::from_utf8_lossy(&fs::read(&it.path).unwrap_or_default()).into_owned();
        it.path != part.path && is_source(&it.path) && text().contains(name)
    };
    let is_a_repeat = part.is_from_canvas
        && plain != *name
        && all.iter().filter(has_that_name).count() == 1
        && !all.iter().any(mentions_it);
    safe_name(if is_a_repeat { &plain } else { name })
}

/// What follows a label could be `..`.
fn safe_name(name: &str) -> PathBuf {
    Path::new(name).file_name().unwrap_or_default().into()
}

fn copy(from: &Path, to: &Path) -> Result<(), DownloadError> {
    for file in files_in(from) {
        let within = file.strip_prefix(from).unwrap_or(&file);
        let target = if file == from { to.into() } else { to.join(within) };
        fs::create_dir_all(target.parent().unwrap_or(to))?;
        fs::copy(&file, target).map_err(DownloadError::reading(&file))?;
    }
    Ok(())
}
