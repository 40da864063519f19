//! Time that only a submission can spend.

use std::time::Duration;

/// It is charged with the `own_time` of executions, and never
/// with time by the clock. So a busy machine or Ctrl-Z makes the wait longer, but the same work is
/// done.
#[derive(Clone, Copy)]
pub struct Budget {
    left: Duration,
}

impl Budget {
    pub const UNLIMITED: Self = Self::new(Duration::MAX);

    pub const fn new(time: Duration) -> Self {
        Self { left: time }
    }

    pub fn spend(&mut self, time: Duration) {
        self.left = self.left.saturating_sub(time);
    }

    pub fn left(self) -> Duration {
        self.left
    }

    pub fn is_spent(self) -> bool {
        self.left.is_zero()
    }
}
