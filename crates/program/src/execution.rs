//! What an execution may use, and what came of it.

use std::time::Duration;

use crate::denial::Denial;

/// What one execution may use.
#[derive(Clone, Copy, Debug, Default)]
pub struct Limits {
    /// Processor time, of all its threads and processes together.
    pub cpu: Duration,
    /// The most [`Execution::own_time`]. This is what ends a program that sleeps or blocks.
    pub wall: Duration,
    /// Resident bytes.
    pub memory: u64,
    /// Bytes of standard output.
    pub output: usize,
}

impl Limits {
    /// Limits on time and memory, with the usual ones on sleep and on output.
    pub const fn new(cpu: Duration, memory_mib: u64) -> Self {
        Self {
            cpu,
            wall: cpu.saturating_mul(2).saturating_add(Duration::from_secs(1)),
            memory: memory_mib.saturating_mul(1 << 20),
            output: 16 << 20,
        }
    }
}

/// What a program did.
#[derive(Clone, Debug, Default)]
pub struct Execution {
    /// The limits that it had.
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
    /// Whether most of the memory with which it exceeded the limit was stack, or the system says
    /// that its stack overflowed.
    pub filled_its_stack: bool,
    /// Whether it took anything from its standard input.
    pub has_read_input: bool,
    /// The first things that its confinement was seen to keep it from.
    pub denials: Vec<Denial>,
    /// The last file that it looked for in its own folder and did not find. Only confinement shows that.
    pub missing_file: Option<String>,
    /// If it printed nothing, a file that it left in its own folder.
    pub written_file: Option<String>,
}

impl Execution {
    /// The time that it computed or slept. Waiting for a core is left out, so load adds nothing.
    pub fn own_time(&self) -> Duration {
        self.cpu + self.slept
    }

    /// Whether it died, or printed nothing.
    pub fn has_given_up(&self) -> bool {
        self.has_died() || self.stdout.trim_ascii().is_empty()
    }

    /// Whether it crashed or exited with a status other than 0, within its limits.
    pub fn has_died(&self) -> bool {
        self.ending != Ending::Exited(0)
            && matches!(self.ending, Ending::Exited(_) | Ending::Signalled(_))
    }
}

/// How an execution ended. If it exceeded a limit, that is its ending, whatever its status was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Exited(i32),
    /// Killed by the signal with this number. On Windows it is the code of an exception, which is
    /// negative.
    Signalled(i32),
    CpuLimit,
    WallLimit,
    MemoryLimit,
    OutputLimit,
    /// In isolation, it had more processes and threads than this.
    ThreadLimit(usize),
    /// In isolation, its files took more bytes than this.
    DiskLimit(u64),
}

impl Ending {
    pub const MISSING_DLL: Self = Self::Signalled(0xC000_0135_u32.cast_signed());

    pub const STACK_OVERFLOW_ON_WINDOWS: Self = Self::Signalled(0xC000_00FD_u32.cast_signed());
}

impl Default for Ending {
    fn default() -> Self {
        Self::Exited(0)
    }
}
