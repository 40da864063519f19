//! Getting a new thread onto a core of its own at once. It serves batches of small boards.
//!
//! Linux may start a thread on its parent's core and leave it there for ten milliseconds, which is
//! half as long as 100,000 boards of 10 × 10 take. Other systems are left to place their threads.

#[cfg(target_os = "linux")]
use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};

/// The core that a thread was on.
#[derive(Clone, Copy)]
pub struct Core {
    #[cfg(target_os = "linux")]
    number: usize,
}

#[cfg(target_os = "linux")]
impl Core {
    pub fn current() -> Self {
        Self { number: sched_getcpu() }
    }

    /// Moves the calling thread `distance` cores on from this one, among those that it may use. It
    /// is then free to move again. A refusal is ignored, as it costs only speed.
    pub fn move_away(self, distance: usize) {
        let Ok(allowed) = sched_getaffinity(None) else { return };
        let from_here = (0..CpuSet::MAX_CPU).map(|step| (self.number + step) % CpuSet::MAX_CPU);
        let usable = from_here.filter(|&core| allowed.is_set(core));
        let Some(target) = usable.cycle().nth(distance) else { return };
        let mut only_target = CpuSet::new();
        only_target.set(target);
        if sched_setaffinity(None, &only_target).is_ok() {
            let _ = sched_setaffinity(None, &allowed);
        }
    }
}

#[cfg(not(target_os = "linux"))]
impl Core {
    pub fn current() -> Self {
        Self {}
    }

    pub fn move_away(self, _distance: usize) {}
}
