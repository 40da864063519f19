//! One student's files, under their own names and out of any archive.

use std::collections::BTreeSet;
use std::fs;
use std::io;
use std::path::{Component, Path, PathBuf};

use tempfile::TempDir;

use crate::archive::{can_be_opened, is_archive};
use crate::download::list_work;
use crate::entry::{Entry, Name, Unread};
use crate::error::DownloadError;
use crate::kinds::Kinds;
use crate::record::Source;
use crate::repeats::{drop_repeat_numbers, drop_second_copy, one_of_each_name};
use crate::roster::{OwnFile, Student};
use crate::unpacking::{Amount, Unpacker, temporary_folder};
use crate::{digest, sources};

pub const SETTINGS_FILE: &str = "firenet.toml";
pub const STATEMENT_FILE: &str = "statement.html";

/// A student's archives share this.
const OF_A_STUDENT: Amount = Amount { bytes: 256 << 20, files: 20_000 };

/// The most archives that a file may be inside.
const MOST_NESTED: usize = 4;

/// What is to be judged.
pub struct Work {
    /// A file or a folder.
    pub path: PathBuf,
    /// All that is new and is not compiled, but for hidden files.
    pub unread: Vec<UnreadFile>,
    /// It changes with the name or the contents of any file that is not skipped.
    pub digest: String,
    /// It is the same for two students if the code that they wrote is, byte for byte, under any names.
    /// `None` if they wrote none.
    pub fingerprint: Option<String>,
    /// The name and the path of each file that is new. Code comes first.
    own_files: Vec<(String, PathBuf)>,
    temporary: Option<TempDir>,
}

#[derive(Clone, Debug)]
pub struct UnreadFile {
    pub name: String,
    pub why: Unread,
    /// Whether the program, or a part of it, may be in there.
    pub may_hold_work: bool,
}

impl Work {
    pub fn of(student: &Student<'_>, kinds: &dyn Kinds) -> Result<Self, DownloadError> {
        if !student.unordered_attempts.is_empty() {
            return Err(DownloadError::UnorderedAttempts(student.unordered_attempts.clone()));
        }
        let mut work = Self::of_last_attempt(student, kinds)?;
        work.unread.extend(student.earlier_files.iter().map(|name| UnreadFile {
            name: name.clone(),
            why: Unread::EarlierAttempt,
            may_hold_work: false,
        }));
        Ok(work)
    }

    fn of_last_attempt(student: &Student<'_>, kinds: &dyn Kinds) -> Result<Self, DownloadError> {
        let under_own_name =
            |file: &OwnFile<'_>| Entry { name: file.label.own_name.clone(), ..file.entry.clone() };
        let mut files: Vec<_> = student.files.iter().map(under_own_name).collect();
        if student.has_repeat_numbers {
            drop_repeat_numbers(&mut files, kinds);
        }
        match &student.place {
            Some(place) if !needs_a_copy(&files, kinds) => {
                Ok(Self::at(place.clone(), &files, kinds))
            }
            _ if student.is_one_file() => Self::copy_of(files, "", &student.submission, kinds),
            _ => {
                // A pattern can cut any text out of a name, even `..`.
                let name = Some(&*student.submission).filter(|it| is_plain(it)).unwrap_or("work");
                Self::copy_of(files, name, name, kinds)
            }
        }
    }

    /// A file, an archive or a folder, taken as it would be in a class.
    pub fn at_path(path: &Path, kinds: &dyn Kinds) -> Result<Self, DownloadError> {
        if path.is_file() && is_archive(path) {
            return Self::of_archive(path, kinds);
        }
        let files = list_work(path, kinds)?;
        if path.is_dir() && needs_a_copy(&files, kinds) {
            return Self::copy_of(files, "", "", kinds);
        }
        Ok(Self::at(path.into(), &files, kinds))
    }

    /// An archive by itself, as one submission.
    pub fn of_archive(path: &Path, kinds: &dyn Kinds) -> Result<Self, DownloadError> {
        let name = Name::of(path.file_name().into_iter().map(|name| name.as_encoded_bytes()));
        let archive = name.entry(Ok(path.into()));
        let work = Self::copy_of(vec![archive.clone()], "", &archive.name, kinds)?;
        match work.unread.iter().find(|file| file.name == archive.name) {
            Some(file) => Err(DownloadError::Archive { path: path.into(), why: file.why.clone() }),
            None => Ok(work),
        }
    }

    /// The student's own files that are text.
    pub fn sources(&self) -> Vec<Source> {
        sources::read(&self.own_files)
    }

    /// The temporary folder that it is in, if it is in one.
    pub fn temporary_folder(&self) -> Option<PathBuf> {
        Some(self.temporary.as_ref()?.path().into())
    }

