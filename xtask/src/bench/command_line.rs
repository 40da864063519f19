//! A command that can be executed many times: for its time, or for its output and memory.

use std::ffi::{OsStr, OsString};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use firenet_program::execution::{Ending, Execution, Limits, Request};
use firenet_text::printable::printable;
use firenet_toolchains::error::ToolchainError;
use firenet_toolchains::options::BuildOptions;
use firenet_toolchains::program::Program;

/// These limits are far above what any case needs. They only stop a program that has gone wrong.
const TIME_LIMIT: Duration = Duration::from_secs(60 * 60);
const MEMORY_LIMIT_MIB: u64 = 16 * 1024;
const OUTPUT_LIMIT_BYTES: usize = 256 << 20;

#[derive(Debug)]
pub struct CommandLine {
    program: OsString,
    arguments: Vec<OsString>,
}

impl CommandLine {
    pub fn new(program: impl AsRef<OsStr>) -> Self {
        Self { program: program.as_ref().to_owned(), arguments: Vec::new() }
    }

    pub fn arg(mut self, argument: impl AsRef<OsStr>) -> Self {
        self.arguments.push(argument.as_ref().to_owned());
        self
    }

    /// Adds each word of the text as an argument.
    pub fn words(mut self, text: &str) -> Self {
        self.arguments.extend(text.split_whitespace().map(OsString::from));
        self
    }

    /// The same arguments, given to another program.
    pub fn with_program(&self, program: impl AsRef<OsStr>) -> Self {
        Self { program: program.as_ref().to_owned(), arguments: self.arguments.clone() }
    }

    pub fn to_command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments);
        command
    }

    /// The wall time of the whole process, with its output thrown away.
    pub fn time(&self) -> Result<Duration> {
        let started = Instant::now();
        let status = self.to_command().stdin(Stdio::null()).stdout(Stdio::null()).status()?;
        let time = started.elapsed();
        // `firenet judge` exits with 1 when it has done its job and rejects the submission.
        ensure!(matches!(status.code(), Some(0 | 1)), "{self:?} failed");
        Ok(time)
    }

    /// Executes it under the judge, which records its output and its memory. It must succeed.
    pub fn execute(&self) -> Result<Execution> {
        let execution = self.execute_within(TIME_LIMIT).with_context(|| format!("{self:?}"))?;
        self.require_success(&execution)?;
        Ok(execution)
    }

    /// Executes it under the judge. It may fail, or exceed the limit on its processor time.
    pub fn execute_within(&self, time_limit: Duration) -> Result<Execution, ToolchainError> {
        let options = BuildOptions::default();
        let program = Program::from_command(&self.program, &self.arguments, &options)?;
        let mut limits = Limits::new(time_limit, MEMORY_LIMIT_MIB);
        limits.output = OUTPUT_LIMIT_BYTES;
        program.execute(Request::new(b"", limits))
    }

    pub fn require_success(&self, execution: &Execution) -> Result<()> {
        ensure!(
            execution.ending == Ending::Exited(0),
            "{self:?}: {}: {}",
            firenet::ending(execution.ending),
            printable(&execution.stderr)
        );
        Ok(())
    }
}
