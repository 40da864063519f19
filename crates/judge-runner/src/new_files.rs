//! Several new files, of which all are written or none, even after Ctrl-C or a full disk.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Component, Path, PathBuf};

use anyhow::Context;
use firenet_problem::named_file::NamedFile;
use tempfile::TempDir;

use crate::interrupt::Interrupt;
use crate::output::{cannot_write, check_is_new};
use crate::stop::Stop;

/// Writes files by their paths within a folder.
pub fn write_new_files(folder: &Path, files: &[NamedFile]) -> Result<(), Stop> {
    let new = NewFiles::claim(folder, files.iter().map(|file| &file.path))?;
    for file in files {
        new.write(&file.path, |out| out.write_all(&file.bytes))?;
    }
    new.finish()
}

/// The files are written in a hidden folder, and moved to their places at the end.
pub struct NewFiles {
    /// As the user typed it.
    folder: PathBuf,
    /// That folder or, if it is new, the nearest one above it that exists.
    base: PathBuf,
    /// It is in `base`, and is laid out as `base` is to be.
    draft: TempDir,
    /// The draft's own version of `folder`.
    within_draft: PathBuf,
    interrupt: Interrupt,
}

impl NewFiles {
    /// Refuses at once if a file of one of these names exists.
    pub fn claim(folder: &Path, names: impl Iterator<Item: AsRef<Path>>) -> Result<Self, Stop> {
        for name in names {
            check_is_new(&folder.join(name))?;
        }
        let interrupt = Interrupt::catch()?;
        let whole = without_detours(folder).with_context(|| cannot_write(folder))?;
        let base = whole.ancestors().find(|above| above.exists()).unwrap_or(&whole);
        let draft = tempfile::Builder::new().prefix(".firenet-").tempdir_in(base);
        let draft = draft.with_context(|| cannot_write(folder))?;
        let within_draft = draft.path().join(whole.strip_prefix(base).unwrap_or("".as_ref()));
        Ok(Self { folder: folder.into(), base: base.into(), draft, within_draft, interrupt })
    }

    /// Gives the path at which the file can be read until the end.
    pub fn write(
        &self,
        name: &Path,
        contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<PathBuf, Stop> {
        let path = self.within_draft.join(name);
        let write = || {
            fs::create_dir_all(path.parent().unwrap_or(&self.within_draft))?;
            let file = Interruptible { file: File::create_new(&path)?, interrupt: &self.interrupt };
            let mut out = BufWriter::with_capacity(1 << 16, file);
            contents(&mut out)?;
            out.flush()
        };
        let written = write();
        self.interrupt.check()?;
        written.with_context(|| cannot_write(&self.folder.join(name)))?;
        Ok(path)
    }

    /// It is quick, so Ctrl-C does not stop it.
    pub fn finish(self) -> Result<(), Stop> {
        let mut moved = Vec::new();
        let result = move_contents(self.draft.path(), &self.base, &mut moved);
        if result.is_err() {
            for Move { from, to } in moved {
                let _ = fs::rename(to, from);
            }
        }
        Ok(result.with_context(|| cannot_write(&self.folder))?)
    }
}

/// The absolute path, in which no `..` follows a folder that does not exist. In a draft, that could
/// lead out of it.
fn without_detours(path: &Path) -> io::Result<PathBuf> {
    let mut plain = PathBuf::new();
    for part in std::path::absolute(path.join("."))?.components() {
        if part == Component::ParentDir && !plain.exists() {
            plain.pop();
        } else {
            plain.push(part);
        }
    }
    Ok(plain)
}

struct Move {
    from: PathBuf,
    to: PathBuf,
}

/// A folder that is new is moved as a whole, in one step.
fn move_contents(from: &Path, to: &Path, moved: &mut Vec<Move>) -> io::Result<()> {
    for entry in from.read_dir()?.collect::<io::Result<Vec<_>>>()? {
        let step = Move { from: entry.path(), to: to.join(entry.file_name()) };
        if step.to.symlink_metadata().is_err() {
            fs::rename(&step.from, &step.to)?;
            moved.push(step);
        } else if step.from.is_dir() && step.to.is_dir() {
            move_contents(&step.from, &step.to, moved)?;
        } else {
            return Err(io::Error::other(format!("{} exists already", step.to.display())));
        }
    }
    Ok(())
}

/// A file that takes no more once the user has pressed Ctrl-C.
struct Interruptible<'a> {
    file: File,
    interrupt: &'a Interrupt,
}

impl Write for Interruptible<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.interrupt.has_come() {
            return Err(io::Error::other("interrupted"));
        }
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
