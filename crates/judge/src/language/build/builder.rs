//! The folder in which a submission is compiled, and the compilers' executions there.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::environment::Environment;
use super::options::BuildOptions;
use super::runner::{CommandLine, Runner, settle_in};
use crate::error::Error;
use crate::language::remarks::{Hint, Note, Place, Refusal, Warning};
use crate::language::source::Sources;
use crate::process::{self, Cancel, Confinement, Ending, Execution, Launch, Limits};

/// The processor time that a compiler usually has.
pub const COMPILE_TIME: Duration = Duration::from_secs(60);

const COMPILE_MIB: u64 = 4096;

/// What a language made of a submission.
pub struct Built {
    pub line: CommandLine,
    pub notes: Vec<Note>,
    pub warnings: Vec<Warning>,
    /// The flags under which it compiled, such as a standard. Checking builds take the same.
    pub dialect: Vec<OsString>,
    pub suspects: Vec<Suspect>,
}

/// A variable that the compiler thinks may be used before it is set.
pub struct Suspect {
    pub name: String,
    pub first_use: Place,
}

impl Built {
    pub fn of(line: CommandLine) -> Self {
        Self { line, notes: vec![], warnings: vec![], dialect: vec![], suspects: vec![] }
    }
}

/// The two ways in which a language's steps end early. `build` tells them apart for its callers.
pub enum NotBuilt {
    Refused(Refusal),
    Failed(Error),
}

impl NotBuilt {
    pub fn refused(words: impl Into<Vec<u8>>, hints: impl IntoIterator<Item = Hint>) -> Self {
        Self::Refused(Refusal { words: words.into(), hints: hints.into_iter().collect() })
    }
}

impl<Cause: Into<Error>> From<Cause> for NotBuilt {
    fn from(cause: Cause) -> Self {
        Self::Failed(cause.into())
    }
}

/// What a compiler did.
pub struct Compiled {
    /// All that it printed, with the user's names for files.
    pub words: String,
    pub execution: Execution,
}

impl Compiled {
    pub fn has_succeeded(&self) -> bool {
        self.execution.ending == Ending::Exited(0)
    }
}

pub struct Builder {
    pub runner: Runner,
    pub sources: Sources,
    /// Absolute, and known to be folders.
    pub include: Vec<PathBuf>,
    pub flags: Vec<OsString>,
    /// Lines for a shell that do what has been done here.
    pub recipe: Vec<String>,
}

impl Builder {
    /// Writes the copies of the sources.
    pub fn new(runner: Runner, sources: Sources, options: &BuildOptions) -> Result<Self, Error> {
        let checked = |folder: &PathBuf| {
            folder.read_dir().and_then(|_| folder.canonicalize()).map_err(Error::reading(folder))
        };
        let mut builder = Self {
            runner,
            sources: Sources::default(),
            include: options.include.iter().map(checked).collect::<Result<_, _>>()?,
            flags: options.compiler_flags.clone(),
            recipe: Vec::new(),
        };
        builder.runner.let_read(builder.include.clone());
        for file in &sources.files {
            let is_as_saved = file.copied() == file.saved;
            let original = is_as_saved.then(|| std::path::absolute(&file.path)).transpose()?;
            builder.write_copy(&file.copy, file.copied(), original)?;
        }
        Ok(Self { sources, ..builder })
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.runner.folder.path().join(name)
    }

    /// What a compiler is told to write with `-o`.
    pub fn program(&self) -> PathBuf {
        self.path("program")
    }

    /// Writes a file of the judge's own.
    pub fn write(&mut self, path: &Path, text: &str) -> Result<(), Error> {
        self.write_copy(path, text.as_bytes(), None)
    }

    fn write_copy(&mut self, path: &Path, bytes: &[u8], of: Option<PathBuf>) -> Result<(), Error> {
        self.make_folder(path.parent().unwrap_or(path))?;
        let shell = self.runner.shell();
        let how = match of {
            Some(original) => format!("cp {}", shell.word(original)),
            None => format!("printf %s {} >", shell.word(&*String::from_utf8_lossy(bytes))),
        };
        self.recipe.push(format!("{how} {}", shell.word(path)));
        Ok(std::fs::write(path, bytes)?)
    }

    pub fn make_folder(&mut self, path: &Path) -> Result<(), Error> {
        if !path.exists() {
            std::fs::create_dir_all(path)?;
            self.recipe.push(format!("mkdir -p {}", self.runner.shell().word(path)));
        }
        Ok(())
    }

