//! Finding a language's tools, and asking them about themselves.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use firenet_program::execution::{Cancel, Ending, Execution, Limits};
use firenet_sandbox::execute::execute;
use firenet_sandbox::launch::Launch;

use super::builder::{Builder, COMPILE_MIB, COMPILE_TIME};
use super::environment::Environment;
use super::sandbox::set_folder_and_environment;
use crate::error::ToolchainError;
use crate::installation::{find_executable, installed_with};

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
    ) -> Result<PathBuf, ToolchainError> {
        let tool = names.iter().find_map(find_executable);
        let tool = tool.ok_or(ToolchainError::MissingTool { language, tool: names[0] })?;
        self.sandbox.let_read(installed_with(&tool));
        self.tool.clone_from(&tool);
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
    ) -> Result<Execution, ToolchainError> {
        let answer = self.answer(tool, arguments, cancel)?;
        if answer.ending == Ending::Exited(0) { Ok(answer) } else { Err(broken(tool, &answer)) }
    }

    /// How a tool ends, given only these arguments.
    pub fn answer(
        &self,
        tool: &Path,
        arguments: &'static [&'static str],
        cancel: Cancel<'_>,
    ) -> Result<Execution, ToolchainError> {
        // A wrapper can take longer than the compiler, and a class has many submissions.
        static ANSWERS: Mutex<BTreeMap<Question, Execution>> = Mutex::new(BTreeMap::new());
        let mut answers = ANSWERS.lock().unwrap_or_else(PoisonError::into_inner);
        let question = Question { tool: tool.to_owned(), arguments };
        if let Some(answer) = answers.get(&question) {
            return Ok(answer.clone());
        }
        let mut command = Command::new(tool);
        command.args(arguments);
        let answer = self.execute_unconfined(command, COMPILE_TIME, cancel)?;
        answers.insert(question, answer.clone());
        Ok(answer)
    }

    /// The tool must compile and execute nothing of the submission's.
    pub fn execute_unconfined(
        &self,
        mut command: Command,
        time: Duration,
        cancel: Cancel<'_>,
    ) -> Result<Execution, ToolchainError> {
        let folder = self.sandbox.folder.path();
        set_folder_and_environment(&mut command, folder, Environment::WithToolchains);
        let launch = Launch::new(&command, b"", Limits::new(time, COMPILE_MIB));
        Ok(execute(&launch, cancel)?)
    }

    /// Like [`ask`](Self::ask), where the last `COUNT` lines of the answer are paths.
    pub fn ask_for_paths<const COUNT: usize>(
        &self,
        tool: &Path,
        arguments: &'static [&'static str],
        cancel: Cancel<'_>,
    ) -> Result<[PathBuf; COUNT], ToolchainError> {
        let answer = self.ask(tool, arguments, cancel)?;
        let lines = String::from_utf8_lossy(&answer.stdout);
        let paths: Vec<_> = lines.lines().map(PathBuf::from).collect();
        paths.last_chunk().cloned().ok_or_else(|| broken(tool, &answer))
    }
}

fn broken(tool: &Path, execution: &Execution) -> ToolchainError {
    let said = first_words(&[&execution.stderr[..], &execution.stdout].concat());
    ToolchainError::BrokenTool { tool: tool.into(), said }
}

/// The start of what a tool said, on one line.
pub fn first_words(output: &[u8]) -> String {
    const MOST_LINES: usize = 4;
    const MOST_LETTERS: usize = 600;
    let output = String::from_utf8_lossy(output);
    let lines = output.lines().map(str::trim).filter(|line| !line.is_empty());
    Vec::from_iter(lines.take(MOST_LINES)).join(" / ").chars().take(MOST_LETTERS).collect()
}