    /// The files go into `folder`, and the work is at `name`. Both are within a temporary folder.
    fn copy_of(
        files: Vec<Entry>,
        folder: &str,
        name: &str,
        kinds: &dyn Kinds,
    ) -> Result<Self, DownloadError> {
        let originals = Vec::from_iter(files.iter().flat_map(|file| file.content.clone()));
        let mut unpacker = Unpacker::new(OF_A_STUDENT)?;
        let mut files = with_archives_opened(files, 0, &mut unpacker, kinds);
        let temporary = temporary_folder()?;
        let folder = temporary.path().join(folder);
        for Entry { name, content, .. } in &mut files {
            if let Ok(path) = content {
                *content = copy(path, &folder, name).map_err(Unread::from);
            }
        }
        let path = temporary.path().join(name);
        if !path.exists() {
            fs::create_dir(&path)?;
        }
        let mut work = Self { temporary: Some(temporary), ..Self::at(path, &files, kinds) };
        // What could not be read would count only by its name, and two damaged archives would be one.
        if files.iter().any(|file| file.content.as_ref().is_err_and(Unread::hides_contents)) {
            let as_handed_in = originals.iter().flat_map(|file| digest::of_file(file));
            work.digest = digest::of_parts(as_handed_in.chain([work.digest]));
        }
        Ok(work)
    }

    fn at(path: PathBuf, files: &[Entry], kinds: &dyn Kinds) -> Self {
        let mut unread = Vec::new();
        let mut own_files = Vec::new();
        let mut contents = BTreeSet::new();
        let mut code = BTreeSet::new();
        for Entry { name, content, .. } in files.iter().filter(|file| counts(file)) {
            let digest = content.as_ref().ok().and_then(|file| digest::of_file(file).ok());
            let digest = digest.unwrap_or_default();
            contents.insert([name.clone(), digest.clone()]);
            match content {
                Ok(file) if kinds.is_handed_out(file) => continue,
                Ok(file) => own_files.push((name.clone(), file.clone())),
                Err(_) => {}
            }
            let why = match content {
                Ok(_) if kinds.is_code(name.as_ref()) => {
                    code.insert(digest);
                    continue;
                }
                Ok(_) if is_archive(name.as_ref()) => Unread::OtherArchive,
                Ok(_) => Unread::NotSource,
                Err(why) => why.clone(),
            };
            let may_be_a_folder = matches!(why, Unread::Damaged(_) | Unread::Link)
                && Path::new(name).extension().is_none();
            let may_hold_work = may_be_a_folder || kinds.may_hold_work(name);
            unread.push(UnreadFile { name: name.clone(), why, may_hold_work });
        }
        own_files.sort_by_key(|(name, _)| !kinds.is_code(name.as_ref()));
        let digest = digest::of_parts(contents.iter().flatten());
        let fingerprint = (!code.is_empty()).then(|| digest::of_parts(code));
        Self { path, unread, digest, fingerprint, own_files, temporary: None }
    }
}

/// Whether anyone could take it for a part of the work.
fn counts(Entry { name, content, .. }: &Entry) -> bool {
    match content {
        Err(Unread::EmptyFolder) => false,
        Err(Unread::Skipped) => !is_hidden(name),
        _ => !is_instructions(name.as_ref()),
    }
}

/// These files of a handout are no part of anyone's work, even after the teacher has changed theirs.
pub fn is_instructions(path: &Path) -> bool {
    path.ends_with(SETTINGS_FILE) || path.ends_with(STATEMENT_FILE)
}

fn needs_a_copy(files: &[Entry], kinds: &dyn Kinds) -> bool {
    files.iter().any(|file| is_to_be_opened(file, kinds) || file.content == Err(Unread::Link))
}

fn is_to_be_opened(file: &Entry, kinds: &dyn Kinds) -> bool {
    can_be_opened(file.name.as_ref())
        && file.content.as_ref().is_ok_and(|path| !kinds.is_handed_out(path))
}

/// Each archive becomes a folder of the same name, so that reports say where a file came from. `depth`
/// is the number of archives around these files.
fn with_archives_opened(
    files: Vec<Entry>,
    depth: usize,
    unpacker: &mut Unpacker,
    kinds: &dyn Kinds,
) -> Vec<Entry> {
    let (archives, mut loose): (Vec<_>, Vec<_>) =
        one_of_each_name(files).into_iter().partition(|file| is_to_be_opened(file, kinds));
    let mut opened = Vec::new();
    for archive in archives {
        let unpacked = archive.content.clone().and_then(|path| match depth {
            MOST_NESTED.. => Err(Unread::TooDeep(MOST_NESTED)),
            _ => unpacker.unpack(&path, kinds),
        });
        match unpacked {
            Ok(members) => {
                let members = with_archives_opened(members, depth + 1, unpacker, kinds);
                let inside =
                    |it: Entry| Entry { name: format!("{}/{}", archive.name, it.name), ..it };
                opened.extend(members.into_iter().map(inside));
            }
            Err(why) => loose.push(Entry { content: Err(why), ..archive }),
        }
    }
    drop_second_copy(&mut loose, &mut opened, kinds);
    loose.extend(opened);
    loose
}

/// Gives the path of the copy. Where letter case does not count, two names may be one.
fn copy(file: &Path, folder: &Path, name: &str) -> io::Result<PathBuf> {
    let target = folder.join(name);
    if !is_plain(name) || target.exists() {
        return Err(io::Error::other("no file can have that name here"));
    }
    fs::create_dir_all(target.parent().unwrap_or(folder))?;
    fs::copy(file, &target)?;
    Ok(target)
}

/// Whether a path stays within any folder that it is joined to.
fn is_plain(name: &str) -> bool {
    !name.is_empty() && Path::new(name).components().all(|it| matches!(it, Component::Normal(_)))
}

/// Such as `.git` and `__MACOSX`, which nobody takes for work.
fn is_hidden(name: &str) -> bool {
    name.split('/').any(|part| part.starts_with('.') || part.starts_with("__"))
}