    /// The first of a language's tools that is installed. It may be read from now on.
    pub fn tool(
        &mut self,
        language: &'static str,
        names: &[&'static str],
    ) -> Result<PathBuf, Error> {
        let tool = names.iter().find_map(process::find_executable);
        let tool = tool.ok_or(Error::MissingTool { language, tool: names[0] })?;
        self.runner.let_read(process::installed_with(&tool));
        Ok(tool)
    }

    /// What a tool says of itself, such as where it really is. It may be a version manager's
    /// wrapper, with or without a version behind it, so every tool is asked something first.
    /// It is not isolated, and is given nothing of the submission's.
    pub fn ask(
        &self,
        tool: &Path,
        question: &'static [&'static str],
        cancel: Cancel<'_>,
    ) -> Result<Execution, Error> {
        type Answers = BTreeMap<(PathBuf, &'static [&'static str]), Execution>;
        // A wrapper can take longer than the compiler, and a class has many submissions.
        static ANSWERS: Mutex<Answers> = Mutex::new(BTreeMap::new());
        let mut answers = ANSWERS.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (tool.to_owned(), question);
        if let Some(answer) = answers.get(&key) {
            return Ok(answer.clone());
        }
        let mut command = Command::new(tool);
        command.args(question);
        settle_in(self.runner.folder.path(), &mut command, Environment::WithToolchains);
        let launch = Launch::new(&command, b"", Limits::new(COMPILE_TIME, COMPILE_MIB));
        let answer = process::execute(&launch, cancel)?;
        if answer.ending != Ending::Exited(0) {
            return Err(broken(tool.as_os_str(), &answer));
        }
        answers.insert(key, answer.clone());
        Ok(answer)
    }

    /// The same, for a question that is answered with this many paths, one a line.
    pub fn ask_for_paths<const COUNT: usize>(
        &self,
        tool: &Path,
        question: &'static [&'static str],
        cancel: Cancel<'_>,
    ) -> Result<[PathBuf; COUNT], Error> {
        let answer = self.ask(tool, question, cancel)?;
        let lines = String::from_utf8_lossy(&answer.stdout);
        let paths: Vec<_> = lines.lines().map(PathBuf::from).collect();
        paths.last_chunk().cloned().ok_or_else(|| broken(tool.as_os_str(), &answer))
    }

    /// Executes a compiler, which joins the recipe if it succeeds.
    pub fn compile(
        &mut self,
        command: Command,
        time: Duration,
        cancel: Cancel<'_>,
    ) -> Result<Compiled, NotBuilt> {
        let line = self.runner.shell().line(&command, self.environment());
        let tool = command.get_program().to_owned();
        let done = self.execute(command, time, cancel)?;
        let words = self.sources.in_users_names([&done.stdout[..], &done.stderr].concat());
        let words = String::from_utf8_lossy(&words).into_owned();
        match done.ending {
            Ending::Exited(0) => self.recipe.push(line),
            Ending::Exited(_) => self.check_in_isolation(&tool, cancel)?,
            ending => return Err(NotBuilt::refused(words, [Hint::CompilerStopped(ending)])),
        }
        Ok(Compiled { words, execution: done })
    }

    /// Tries each dialect until one compiles, as old code collides with what new code needs. Gives
    /// that one, or else the first, with what the compiler did. There must be at least one.
    pub fn compile_in_any(
        &mut self,
        dialects: &[&'static str],
        command: impl Fn(&Self, &str) -> Command,
        cancel: Cancel<'_>,
    ) -> Result<(&'static str, Compiled), NotBuilt> {
        let first = self.compile(command(self, dialects[0]), COMPILE_TIME, cancel)?;
        if !first.has_succeeded() {
            for dialect in &dialects[1..] {
                let compiled = self.compile(command(self, dialect), COMPILE_TIME, cancel)?;
                if compiled.has_succeeded() {
                    return Ok((dialect, compiled));
                }
            }
        }
        Ok((dialects[0], first))
    }

    /// Executes a tool in the submission's folder, isolated if the submission is.
    pub fn execute(
        &self,
        mut command: Command,
        time: Duration,
        cancel: Cancel<'_>,
    ) -> Result<Execution, Error> {
        let folder = self.runner.folder.path();
        settle_in(folder, &mut command, self.environment());
        let confinement = self.runner.confinement(folder);
        let launch = Launch {
            stack: Launch::LEAST_STACK,
            // An array with an initialiser is written out whole, and may be as large as the memory.
            largest_file: COMPILE_MIB << 20,
            confinement: confinement.map(|usual| Confinement { may_change_modes: true, ..usual }),
            ..Launch::new(&command, b"", Limits::new(time, COMPILE_MIB))
        };
        process::execute(&launch, cancel)
    }

    fn environment(&self) -> Environment {
        self.runner.allowed(Environment::WithToolchains)
    }

    /// A wrapper that isolation keeps from its own files must not pass for a compile error.
    fn check_in_isolation(&self, tool: &OsStr, cancel: Cancel<'_>) -> Result<(), Error> {
        if !self.runner.is_isolated() {
            return Ok(());
        }
        let mut failures = Vec::new();
        // Each compiler understands one of these.
        for question in ["--version", "-version", "version", "-iV"] {
            let mut command = Command::new(tool);
            command.arg(question);
            let answer = self.execute(command, COMPILE_TIME, cancel)?;
            if answer.ending == Ending::Exited(0) {
                return Ok(());
            }
            failures.push(answer);
        }
        Err(broken(tool, &failures[0]))
    }
}

fn broken(tool: &OsStr, done: &Execution) -> Error {
    let words = [&done.stderr[..], &done.stdout].concat();
    let first_words = String::from_utf8_lossy(&words).lines().next().unwrap_or_default().into();
    Error::BrokenTool { tool: tool.into(), first_words }
}
