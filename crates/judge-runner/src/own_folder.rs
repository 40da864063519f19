//! A folder of outputs that a command may write again. People add marks and remarks to such files,
//! so one is replaced only while its checksum shows that it is as Firenet left it.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::Context;
use firenet_classroom::record;
use firenet_problem::named_file::NamedFile;
use fs4::{FileExt, TryLockError};

use crate::output::{Output, ReportKind, cannot_write};
use crate::render::message;
use crate::stop::{Stop, refuse};
use crate::writer::write_files;

/// The list has these words and the folder's version, and then the CRC-32 of each file that was ever
/// written, one a line.
const FIRST_WORDS: &str = "firenet checksums ";
const CHECKSUMS: ReportKind = ReportKind {
    name: "a list of checksums",
    is_its_start: |start| start.starts_with(FIRST_WORDS),
};
const CHECKSUMS_FILE: &str = ".firenet";

/// How many other names are tried for a file whose own is taken.
const MOST_NEW_NAMES: usize = 100;

/// Whether Firenet has written into a folder.
pub fn is_own(folder: &Path) -> bool {
    folder.join(CHECKSUMS_FILE).exists()
}

/// Makes a folder, and keeps other Firenet processes from it for as long as the result is held.
pub fn lock(folder: &Path) -> Result<File, Stop> {
    fs::create_dir_all(folder).with_context(|| cannot_write(folder))?;
    // Windows cannot lock a folder itself.
    let opened =
        if cfg!(windows) { File::create(folder.join(".firenet-lock")) } else { File::open(folder) };
    let held = opened.with_context(|| cannot_write(folder))?;
    // Any other error means that the file system has no locks.
    if let Err(TryLockError::WouldBlock) = FileExt::try_lock(&held) {
        refuse!("another run of Firenet is writing into {}", folder.display());
    }
    Ok(held)
}

/// What a folder's list says. Without a list, it has no version.
pub struct Checksums {
    pub version: Option<u32>,
    all: BTreeSet<String>,
}

impl Checksums {
    pub fn of(folder: &Path) -> Result<Self, Stop> {
        let list = fs::read_to_string(folder.join(CHECKSUMS_FILE)).unwrap_or_default();
        let mut lines = list.lines();
        let version = lines.next().and_then(|line| line.strip_prefix(FIRST_WORDS)?.parse().ok());
        if version.is_some_and(|version| version > record::VERSION) {
            refuse!("{} is from a later version of Firenet", folder.display());
        }
        Ok(Self { version, all: lines.map(String::from).collect() })
    }

    pub fn has(&self, bytes: &[u8]) -> bool {
        self.all.contains(&checksum(bytes))
    }

    /// Whether it is as Firenet left it.
    pub fn has_file(&self, path: &Path) -> bool {
        fs::read(path).is_ok_and(|bytes| self.has(&bytes))
    }
}

#[derive(Clone, Copy)]
pub struct FolderKind {
    /// That of the format of what is stored there.
    pub version: u32,
    /// What to do about a file that may not be replaced.
    pub advice: &'static str,
}

impl FolderKind {
    /// Nothing is read from it again.
    pub const PLAIN: Self = Self { version: 1, advice: "choose another folder" };
}

pub struct OwnFolder {
    pub path: PathBuf,
    kind: FolderKind,
    inputs: Vec<PathBuf>,
}

impl OwnFolder {
    /// Refuses at once if a file of one of these names could not be written.
    pub fn claim(
        path: PathBuf,
        kind: FolderKind,
        names: &[impl AsRef<Path>],
        inputs: &[PathBuf],
    ) -> Result<Self, Stop> {
        let folder = Self { path, kind, inputs: inputs.into() };
        let checksums = Checksums::of(&folder.path)?;
        for name in names.iter().map(AsRef::as_ref).chain([Path::new(CHECKSUMS_FILE)]) {
            folder.output(folder.path.join(name), &checksums)?;
        }
        Ok(folder)
    }

    /// Makes the folder and writes the files, or none of them if any one would be refused.
    pub fn write(&self, mut files: Vec<NamedFile>) -> Result<(), Stop> {
        let earlier = Checksums::of(&self.path)?;
        let mut all = earlier.all.clone();
        all.extend(files.iter().map(|file| checksum(&file.bytes)));
        let version = self.kind.version.max(earlier.version.unwrap_or(0));
        let list = format!("{FIRST_WORDS}{version}\n{}\n", Vec::from_iter(all).join("\n"));
        files.retain(|file| !self.has_already(file));
        // The list comes first, so that no file of ours is ever there without its checksum. It is always
        // written, which shows that the folder can be.
        files.insert(0, NamedFile::new(CHECKSUMS_FILE, list));
        write_files(&self.path, &files, |path| self.output(path, &earlier))
    }

    fn has_already(&self, file: &NamedFile) -> bool {
        let path = self.path.join(&file.path);
        path.is_file() && fs::read(path).is_ok_and(|bytes| bytes == file.bytes)
    }

    /// Writes the files. One that someone has changed meanwhile is left, and ours goes beside it
    /// under a new name.
    pub fn write_beside_changes(&self, mut files: Vec<NamedFile>) -> Result<(), Stop> {
        let checksums = Checksums::of(&self.path)?;
        let is_free = |name: &PathBuf| self.output(self.path.join(name), &checksums).is_ok();
        for file in files.iter_mut().filter(|file| !is_free(&file.path)) {
            let extension = file.path.extension().unwrap_or_default().to_string_lossy();
            let numbered = |number| file.path.with_extension(format!("new-{number}.{extension}"));
            if let Some(beside) = (1..=MOST_NEW_NAMES).map(numbered).find(is_free) {
                message::warning(&format!(
                    "{} has been changed, so it is kept, and the new one is {}",
                    self.path.join(&file.path).display(),
                    self.path.join(&beside).display()
                ));
                file.path = beside;
            }
        }
        self.write(files)
    }

    /// Removes a file that was written earlier, if there is one.
    pub fn remove(&self, name: &str) -> Result<(), Stop> {
        let path = self.path.join(name);
        if path.is_file() {
            self.output(path.clone(), &Checksums::of(&self.path)?)?;
            fs::remove_file(path).with_context(|| cannot_write(&self.path))?;
        }
        Ok(())
    }

    fn output(&self, path: PathBuf, checksums: &Checksums) -> Result<Output, Stop> {
        if path.ends_with(CHECKSUMS_FILE) {
            return Output::report(&path, CHECKSUMS, &self.inputs);
        }
        if path.is_file() && !checksums.has_file(&path) {
            refuse!(
                "will not overwrite {}, which Firenet did not write, or which has been changed \
                 since; {}",
                path.display(),
                self.kind.advice
            );
        }
        Output::replacing(&path, &self.inputs)
    }
}

fn checksum(bytes: &[u8]) -> String {
    format!("{:08x}", crc32fast::hash(bytes))
}
