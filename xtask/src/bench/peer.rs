//! Timing a peer, which is a general matching library, through the programs in `xtask/peers`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use firenet_program::execution::Ending;
use firenet_sandbox::error::SandboxError;
use firenet_toolchains::error::ToolchainError;

use super::command_line::CommandLine;
use crate::project;

/// The exit status of a program in `xtask/peers` whose library is not installed.
const NOT_INSTALLED: i32 = 3;

/// The signal with which the Python script ends itself when its calls exceed the cap.
const SIGALRM: i32 = 14;

/// The Python script's whole process may take this many times the cap. Most of that goes to
/// building graphs, which is not timed and so must not disqualify the fastest peer.
const PYTHON_PROCESS_CAPS: u32 = 10;

/// A peer cannot be the fastest once it has taken this many times the time to beat, plus
/// [`UNTIMED_WORK`].
const HOPELESS_FACTOR: f64 = 1.5;

/// An allowance for what a peer does outside its timed calls, such as reading the file.
const UNTIMED_WORK: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, PartialEq)]
pub enum Peer {
    Igraph,
    Btf,
    Scipy,
    AcLibrary,
}

impl Peer {
    /// igraph is first because it nearly always finishes, which sets a time for the rest to beat.
    pub const ALL: [Self; 4] = [Self::Igraph, Self::Btf, Self::Scipy, Self::AcLibrary];

    pub fn name(self) -> &'static str {
        match self {
            Self::Igraph => "igraph",
            Self::Btf => "BTF",
            Self::Scipy => "SciPy",
            Self::AcLibrary => "ac-library",
        }
    }
}

/// A file of boards, and Firenet's output for it, which every peer must match.
pub struct Task<'a> {
    pub file: &'a Path,
    pub answers: &'a [u8],
}

/// What came of giving a task to a peer once.
#[derive(Clone, Copy, PartialEq)]
pub enum Attempt {
    Finished(Duration),
    /// It was stopped for taking too much time or memory.
    Capped,
    /// It is not installed.
    Missing,
}

pub struct Harness {
    /// The binary of `xtask/peers`.
    binary: PathBuf,
    python: PathBuf,
    cap: Duration,
}

impl Harness {
    pub fn build(python: &Path, cap: Duration) -> Result<Self> {
        let binary = project::build(&["--release", "--manifest-path", "xtask/peers/Cargo.toml"])?;
        Ok(Self { binary, python: python.to_owned(), cap })
    }

    /// Times a peer once. It is stopped at the cap, or sooner if it is far behind `time_to_beat`.
    pub fn attempt(
        &self,
        peer: Peer,
        task: &Task<'_>,
        time_to_beat: Option<Duration>,
    ) -> Result<Attempt> {
        let cap = match time_to_beat {
            Some(time) => self.cap.min(time.mul_f64(HOPELESS_FACTOR) + UNTIMED_WORK),
            None => self.cap,
        };
        match peer {
            Peer::Igraph => self.attempt_in_python("igraph", task, cap),
            Peer::Btf => self.attempt_in_rust("btf", task, cap),
            Peer::Scipy => self.attempt_in_python("scipy", task, cap),
            Peer::AcLibrary => self.attempt_in_rust("acl", task, cap),
        }
    }

    fn attempt_in_rust(&self, library: &str, task: &Task<'_>, cap: Duration) -> Result<Attempt> {
        let command = CommandLine::new(&self.binary).arg(library).arg(task.file);
        reported_time(&command, cap, task.answers)
    }

    /// The runs are labelled in Rust, so that a library is not charged for a slow loop in Python.
    fn attempt_in_python(&self, library: &str, task: &Task<'_>, cap: Duration) -> Result<Attempt> {
        let graphs = task.file.with_extension("graphs");
        let export = CommandLine::new(&self.binary).arg("export").arg(task.file).arg(&graphs);
        let no_answers = b"";
        let labelling_time = match reported_time(&export, self.cap, no_answers)? {
            Attempt::Finished(time) => time,
            unfinished => return Ok(unfinished),
        };

        let script = CommandLine::new(&self.python)
            .arg(project::root().join("xtask/peers/python_peers.py"))
            .arg(library)
            .arg(&graphs)
            .arg(cap.as_secs_f64().to_string());
        Ok(match reported_time(&script, PYTHON_PROCESS_CAPS * self.cap, task.answers)? {
            Attempt::Finished(matching_time) => Attempt::Finished(labelling_time + matching_time),
            unfinished => unfinished,
        })
    }
}

/// Executes a program of `xtask/peers`, which prints its own time and then its answers.
fn reported_time(command: &CommandLine, cap: Duration, expected_answers: &[u8]) -> Result<Attempt> {
    let execution = match command.execute_within(cap) {
        Ok(execution) => execution,
        Err(ToolchainError::Sandbox(SandboxError::Start { .. })) => return Ok(Attempt::Missing),
        Err(error) => return Err(error.into()),
    };
    match execution.ending {
        Ending::Exited(NOT_INSTALLED) => return Ok(Attempt::Missing),
        Ending::CpuLimit | Ending::WallLimit | Ending::MemoryLimit | Ending::Signalled(SIGALRM) => {
            return Ok(Attempt::Capped);
        }
        _ => command.require_success(&execution)?,
    }
    let output = str::from_utf8(&execution.stdout)?;
    let (seconds, answers) = output.split_once('\n').context("a peer printed no time")?;
    ensure!(answers.as_bytes() == expected_answers, "{command:?} disagrees with firenet");
    Ok(Attempt::Finished(Duration::try_from_secs_f64(seconds.parse()?)?))
}
