//! Executing what was built: in a new scratch folder, with its named files, confined if so asked.

use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;

use firenet_program::execution::{Ending, Execution, Manner, Request};
use firenet_sandbox::error::SandboxError;
use firenet_sandbox::execute::{check_isolation, execute};
use firenet_sandbox::launch::{Bounds, Confinement, Launch};
use firenet_sandbox::scratch::Scratch;

use super::environment::Environment;
use super::shell::Shell;
use crate::error::ToolchainError;
use crate::options::{BuildOptions, NamedFiles, Protection};

/// A command that can be executed many times.
#[derive(Clone)]
pub struct CommandLine {
    pub executable: OsString,
    pub arguments: Vec<OsString>,
    pub variables: Vec<(&'static str, OsString)>,
    pub environment: Environment,
}

impl CommandLine {
    pub fn of(executable: impl Into<OsString>) -> Self {
        Self {
            executable: executable.into(),
            arguments: Vec::new(),
            variables: Vec::new(),
            environment: Environment::Small,
        }
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.executable);
        command.envs(self.variables.iter().cloned()).args(&self.arguments);
        command
    }
}

/// A submission's folder, and how anything is executed in it.
pub struct Sandbox {
    pub folder: Scratch,
    pub files: NamedFiles,
    /// What it really has, on this system.
    pub protection: Protection,
    /// What it may read, if it is isolated.
    readable: Vec<PathBuf>,
    bounds: Bounds,
}

impl Sandbox {
    pub fn new(options: &BuildOptions) -> Result<Self, ToolchainError> {
        let protection = match options.protection {
            Protection::Isolation => check_isolation().map(|()| Protection::Isolation)?,
            Protection::Guard if check_isolation().is_ok() => Protection::Guard,
            Protection::Guard | Protection::None => Protection::None,
        };
        let folder = Scratch::new_in(&std::env::temp_dir())?;
        let readable = vec![folder.path().to_owned()];
        let files = options.files.clone();
        Ok(Self { folder, files, protection, readable, bounds: options.bounds })
    }

    /// Where the source is copied to.
    pub fn folder_of_copies(&self) -> PathBuf {
        self.folder.path().join("source")
    }

    pub fn is_isolated(&self) -> bool {
        self.protection == Protection::Isolation
    }

    pub fn is_confined(&self) -> bool {
        self.protection != Protection::None
    }

    pub fn let_read(&mut self, paths: impl IntoIterator<Item = PathBuf>) {
        self.readable.extend(paths);
        self.readable.sort();
        self.readable.dedup();
    }

    /// An isolated program always gets the small environment, as the user's may hold secrets.
    pub fn allowed(&self, wanted: Environment) -> Environment {
        if self.is_isolated() { Environment::Small } else { wanted }
    }

    pub fn confinement<'a>(&'a self, scratch: &'a Path) -> Option<Confinement<'a>> {
        self.is_confined().then(|| Confinement {
            scratch,
            also_writable: None,
            readable: self.is_isolated().then_some(&self.readable),
            is_a_compiler: false,
            bounds: self.bounds,
        })
    }

    pub fn shell(&self) -> Shell<'_> {
        Shell { folder: self.folder.path() }
    }

    /// `stack` is in bytes, if that is not to follow from the limit on memory.
    pub fn execute(
        &self,
        line: &CommandLine,
        request: Request<'_>,
        stack: Option<u64>,
    ) -> Result<Execution, ToolchainError> {
        let Request { input, limits, manner, cancel } = request;
        let mut command = line.command();
        let scratch = Scratch::new_in(self.folder.path())?;
        set_folder_and_environment(&mut command, scratch.path(), self.allowed(line.environment));
        let mut launch = Launch::new(&command, input, limits);
        // A script may keep a log beside itself.
        let copies = Some(self.folder_of_copies()).filter(|it| !self.is_isolated() && it.exists());
        let usual = self.confinement(scratch.path());
        launch.confinement = usual.map(|it| Confinement { also_writable: copies.as_deref(), ..it });
        launch.stack = stack.unwrap_or(launch.stack);
        launch.is_alone = manner == Manner::Alone;
        if let Some(name) = &self.files.input {
            std::fs::write(scratch.path().join(name), input)?;
            launch.input = b"";
        }
        let mut execution = match execute(&launch, cancel) {
            Err(SandboxError::Start { program, .. })
                if program.starts_with(self.folder.path()) && self.folder.forbids_programs() =>
            {
                return Err(ToolchainError::NoExec(std::env::temp_dir()));
            }
            other => other?,
        };
        if let Some(name) = &self.files.output {
            execution.stdout = read_output(&scratch.path().join(name), limits.output + 1);
            if execution.stdout.len() > limits.output {
                execution.ending = Ending::OutputLimit;
            }
        }
        if execution.stdout.trim_ascii().is_empty() {
            execution.written_file = self.file_left_in(scratch.path());
        }
        scratch.remove()?;
        Ok(execution)
    }

    /// Hidden files and the input's own do not count.
    fn file_left_in(&self, scratch: &Path) -> Option<String> {
        let files = scratch.read_dir().ok()?.flatten().filter(|entry| entry.path().is_file());
        let names = files.filter_map(|file| file.file_name().into_string().ok());
        names.filter(|name| !name.starts_with('.') && Some(name) != self.files.input.as_ref()).min()
    }
}

/// Has a command start in a folder and keep its temporary files there, and gives it its variables.
/// A folder or a variable that the command has already set is left as it is.
pub fn set_folder_and_environment(command: &mut Command, folder: &Path, environment: Environment) {
    if command.get_current_dir().is_none() {
        command.current_dir(folder);
    }
    let own = command.get_envs().filter_map(|(name, value)| Some((name.into(), value?.into())));
    let own: Vec<(OsString, OsString)> = own.collect();
    if environment == Environment::Small {
        command.env("HOME", folder);
    }
    command.envs(environment.inherited());
    command.envs(environment.fixed().iter().copied());
    for name in if cfg!(windows) { &["TMPDIR", "TMP", "TEMP"][..] } else { &["TMPDIR"] } {
        command.env(name, folder);
    }
    command.envs(own);
}

/// Anything but a plain file is no output: a link could lead out of the isolation.
fn read_output(path: &Path, most: usize) -> Vec<u8> {
    let mut output = Vec::new();
    if path.symlink_metadata().is_ok_and(|found| found.is_file()) {
        let _ = File::open(path).and_then(|file| file.take(most as u64).read_to_end(&mut output));
    }
    output
}
