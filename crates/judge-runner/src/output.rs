//! The places that may be written: never one that holds a user's own file.

use std::fs::{self, File, Permissions};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::Context;
use same_file::Handle;

use crate::input::is_standard_stream;
use crate::stop::{Stop, refuse};

/// A kind of file that Firenet writes, and may write again.
#[derive(Clone, Copy)]
pub struct ReportKind {
    pub name: &'static str,
    /// Whether a file that begins so is one. Its name says nothing: `pom.xml` is no report.
    pub is_its_start: fn(&str) -> bool,
}

impl ReportKind {
    /// Whether a file that exists is empty, or is such a report.
    fn may_replace(self, file: &Path) -> bool {
        const ENOUGH: u64 = 1024;
        let mut start = Vec::new();
        let read = File::open(file).and_then(|file| file.take(ENOUGH).read_to_end(&mut start));
        // Git may have changed the line ends.
        let start = String::from_utf8_lossy(&start).replace("\r\n", "\n");
        read.is_ok() && (start.is_empty() || (self.is_its_start)(&start))
    }
}

/// A place that may be written. Make one before the work, so that a refusal comes at once.
pub enum Output {
    Standard,
    /// A device or a pipe.
    Stream(PathBuf),
    NewFile(PathBuf),
    ExistingFile(PathBuf, Permissions),
}

impl Output {
    /// A report. It may replace an empty file or an earlier report of its kind.
    pub fn report(path: &Path, kind: ReportKind, inputs: &[PathBuf]) -> Result<Self, Stop> {
        let output = Self::replacing(path, inputs)?;
        if let Self::ExistingFile(file, _) = &output
            && !kind.may_replace(file)
        {
            refuse!(
                "will not overwrite {}, which is not {} that Firenet wrote; give the output a name of its own",
                path.display(),
                kind.name
            );
        }
        Ok(output)
    }

    /// A place where there is nothing yet.
    pub fn new_file(path: PathBuf) -> Result<Self, Stop> {
        if path.symlink_metadata().is_ok() {
            refuse!("will not overwrite {}, which exists already", path.display());
        }
        Ok(Self::NewFile(path))
    }

    /// A place whose contents the caller knows it may replace. It is still refused if it is
    /// read-only, or one of the `inputs`. `-` is standard output, or among the inputs standard input.
    pub fn replacing(path: &Path, inputs: &[PathBuf]) -> Result<Self, Stop> {
        if is_standard_stream(path) {
            return Ok(Self::Standard);
        }
        let Ok(metadata) = fs::metadata(path) else {
            // A link that leads nowhere yet says where the file is to be.
            let target = path.read_link().map_or(path.into(), |link| folder_of(path).join(link));
            return Self::new_file(target);
        };
        let name = path.display();
        if metadata.is_dir() {
            refuse!("{name} is a folder");
        }
        if !metadata.is_file() {
            return Ok(Self::Stream(path.into()));
        }
        let own = Handle::from_path(path).with_context(|| cannot_write(path))?;
        if inputs.iter().any(|input| handle_of_input(input).is_some_and(|input| input == own)) {
            refuse!("will not overwrite {name}, which is one of the inputs");
        }
        if Handle::stdout().is_ok_and(|stdout| stdout == own) {
            return Ok(Self::Standard);
        }
        if metadata.permissions().readonly() {
            refuse!("will not overwrite {name}, which is read-only");
        }
        let target = path.canonicalize().with_context(|| cannot_write(path))?;
        Ok(Self::ExistingFile(target, metadata.permissions()))
    }
}

/// Only a plain file is opened, as opening a pipe could block.
fn handle_of_input(input: &Path) -> Option<Handle> {
    if is_standard_stream(input) {
        Handle::stdin().ok()
    } else if input.is_file() {
        Handle::from_path(input).ok()
    } else {
        None
    }
}

/// Empty for a bare name.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
