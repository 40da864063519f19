//! Finding a language's tools, and asking them about themselves.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, PoisonError};

use super::builder::{Builder, COMPILE_MIB, COMPILE_TIME};
use super::environment::Environment;
use super::runner::set_folder_and_environment;
use crate::error::Error;
use crate::process::{self, Cancel, Ending, Execution, Launch, Limits};

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Question {
    tool: PathBuf,
    arguments: &'static [&'static str],
}

impl Builder {
    /// The first of these tools that is installed. An isolated submission may read it from now on.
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

    /// What a tool says of itself, such as its version or where it really is.
    ///
    /// Every tool is asked something before it compiles. It may be a version manager's wrapper with
    /// no compiler behind it, and that must not be taken for a compile error.
    pub fn ask(
        &self,
        tool: &Path,
        arguments: &'static [&'static str],
        cancel: Cancel<'_>,
    ) -> Result<Execution, Error> {
        // A wrapper can take longer than the compiler, and a class has many submissions.
        static ANSWERS: Mutex<BTreeMap<Question, Execution>> = Mutex::new(BTreeMap::new());
        let mut answers = ANSWERS.lock().unwrap_or_else(PoisonError::into_inner);
        let question = Question { tool: tool.to_owned(), arguments };
        if let Some(answer) = answers.get(&question) {
            return Ok(answer.clone());
        }
        let mut command = Command::new(tool);
        command.args(arguments);
        let answer = self.execute_unisolated(command, cancel)?;
        if answer.ending != Ending::Exited(0) {
            return Err(broken(tool.as_os_str(), &answer));
        }
        answers.insert(question, answer.clone());
        Ok(answer)
    }

    /// The tool must be given nothing of the submission's.
    pub fn execute_unisolated(
        &self,
        mut command: Command,
        cancel: Cancel<'_>,
    ) -> Result<Execution, Error> {
        let folder = self.runner.folder.path();
        set_folder_and_environment(&mut command, folder, Environment::WithToolchains);
        let launch = Launch::new(&command, b"", Limits::new(COMPILE_TIME, COMPILE_MIB));
        process::execute(&launch, cancel)
    }

    /// Like [`ask`](Self::ask), where the last `COUNT` lines of the answer are paths.
    pub fn ask_for_paths<const COUNT: usize>(
        &self,
        tool: &Path,
        arguments: &'static [&'static str],
        cancel: Cancel<'_>,
    ) -> Result<[PathBuf; COUNT], Error> {
        let answer = self.ask(tool, arguments, cancel)?;
        let lines = String::from_utf8_lossy(&answer.stdout);
        let paths: Vec<_> = lines.lines().map(PathBuf::from).collect();
        paths.last_chunk().cloned().ok_or_else(|| broken(tool.as_os_str(), &answer))
    }

    /// A wrapper that isolation keeps from its own files must not be taken for a compile error.
    pub(super) fn check_works_in_isolation(
        &self,
        tool: &OsStr,
        cancel: Cancel<'_>,
    ) -> Result<(), Error> {
        let mut failures = Vec::new();
        // Each compiler understands one of these.
        for argument in ["--version", "-version", "version", "-iV"] {
            let mut command = Command::new(tool);
            command.arg(argument);
            let answer = self.execute(command, COMPILE_TIME, cancel)?;
            if answer.ending == Ending::Exited(0) {
                return Ok(());
            }
            failures.push(answer);
        }
        Err(broken(tool, &failures[0]))
    }
}

fn broken(tool: &OsStr, execution: &Execution) -> Error {
    let output = [&execution.stderr[..], &execution.stdout].concat();
    let output = String::from_utf8_lossy(&output);
    let first_line = output.lines().next().unwrap_or_default();
    Error::BrokenTool { tool: tool.into(), first_line: first_line.into() }
}
