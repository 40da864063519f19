//! The students in a class's folder or download.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::archive::{Capacity, Damage, is_zip, temporary_folder, unpack};
use crate::error::DownloadError;
use crate::names::{Identity, from_moodle, labels};

/// What systems and archivers leave in a folder.
const LITTER: [&str; 5] = [".DS_Store", "__MACOSX", "Thumbs.db", "desktop.ini", ".git"];

const OF_A_DOWNLOAD: Capacity = Capacity { mib: 2048, files: 100_000 };

/// Says by a file's name whether it is source.
pub type IsSource<'a> = &'a dyn Fn(&Path) -> bool;

pub struct Roster {
    /// In order of name.
    pub students: Vec<Student>,
    /// The folder that holds their files.
    pub(crate) folder: PathBuf,
    /// Where a download was unpacked.
    pub(crate) unpacked: Option<TempDir>,
    pub(crate) damage: Vec<Damage>,
}

pub struct Student {
    /// The name of their row, which no other has.
    pub submission: OsString,
    pub identity: Identity,
    pub(crate) parts: Vec<Part>,
}

/// A file or a folder at the top of a class.
pub(crate) struct Part {
    pub path: PathBuf,
    /// The name that the student gave it, if a download has changed that.
    pub name: Option<String>,
    pub is_from_canvas: bool,
}

/// Whether a file may hold a program, by its name.
pub fn is_work(path: &Path, is_source: IsSource<'_>) -> bool {
    is_source(path) || is_zip(path)
}

impl Roster {
    /// Opens a folder or a zip file. `teachers_own` are files and folders that are no student's.
    pub fn open(
        path: &Path,
        teachers_own: &[PathBuf],
        is_source: IsSource<'_>,
    ) -> Result<Self, DownloadError> {
        let mut roster =
            Self { students: Vec::new(), folder: path.into(), unpacked: None, damage: Vec::new() };
        if path.is_file() {
            let temporary = temporary_folder()?;
            roster.damage = unpack(path, temporary.path(), OF_A_DOWNLOAD)?;
            roster.folder = temporary.path().into();
            roster.unpacked = Some(temporary);
            roster.enter_a_wrapping_folder()?;
        }
        let teachers_own: Vec<_> = teachers_own.iter().flat_map(|it| it.canonicalize()).collect();
        let mut entries = roster.entries()?;
        entries.retain(|entry| !entry.canonicalize().is_ok_and(|it| teachers_own.contains(&it)));
        roster.students = students(&entries, is_source);
        Ok(roster)
    }

    /// The files and folders that are read, which no output may replace.
    pub fn paths(&self) -> Vec<PathBuf> {
        let parts = self.students.iter().flat_map(|student| &student.parts);
        parts.map(|part| part.path.clone()).collect()
    }

    /// A teacher who zips a class's folder gets that folder as the archive's only entry.
    fn enter_a_wrapping_folder(&mut self) -> Result<(), DownloadError> {
        if let [only] = &self.entries()?[..]
            && only.is_dir()
            && from_moodle(&name_of(only)).is_none()
        {
            self.folder = only.clone();
        }
        Ok(())
    }

    /// Each file and subfolder except litter, with those that could not be unpacked.
    fn entries(&self) -> Result<Vec<PathBuf>, DownloadError> {
        let folder = &self.folder;
        let mut paths = BTreeSet::new();
        for entry in folder.read_dir().map_err(DownloadError::reading(folder))? {
            paths.insert(entry.map_err(DownloadError::reading(folder))?.path());
        }
        for damaged in &self.damage {
            let at_the_top = damaged.path.ancestors().find(|it| it.parent() == Some(folder));
            paths.extend(at_the_top.map(PathBuf::from));
        }
        Ok(paths.into_iter().filter(|path| !is_litter(path)).collect())
    }
}

fn students(entries: &[PathBuf], is_source: IsSource<'_>) -> Vec<Student> {
    let names: Vec<_> = entries.iter().map(|path| name_of(path)).collect();
    let mut students: Vec<Student> = Vec::new();
    for (path, label) in entries.iter().zip(labels(&names)) {
        let Some(label) = label else {
            if !is_beside_its_code(path, entries, is_source) {
                students.push(Student::of_one_entry(path));
            }
            continue;
        };
        let Identity { name, id, is_late } = &label.identity;
        let is_from_canvas = label.upload.is_some();
        let part = Part { path: path.clone(), name: Some(label.original), is_from_canvas };
        match students.iter_mut().find(|student| student.identity.id == *id) {
            Some(student) => {
                student.identity.is_late |= is_late;
                student.parts.push(part);
            }
            None => students.push(Student {
                submission: unlike_any(format!("{}_{id}", name.display()), &names).into(),
                identity: label.identity,
                parts: vec![part],
            }),
        }
    }
    students.sort_by_cached_key(|student| student.submission.to_string_lossy().to_lowercase());
    students
}

/// The teacher may have made a folder of that very name beside the student's files.
fn unlike_any(mut name: String, taken: &[String]) -> String {
    while taken.contains(&name) {
        name.push('_');
    }
    name
}

impl Student {
    fn of_one_entry(path: &Path) -> Self {
        let name = if path.is_dir() { path.file_name() } else { path.file_stem() };
        let name = name.unwrap_or_default().into();
        Self {
            submission: path.file_name().unwrap_or_default().into(),
            identity: Identity { name, id: String::new(), is_late: false },
            parts: vec![Part { path: path.into(), name: None, is_from_canvas: false }],
        }
    }
}

/// As `ann.pdf` is beside `ann.c`, or beside a folder `ann`.
fn is_beside_its_code(path: &Path, entries: &[PathBuf], is_source: IsSource<'_>) -> bool {
    const DOCUMENTS: [&str; 8] = ["pdf", "txt", "md", "html", "doc", "docx", "odt", "rtf"];
    let extension = path.extension().unwrap_or_default();
    let is_its_code = |other: &PathBuf| {
        other.file_stem() == path.file_stem() && (is_work(other, is_source) || other.is_dir())
    };
    DOCUMENTS.iter().any(|known| extension.eq_ignore_ascii_case(known))
        && path.is_file()
        && entries.iter().any(is_its_code)
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn is_litter(path: &Path) -> bool {
    let name = name_of(path);
    // macOS writes a file `._NAME` beside each file `NAME`.
    LITTER.contains(&&*name) || name.starts_with("._")
}
