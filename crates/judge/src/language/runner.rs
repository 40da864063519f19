//! Executing what was built: in a new scratch folder, with its named files, isolated if so asked.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::options::NamedFiles;
use crate::process::{self, Allowance, Confinement, Ending, Execution, Launch, Scratch};
use crate::{Cancel, Error};

#[derive(Clone, Default)]
pub struct CommandLine {
    pub executable: OsString,
    pub arguments: Vec<OsString>,
    pub variables: Vec<(&'static str, OsString)>,
}

impl CommandLine {
    pub fn of(executable: impl Into<OsString>) -> Self {
        Self { executable: executable.into(), ..Self::default() }
    }

    /// What `configure` adds goes before the arguments.
    pub fn command(&self, configure: impl FnOnce(&mut Command)) -> Command {
        let mut command = Command::new(&self.executable);
        command.envs(self.variables.iter().cloned());
        configure(&mut command);
        command.args(&self.arguments);
        command
    }
}

/// A submission's folder, and how anything is executed in it.
pub struct Runner {
    pub folder: Scratch,
    pub files: NamedFiles,
    /// What it may read, if it is isolated.
    readable: Option<Vec<PathBuf>>,
}

impl Runner {
    pub fn new(files: NamedFiles, isolate: bool) -> Result<Self, Error> {
        if isolate {
            process::check_isolation()?;
        }
        let folder = Scratch::new_in(&std::env::temp_dir())?;
        Ok(Self { readable: isolate.then(|| vec![folder.path().to_owned()]), folder, files })
    }

    pub fn is_isolated(&self) -> bool {
        self.readable.is_some()
    }

    pub fn let_read(&mut self, paths: impl IntoIterator<Item = PathBuf>) {
        if let Some(readable) = &mut self.readable {
            readable.extend(paths);
            readable.sort();
            readable.dedup();
        }
    }

    /// Has a command start in a folder, and keep its own files there.
    pub fn settle<'a>(
        &'a self,
        command: &mut Command,
        folder: &'a Path,
    ) -> Option<Confinement<'a>> {
        if command.get_current_dir().is_none() {
            command.current_dir(folder);
        }
        command.env("TMPDIR", folder);
        let readable = self.readable.as_ref()?;
        command.env("HOME", folder);
        Some(Confinement { readable, writable: folder, may_change_modes: false })
    }

    /// `stack` replaces the usual.
    pub fn execute(
        &self,
        mut command: Command,
        input: &[u8],
        (allowance, stack): (Allowance, Option<u64>),
        cancel: Cancel<'_>,
    ) -> Result<Execution, Error> {
        let scratch = Scratch::new_in(self.folder.path())?;
        let confinement = self.settle(&mut command, scratch.path());
        let mut launch = Launch { confinement, ..Launch::new(&command, input, allowance) };
        launch.stack = stack.unwrap_or(launch.stack);
        if let Some(name) = &self.files.input {
            std::fs::write(scratch.path().join(name), std::mem::take(&mut launch.input))?;
        }
        let mut done = process::execute(&launch, cancel)?;
        if let Some(name) = &self.files.output {
            done.stdout = read_output(&scratch.path().join(name), allowance.output + 1);
            if done.stdout.len() > allowance.output {
                done.ending = Ending::OutputLimit;
            }
        }
        scratch.remove().map(|()| done)
    }

    /// A command as a line for a shell, in which `$BUILD` stands for the submission's folder.
    pub fn for_shell(&self, command: &Command) -> String {
        let variables = command.get_envs();
        let set = variables.filter_map(|(name, value)| Some((name.display(), value?)));
        let mut words: Vec<_> =
            set.map(|(name, value)| format!("{name}={}", self.quoted(value))).collect();
        let program = [command.get_program()].into_iter();
        words.extend(program.chain(command.get_args()).map(|word| self.quoted(word)));
        match command.get_current_dir() {
            Some(folder) => format!("(cd {} && {})", self.quoted(folder), words.join(" ")),
            None => words.join(" "),
        }
    }

    pub fn quoted(&self, word: impl AsRef<OsStr>) -> String {
        let (word, folder) =
            (word.as_ref().to_string_lossy(), self.folder.path().to_string_lossy());
        let quote = |piece: &str| match piece {
            "" if !word.is_empty() => String::new(),
            _ => shlex::Quoter::new().allow_nul(true).quote(piece).unwrap_or_default().into(),
        };
        word.split(&*folder).map(quote).collect::<Vec<_>>().join("\"$BUILD\"")
    }
}

/// Anything but a plain file is no output: a link could lead out of the isolation.
fn read_output(path: &Path, most: usize) -> Vec<u8> {
    let mut output = Vec::new();
    if path.symlink_metadata().is_ok_and(|found| found.is_file()) {
        let _ = File::open(path).and_then(|file| file.take(most as u64).read_to_end(&mut output));
    }
    output
}
