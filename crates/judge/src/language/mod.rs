//! A submission that is ready to run.

mod compile;
mod java;
mod runtime;
mod source;

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use firenet_parser::Format;
use tempfile::TempDir;

use crate::{Allowance, Cancel, Ending, Error, Execution, process};
use compile::Language;
use runtime::Runtime;

/// A command, and whatever was compiled for it, which is deleted when this is dropped.
pub struct Program {
    executable: OsString,
    arguments: Vec<OsString>,
    runtime: Runtime,
    folder: TempDir,
}

impl Program {
    /// Compiles source, which is known by its extension, or takes an executable as it is.
    pub fn from_file(path: &Path, cancel: Cancel<'_>) -> Result<Self, Error> {
        let absolute = std::fs::metadata(path).and_then(|_| std::path::absolute(path));
        let absolute = absolute.map_err(Error::reading(path))?;
        let Some(language) = Language::of(path) else {
            if !process::is_executable(path) {
                return Err(Error::UnknownKind(path.into()));
            }
            return Self::from_command(absolute.as_os_str(), &[]);
        };
        let folder = new_folder()?;
        let (executable, arguments) = language.compile(&absolute, folder.path(), cancel)?;
        Ok(Self { executable, arguments, runtime: language.runtime(), folder })
    }

    /// Takes a command as it would be typed in the current directory. It runs in another, so an
    /// argument that names a file here is made absolute. So is a folder, if it is written as a path
    /// or is a class path: a bare word is more often a value that happens to match.
    pub fn from_command(executable: &OsStr, arguments: &[OsString]) -> Result<Self, Error> {
        let anchored = |word: &OsStr, may_be_folder: bool| match std::path::absolute(word) {
            Ok(path) if path.is_file() || may_be_folder && path.is_dir() => path.into_os_string(),
            _ => word.to_owned(),
        };
        let argument = |(index, word): (usize, &OsString)| {
            let is_class_path =
                arguments[..index].last().is_some_and(|flag| flag == "-cp" || flag == "-classpath");
            anchored(word, is_class_path || word.to_string_lossy().contains(['.', '/']))
        };
        let is_path = Path::new(executable).components().count() > 1;
        Ok(Self {
            executable: if is_path { anchored(executable, false) } else { executable.to_owned() },
            arguments: arguments.iter().enumerate().map(argument).collect(),
            runtime: Runtime::of_command(Path::new(executable)),
            folder: new_folder()?,
        })
    }

    /// The processor time and the MiB of memory that a format allows this program.
    pub fn allowed(&self, format: &Format) -> (Duration, u64) {
        if self.runtime == Runtime::Java { format.limits.java } else { format.limits.native }
    }

    /// Runs it once, in a new scratch directory. Its runtime's footprint is allowed on top of the
    /// memory limit.
    pub fn execute(
        &self,
        input: &[u8],
        limits: Allowance,
        cancel: Cancel<'_>,
    ) -> Result<Execution, Error> {
        let scratch = tempfile::Builder::new().prefix("run-").tempdir_in(self.folder.path())?;
        let mut command = command_in(scratch.path(), &self.executable);
        self.runtime.configure(&mut command, limits.memory);
        command.args(&self.arguments);
        let memory = limits.memory.saturating_add(self.runtime.footprint());
        let mut run = process::run(command, input, Allowance { memory, ..limits }, cancel)?;
        let has_crashed = matches!(run.ending, Ending::Exited(1..) | Ending::Signalled(..));
        if has_crashed && runtime::says_out_of_memory(&run.stderr) {
            run.ending = Ending::MemoryLimit;
        }
        // One system call for the usual, empty directory.
        if std::fs::remove_dir(scratch.path()).is_ok() {
            let _ = scratch.keep();
        }
        Ok(run)
    }
}

fn new_folder() -> std::io::Result<TempDir> {
    tempfile::Builder::new()
        .prefix("firenet-")
        .tempdir_in(std::path::absolute(std::env::temp_dir())?)
}

/// A command whose own temporary files go away with `folder`.
fn command_in(folder: &Path, executable: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(executable);
    command.current_dir(folder).env("TMPDIR", folder);
    command
}
