//! What an execution may use, and what came of it.

use std::time::Duration;

/// What one execution may use.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    /// Processor time, of all its threads and processes together.
    pub cpu: Duration,
    /// Resident bytes.
    pub memory: u64,
    /// Bytes of standard output.
    pub output: usize,
}

impl Allowance {
    /// These, with room for 16 MiB of output.
    pub fn new(cpu: Duration, memory_mib: u64) -> Self {
        Self { cpu, memory: memory_mib.saturating_mul(1 << 20), output: 16 << 20 }
    }

    /// When a program that sleeps or blocks is given up on. Waiting for a core does not count.
    pub fn wall(&self) -> Duration {
        self.cpu.saturating_mul(2).saturating_add(Duration::from_secs(1))
    }
}

/// What a program did.
#[derive(Clone, Debug, Default)]
pub struct Execution {
    pub ending: Ending,
    pub stdout: Vec<u8>,
    /// The end of its standard error.
    pub stderr: Vec<u8>,
    pub cpu: Duration,
    pub wall: Duration,
    /// Its resident peak, in bytes.
    pub memory: u64,
    /// Whether it was stopped for its memory, most of which was its stack.
    pub filled_its_stack: bool,
}

/// How an execution ended. A limit that was passed counts before the status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Exited(i32),
    /// Killed by a signal, with its name and meaning if it is a common one.
    Signalled(i32, Option<&'static str>),
    CpuLimit,
    WallLimit,
    MemoryLimit,
    OutputLimit,
}

impl Default for Ending {
    fn default() -> Self {
        Self::Exited(0)
    }
}

impl std::fmt::Display for Ending {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Exited(status) => write!(out, "it exited with status {status}"),
            Self::Signalled(_, Some(name)) => write!(out, "it was killed by {name}"),
            Self::Signalled(number, None) => write!(out, "it was killed by signal {number}"),
            Self::CpuLimit => write!(out, "it ran out of processor time"),
            Self::WallLimit => write!(out, "it slept or waited past the wall-clock limit"),
            Self::MemoryLimit => write!(out, "it ran out of memory"),
            Self::OutputLimit => write!(out, "it wrote too much"),
        }
    }
}
