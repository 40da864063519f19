//! What a program and its descendants use, and how often the judge looks.

use std::time::Duration;

use firenet_program::execution::Ending;

/// How long the judge waits for a program at a time. A program can touch about 10 MiB in this time.
pub const TICK: Duration = Duration::from_millis(4);

/// How a process ended, and what the system counted for it.
pub struct Ended {
    pub ending: Ending,
    pub usage: Usage,
}

/// What a program and its descendants have used. What the system does not tell is 0 or false.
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
