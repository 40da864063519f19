//! What each system must do for an execution.

use std::fs::File;
use std::io::{self, PipeWriter, Seek, Write};
use std::process::Command;
use std::time::Duration;

use super::execution::Ending;
use super::launch::Launch;
use super::system::Pipe;
use crate::error::{Denial, Error};

/// How long the judge waits for a program at a time. A program can touch about 10 MiB in this time.
pub const TICK: Duration = Duration::from_millis(4);

/// A program and all the processes that it starts. Dropping it ends them.
pub trait Family: Sized {
    /// The time between two calls of [`usage`](Self::usage).
    const BETWEEN_LOOKS: Duration = TICK;

    /// A file with no name, for the program's input.
    fn new_file() -> io::Result<File> {
        tempfile::tempfile()
    }

    fn start(launch: &Launch<'_>, streams: Streams<'_>) -> Result<Self, Error>;

    /// Waits for up to a [`TICK`], and gives whether the program's first process has exited.
    fn wait_a_tick(&mut self, pipes: [&Pipe; 2]) -> io::Result<bool>;

    fn usage(&mut self) -> Usage;

    /// Kills every process, and gives how the first ended.
    fn end(&mut self) -> io::Result<Ended>;

    fn denials(&self) -> Vec<Denial> {
        Vec::new()
    }
}

/// A file, as on online judges. Unlike a pipe, it cannot block anyone by going unread.
pub fn input_file<F: Family>(input: &[u8]) -> io::Result<File> {
    let mut file = F::new_file()?;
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

/// How a process ended, and what the system counted for it.
pub struct Ended {
    pub ending: Ending,
    pub usage: Usage,
}

/// What a family has used. What the system does not tell is 0 or false.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub cpu: Duration,
    pub memory: u64,
    /// At least this much of the memory is a stack.
    pub stack: u64,
    /// Whether a thread is running, or waiting only for its turn.
    pub wants_a_core: bool,
    /// The bound of its isolation that it has exceeded.
    pub exceeded_bound: Option<Ending>,
}

impl Usage {
    /// That of a program that has yet to run.
    pub fn starting() -> Self {
        Self { wants_a_core: true, ..Self::default() }
    }

    /// The peaks of both, with the state of the later one.
    pub fn updated_by(self, later: Self) -> Self {
        Self {
            cpu: self.cpu.max(later.cpu),
            memory: self.memory.max(later.memory),
            stack: self.stack.max(later.stack),
            wants_a_core: later.wants_a_core,
            exceeded_bound: self.exceeded_bound.or(later.exceeded_bound),
        }
    }
}
