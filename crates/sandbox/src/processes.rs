//! What each system must do for an execution.

use std::fs::File;
use std::io::{self, PipeWriter, Seek, Write};
use std::process::Command;
use std::time::Duration;

use firenet_program::execution::Denial;

use crate::error::SandboxError;
use crate::launch::Launch;
use crate::usage::{Ended, TICK, Usage};

#[cfg(unix)]
use crate::unix::pipe::Pipe;
#[cfg(windows)]
use crate::windows::pipe::Pipe;

/// A program and all the processes that it starts.
pub trait Processes: Sized {
    /// The time between two calls of [`usage`](Self::usage).
    const BETWEEN_LOOKS: Duration = TICK;

    /// A file with no name, for the program's input.
    fn new_file() -> io::Result<File> {
        tempfile::tempfile()
    }

    fn start(launch: &Launch<'_>, streams: Streams<'_>) -> Result<Self, SandboxError>;

    /// Waits for up to a [`TICK`], and gives whether the program's first process has exited.
    fn wait_a_tick(&mut self, pipes: [&Pipe; 2]) -> io::Result<bool>;

    fn usage(&mut self) -> Usage;

    /// Kills every process, and gives how the first ended.
    fn end(&mut self) -> io::Result<Ended>;

    fn denials(&self) -> Vec<Denial> {
        Vec::new()
    }

    fn missing_file(&self) -> Option<String> {
        None
    }
}

/// A file, as on online judges. Unlike a pipe, it cannot block anyone by going unread.
pub fn input_file<P: Processes>(input: &[u8]) -> io::Result<File> {
    let mut file = P::new_file()?;
    file.write_all(input)?;
    file.rewind()?;
    Ok(file)
}

#[derive(Clone, Copy)]
pub struct Streams<'a> {
    pub stdin: &'a File,
    pub stdout: &'a PipeWriter,
    pub stderr: &'a PipeWriter,
}

impl Streams<'_> {
    /// A copy of the command that has these streams, and inherits no variable.
    pub fn given_to(self, command: &Command) -> io::Result<Command> {
        let mut copy = Command::new(command.get_program());
        copy.args(command.get_args());
        copy.current_dir(command.get_current_dir().unwrap_or(".".as_ref()));
        copy.env_clear();
        copy.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
        copy.stdin(self.stdin.try_clone()?);
        copy.stdout(self.stdout.try_clone()?);
        copy.stderr(self.stderr.try_clone()?);
        Ok(copy)
    }
}
