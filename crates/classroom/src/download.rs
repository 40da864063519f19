//! Every file of a class's folder or archive.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::entry::{Entry, Name, Unread, folders_around};
use crate::error::DownloadError;
use crate::kinds::Kinds;
use crate::unpacking::{Amount, Unpacker};

const OF_A_DOWNLOAD: Amount = Amount { bytes: 2 << 30, files: 100_000 };

pub struct Download {
    /// In order of name.
    pub entries: Vec<Entry>,
    /// It holds the files of an archive.
    unpacker: Option<Unpacker>,
}

impl Download {
    /// `teachers_own` are files and folders that are no student's, and get no entry.
    pub fn open(
        path: &Path,
        teachers_own: &[PathBuf],
        kinds: &dyn Kinds,
    ) -> Result<Self, DownloadError> {
        let mut download = if path.is_file() {
            Self::of_archive(path, kinds)?
        } else {
            Self { entries: list_folder(path, teachers_own, kinds)?, unpacker: None }
        };
        download.entries.sort_by(|first, second| first.name.cmp(&second.name));
        Ok(download)
    }

    fn of_archive(path: &Path, kinds: &dyn Kinds) -> Result<Self, DownloadError> {
        let mut unpacker = Unpacker::new(OF_A_DOWNLOAD)?;
        let unpacked = unpacker.unpack(path, kinds);
        let entries = unpacked.map_err(|why| DownloadError::Archive { path: path.into(), why })?;
        let mut download = Self { entries, unpacker: Some(unpacker) };
        // Zipping the folder `class` gives `class.zip`, which stands for that folder.
        let archive = path.file_name().unwrap_or_default().to_string_lossy();
        if let Some(wrapper) = download.roots().get(1)
            && archive.starts_with(&wrapper.replace('/', "."))
        {
            for Entry { name, .. } in &mut download.entries {
                *name = name.strip_prefix(wrapper).unwrap_or(name).to_owned();
            }
        }
        Ok(download)
    }

    /// Whether each file lies under its name, where it will stay.
    pub(crate) fn is_a_folder(&self) -> bool {
        self.unpacker.is_none()
    }

    /// The start that all names share, for the top and then for each folder that holds everything.
    pub(crate) fn roots(&self) -> Vec<String> {
        let kept = self.entries.iter().filter(|entry| entry.content != Err(Unread::Skipped));
        let names: Vec<_> = kept.map(|entry| entry.name.as_str()).collect();
        [""].into_iter().chain(folders_around(&names)).map(String::from).collect()
    }

    /// The files that are read, which no output may replace.
    pub fn paths(&self) -> Vec<PathBuf> {
        let lasting = self.entries.iter().filter(|_| self.is_a_folder());
        lasting.filter_map(|entry| entry.content.clone().ok()).collect()
    }
}

/// One student's file, or all that is below their folder, in order of name.
pub(crate) fn list_work(work: &Path, kinds: &dyn Kinds) -> Result<Vec<Entry>, DownloadError> {
    if work.is_file() {
        return Ok(vec![name_within(work.parent().unwrap_or(work), work).entry(Ok(work.into()))]);
    }
    let mut entries = Vec::new();
    for top in work.read_dir().map_err(DownloadError::reading(work))? {
        let top = top.map_err(DownloadError::reading(work))?.path();
        if top.is_symlink() {
            entries.push(name_within(work, &top).entry(Err(Unread::Link)));
        } else {
            list_below(work, &top, kinds, &mut entries);
        }
    }
    entries.sort_by(|first, second| first.name.cmp(&second.name));
    Ok(entries)
}

/// A link at the top is the teacher's, so it is followed, unless it leads to the class itself.
fn list_folder(
    class: &Path,
    teachers_own: &[PathBuf],
    kinds: &dyn Kinds,
) -> Result<Vec<Entry>, DownloadError> {
    let teachers_own: Vec<_> = teachers_own.iter().flat_map(|it| it.canonicalize()).collect();
    let real_class = class.canonicalize().map_err(DownloadError::reading(class))?;
    let mut entries = Vec::new();
    for top in class.read_dir().map_err(DownloadError::reading(class))? {
        let top = top.map_err(DownloadError::reading(class))?.path();
        let target = top.canonicalize();
        if target.as_ref().is_ok_and(|target| teachers_own.contains(target)) {
            continue;
        }
        let is_apart = |it: PathBuf| !real_class.starts_with(&it) && !it.starts_with(&real_class);
        if top.is_symlink() && !target.is_ok_and(is_apart) {
            entries.push(name_within(class, &top).entry(Err(Unread::Link)));
        } else {
            list_below(class, &top, kinds, &mut entries);
        }
    }
    Ok(entries)
}

fn list_below(class: &Path, top: &Path, kinds: &dyn Kinds, entries: &mut Vec<Entry>) {
    let mut walk = WalkDir::new(top).into_iter();
    while let Some(found) = walk.next() {
        let path = match found {
            Ok(found) => found.into_path(),
            Err(error) => {
                let name = name_within(class, error.path().unwrap_or(top));
                let cause = error.io_error().map(ToString::to_string).unwrap_or_default();
                entries.push(name.entry(Err(Unread::Damaged(cause))));
                continue;
            }
        };
        let is_followed = path == top || !path.is_symlink();
        let is_a_folder = is_followed && path.is_dir();
        let own_name = path.file_name().unwrap_or_default().to_string_lossy();
        let mut name = name_within(class, &path);
        name.text.extend(is_a_folder.then_some('/'));
        if kinds.is_skipped(&own_name, &|inner| path.join(inner).exists()) {
            entries.push(name.entry(Err(Unread::Skipped)));
            if is_a_folder {
                walk.skip_current_dir();
            }
        } else if !is_a_folder {
            let is_ordinary = is_followed && path.is_file();
            entries.push(name.entry(if is_ordinary { Ok(path) } else { Err(Unread::Link) }));
        } else if path.read_dir().is_ok_and(|mut inside| inside.next().is_none()) {
            entries.push(name.entry(Err(Unread::EmptyFolder)));
        }
    }
}

fn name_within(class: &Path, path: &Path) -> Name {
    Name::of(path.strip_prefix(class).unwrap_or(path).iter().map(|part| part.as_encoded_bytes()))
}
