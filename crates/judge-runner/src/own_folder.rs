//! A folder of outputs that a command may write again. People add marks and remarks to such files,
//! so one is replaced only while its checksum shows that it is as Firenet left it.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::Context;
use firenet_problem::named_file::NamedFile;
use fs4::{FileExt, TryLockError};

use crate::output::{Output, ReportKind, cannot_write};
use crate::render::message;
use crate::stop::{Stop, refuse};
use crate::writer::write_files;

/// The list has this line, and then the CRC-32 of each file that was ever written, one a line.
const FIRST_LINE: &str = "firenet checksums 1\n";
const CHECKSUMS: ReportKind =
    ReportKind { name: "a list of checksums", is_its_start: |start| start.starts_with(FIRST_LINE) };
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

pub struct OwnFolder {
    pub path: PathBuf,
    inputs: Vec<PathBuf>,
}

impl OwnFolder {
    /// Refuses at once if a file of one of these names could not be written.
    pub fn claim(
        path: PathBuf,
        names: &[impl AsRef<Path>],
        inputs: &[PathBuf],
    ) -> Result<Self, Stop> {
        let folder = Self { path, inputs: inputs.into() };
        let checksums = folder.checksums();
        for name in names.iter().map(AsRef::as_ref).chain([Path::new(CHECKSUMS_FILE)]) {
            folder.output(folder.path.join(name), &checksums)?;
        }
        Ok(folder)
    }

    /// Makes the folder and writes the files, or none of them if any one would be refused.
    pub fn write(&self, mut files: Vec<NamedFile>) -> Result<(), Stop> {
        let earlier = self.checksums();
        let mut all = earlier.clone();
        all.extend(files.iter().map(|file| checksum(&file.bytes)));
        let lines = Vec::from_iter(all).join("\n");
        // The list comes first, so that no file of ours is ever there without its checksum.
        files.insert(0, NamedFile::new(CHECKSUMS_FILE, format!("{FIRST_LINE}{lines}\n")));
        write_files(&self.path, &files, |path| self.output(path, &earlier))
    }

    /// Writes the files. One that someone has changed meanwhile is left, and ours goes beside it
    /// under a new name.
    pub fn write_beside_changes(&self, mut files: Vec<NamedFile>) -> Result<(), Stop> {
        let checksums = self.checksums();
        let is_free = |name: &PathBuf| self.output(self.path.join(name), &checksums).is_ok();
        for file in files.iter_mut().filter(|file| !is_free(&file.path)) {
            let extension = file.path.extension().unwrap_or_default().to_string_lossy();
            let numbered = |number| file.path.with_extension(format!("new-{number}.{extension}"));
            if let Some(beside) = (1..=MOST_NEW_NAMES).map(numbered).find(is_free) {
                message::warning(&format!(
                    "{} was changed meanwhile, so it is kept, and the new one is {}",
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
            self.output(path.clone(), &self.checksums())?;
            fs::remove_file(path).with_context(|| cannot_write(&self.path))?;
        }
        Ok(())
    }

    fn checksums(&self) -> BTreeSet<String> {
        let list = fs::read_to_string(self.path.join(CHECKSUMS_FILE)).unwrap_or_default();
        list.lines().skip(1).map(String::from).collect()
    }

    fn output(&self, path: PathBuf, checksums: &BTreeSet<String>) -> Result<Output, Stop> {
        if path.ends_with(CHECKSUMS_FILE) {
            return Output::report(&path, CHECKSUMS, &self.inputs);
        }
        let is_ours = || fs::read(&path).is_ok_and(|bytes| checksums.contains(&checksum(&bytes)));
        if path.is_file() && !is_ours() {
            refuse!(
                "will not overwrite {}, which Firenet did not write, or which has been changed \
                 since; choose another folder",
                path.display()
            );
        }
        Output::replacing(&path, &self.inputs)
    }
}

fn checksum(bytes: &[u8]) -> String {
    format!("{:08x}", crc32fast::hash(bytes))
}
