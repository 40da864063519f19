//! The folder in which a submission is compiled, and the compilers' executions there.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::options::BuildOptions;
use super::remarks::{Hint, Refusal};
use super::runner::{CommandLine, Runner};
use super::source::Sources;
use crate::process::{self, Allowance, Confinement, Ending, Execution, Launch};
use crate::{Cancel, Error};

/// The processor time that a compiler usually has.
pub const COMPILE_TIME: Duration = Duration::from_secs(60);

pub struct Workshop {
    pub runner: Runner,
    pub sources: Sources,
    /// Absolute, and known to be folders.
    pub include: Vec<PathBuf>,
    pub flags: Vec<OsString>,
    /// Lines for a shell that do what has been done here.
    pub recipe: Vec<String>,
}

impl Workshop {
    /// Writes the copies of the sources.
    pub fn new(runner: Runner, sources: Sources, options: &BuildOptions) -> Result<Self, Error> {
        let checked = |folder: &PathBuf| {
            folder.read_dir().and_then(|_| folder.canonicalize()).map_err(Error::reading(folder))
        };
        let include: Vec<_> = options.include.iter().map(checked).collect::<Result<_, _>>()?;
        let (flags, recipe) = (options.compiler_flags.clone(), Vec::new());
        let mut workshop = Self { runner, sources: Sources::default(), include, flags, recipe };
        workshop.runner.let_read(workshop.include.clone());
        for file in &sources.files {
            let is_as_saved = file.copied() == file.saved;
            let original = is_as_saved.then(|| std::path::absolute(&file.path)).transpose()?;
            workshop.write_copy(&file.copy, file.copied(), original)?;
        }
        Ok(Self { sources, ..workshop })
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.runner.folder.path().join(name)
    }

    /// Writes a file of the judge's own.
    pub fn write(&mut self, path: &Path, text: &str) -> Result<(), Error> {
        self.write_copy(path, text.as_bytes(), None)
    }

    fn write_copy(&mut self, path: &Path, bytes: &[u8], of: Option<PathBuf>) -> Result<(), Error> {
        self.make_folder(path.parent().unwrap_or(path))?;
        let how = match of {
            Some(original) => format!("cp {}", self.runner.quoted(original)),
            None => format!("printf %s {} >", self.runner.quoted(&*String::from_utf8_lossy(bytes))),
        };
        self.recipe.push(format!("{how} {}", self.runner.quoted(path)));
        Ok(std::fs::write(path, bytes)?)
    }

    pub fn make_folder(&mut self, path: &Path) -> Result<(), Error> {
        if !path.exists() {
            std::fs::create_dir_all(path)?;
            self.recipe.push(format!("mkdir -p {}", self.runner.quoted(path)));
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

    /// The lines in which a tool says where it really is, as it may be a version manager's wrapper.
    /// It is not isolated, and is given nothing of the submission's.
    pub fn ask(
        &self,
        tool: &Path,
        question: &[&str],
        cancel: Cancel<'_>,
    ) -> Result<Vec<PathBuf>, Error> {
        // A wrapper can take longer than the compiler, and a class has many submissions.
        static ANSWERS: Mutex<BTreeMap<PathBuf, Vec<PathBuf>>> = Mutex::new(BTreeMap::new());
        let mut answers = ANSWERS.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(lines) = answers.get(tool) {
            return Ok(lines.clone());
        }
        let mut command = Command::new(tool);
        command.args(question).current_dir(self.runner.folder.path());
        let allowance = Allowance::new(COMPILE_TIME, 2048);
        let done = process::execute(&Launch::new(&command, b"", allowance), cancel)?;
        let lines: Vec<_> =
            String::from_utf8_lossy(&done.stdout).lines().map(PathBuf::from).collect();
        if done.ending != Ending::Exited(0) || lines.is_empty() {
            return Err(broken(tool.as_os_str(), &done));
        }
        Ok(answers.entry(tool.into()).or_insert(lines).clone())
    }

    /// Executes a compiler, which joins the recipe if it succeeds, and gives what it said.
    pub fn compile(
        &mut self,
        command: Command,
        time: Duration,
        cancel: Cancel<'_>,
    ) -> Result<Result<String, String>, Error> {
        let (line, tool) = (self.runner.for_shell(&command), command.get_program().to_owned());
        let done = self.execute(command, time, cancel)?;
        let words = self.sources.in_users_names([done.stdout, done.stderr].concat());
        let words = String::from_utf8_lossy(&words).into_owned();
        match done.ending {
            Ending::Exited(0) => self.recipe.push(line),
            Ending::Exited(_) => return self.check_tool(&tool, cancel).map(|()| Err(words)),
            ending => return Err(refusal(words, [Hint::CompilerStopped(ending)])),
        }
        Ok(Ok(words))
    }

    /// Tries each dialect until one compiles, as old code collides with what new code needs. Gives
    /// that one and the compiler's words, or else its words about the first.
    pub fn compile_in_any(
        &mut self,
        dialects: &[&'static str],
        command: impl Fn(&Self, &str) -> Command,
        is_hopeless: impl Fn(&str) -> bool,
        cancel: Cancel<'_>,
    ) -> Result<Result<(&'static str, String), String>, Error> {
        let mut first_words = None;
        for dialect in dialects {
            match self.compile(command(self, dialect), COMPILE_TIME, cancel)? {
                Ok(words) => return Ok(Ok((dialect, words))),
                Err(words) if is_hopeless(&words) => return Ok(Err(words)),
                Err(words) => first_words.get_or_insert(words),
            };
        }
        Ok(Err(first_words.unwrap_or_default()))
    }

    pub fn execute(
        &self,
        mut command: Command,
        time: Duration,
        cancel: Cancel<'_>,
    ) -> Result<Execution, Error> {
        let confinement = self.runner.settle(&mut command, self.runner.folder.path());
        let launch = Launch {
            stack: Launch::LEAST_STACK,
            // An array with an initialiser is written out whole, and may be as large as the memory.
            largest_file: 4 << 30,
            confinement: confinement.map(|cage| Confinement { may_change_modes: true, ..cage }),
            ..Launch::new(&command, b"", Allowance::new(time, 4096))
        };
        process::execute(&launch, cancel)
    }

    /// A wrapper that isolation keeps from its own files must not pass for a compile error.
    fn check_tool(&self, tool: &OsStr, cancel: Cancel<'_>) -> Result<(), Error> {
        if !self.runner.is_isolated() {
            return Ok(());
        }
        let mut failure = Ok(());
        // Each compiler understands one of these.
        for question in ["--version", "version", "-iV"] {
            let command = CommandLine::of(tool).command(|command| _ = command.arg(question));
            match self.execute(command, COMPILE_TIME, cancel)? {
                Execution { ending: Ending::Exited(0), .. } => return Ok(()),
                done => failure = failure.and(Err(broken(tool, &done))),
            }
        }
        failure
    }

    /// What a compiler was told to write with `-o`.
    pub fn program(&self) -> PathBuf {
        self.path("program")
    }
}

pub fn refusal(words: impl Into<Vec<u8>>, hints: impl IntoIterator<Item = Hint>) -> Error {
    Error::Compile(Refusal { words: words.into(), hints: hints.into_iter().collect() })
}

fn broken(tool: &OsStr, done: &Execution) -> Error {
    let words = String::from_utf8_lossy(&done.stderr);
    Error::BrokenTool { tool: tool.into(), words: words.lines().next().unwrap_or_default().into() }
}
