//! What an execution may use, and what came of it.

use std::time::Duration;

/// Asked every few milliseconds while a program runs. True stops it, with `Error::Interrupted`.
pub type Cancel<'a> = &'a (dyn Fn() -> bool + Sync);

/// What one execution may use.
#[derive(Clone, Copy, Debug, Default)]
pub struct Limits {
    /// Processor time, of all its threads and processes together.
    pub cpu: Duration,
    /// On [`Execution::own_time`]. It ends a program that sleeps or blocks.
    pub wall: Duration,
    /// Resident bytes.
    pub memory: u64,
    /// Bytes of standard output.
    pub output: usize,
}

impl Limits {
    /// These, with twice the time and a second for a program that sleeps, and 16 MiB of output.
    pub const fn new(cpu: Duration, memory_mib: u64) -> Self {
        let wall = cpu.saturating_mul(2).saturating_add(Duration::from_secs(1));
        Self { cpu, wall, memory: memory_mib.saturating_mul(1 << 20), output: 16 << 20 }
    }
}

/// What a program did.
#[derive(Clone, Debug, Default)]
pub struct Execution {
    /// What it was held to.
    pub limits: Limits,
    pub ending: Ending,
    pub stdout: Vec<u8>,
    /// The end of its standard error.
    pub stderr: Vec<u8>,
    pub cpu: Duration,
    /// The time for which none of its threads wanted a core.
    pub slept: Duration,
    /// The time by the clock, which depends on the machine's load. Nothing is decided by it.
    pub wall: Duration,
    /// Its resident peak, in bytes.
    pub memory: u64,
    /// Whether it exceeded the memory limit, and most of that memory was its stack.
    pub filled_its_stack: bool,
    /// Whether it took anything from its standard input.
    pub has_read_input: bool,
}

impl Execution {
    /// The time that it computed or slept. Waiting for a core is left out, so load adds nothing.
    pub fn own_time(&self) -> Duration {
        self.cpu + self.slept
    }

    /// Whether it came to a bad end by itself, within its limits.
    pub fn has_died(&self) -> bool {
        matches!(self.ending, Ending::Exited(1..) | Ending::Signalled(_))
    }
}

/// How an execution ended. A limit that was exceeded counts before the status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Exited(i32),
    /// Killed by the signal with this number.
    Signalled(i32),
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
