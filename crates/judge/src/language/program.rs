//! A submission that is ready to run.

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::time::Duration;

use firenet_parser::Format;

use super::definition::Runtime;
use super::workshop::Workshop;
use super::{known, source};
use crate::process::{self, Allowance, Ending, Execution, Scratch};
use crate::{Cancel, Error};

/// A command, and whatever was compiled for it.
pub struct Program {
    executable: OsString,
    arguments: Vec<OsString>,
    runtime: &'static Runtime,
    folder: Scratch,
}

impl Program {
    /// Compiles source, which is known by its extension, or takes an executable as it is.
    pub fn from_file(path: &Path, cancel: Cancel<'_>) -> Result<Self, Error> {
        let absolute = std::fs::metadata(path).and_then(|_| std::path::absolute(path));
        let absolute = absolute.map_err(Error::reading(path))?;
        let Some(language) = known::language_of(path) else {
            if !process::is_executable(path) {
                return Err(Error::UnknownKind(path.into()));
            }
            return Self::from_command(absolute.as_os_str(), &[]);
        };
        let folder = Scratch::new_in(&std::env::temp_dir())?;
        let source = source::read(path)?;
        let workshop = Workshop { original: &absolute, source, folder: &folder, cancel };
        let (executable, arguments) = (language.build)(&workshop)?;
        Ok(Self { executable, arguments, runtime: &language.runtime, folder })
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
            runtime: known::runtime_of(Path::new(executable)),
            folder: Scratch::new_in(&std::env::temp_dir())?,
        })
    }

    /// The processor time and the MiB of memory that a format allows this program.
    pub fn allowed(&self, format: &Format) -> (Duration, u64) {
        if self.runtime.has_java_limits { format.limits.java } else { format.limits.native }
    }

    /// Runs it once, in a new scratch directory. Its runtime's footprint is allowed on top of the
    /// memory limit.
    pub fn execute(
        &self,
        input: &[u8],
        limits: Allowance,
        cancel: Cancel<'_>,
    ) -> Result<Execution, Error> {
        let scratch = Scratch::new_in(self.folder.path())?;
        let mut command = scratch.command(&self.executable);
        (self.runtime.configure)(&mut command, limits.memory);
        command.args(&self.arguments);
        let memory = limits.memory.saturating_add(self.runtime.footprint << 20);
        let mut done = process::execute(command, input, Allowance { memory, ..limits }, cancel)?;
        let has_crashed = matches!(done.ending, Ending::Exited(1..) | Ending::Signalled(..));
        // A command may start any of the runtimes.
        let mut refusals = known::ALL.iter().flat_map(|language| language.runtime.out_of_memory);
        let stderr = String::from_utf8_lossy(&done.stderr);
        if has_crashed && refusals.any(|words| stderr.contains(words)) {
            done.ending = Ending::MemoryLimit;
        }
        scratch.remove().map(|()| done)
    }

    /// Deletes what was compiled. Dropping it does too, but cannot say that it failed.
    pub fn close(self) -> Result<(), Error> {
        self.folder.remove()
    }
}
