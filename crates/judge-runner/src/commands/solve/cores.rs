//! Getting new threads onto their own cores at once.
//!
//! Linux may start a thread on its parent's core and leave it there for ten milliseconds, which is
//! as long as many solves take.

/// The core of the thread that is about to start others.
#[derive(Clone, Copy)]
pub struct Home(#[cfg(target_os = "linux")] usize);

#[cfg(target_os = "linux")]
impl Home {
    /// The calling thread's.
    pub fn here() -> Self {
        Self(rustix::thread::sched_getcpu())
    }

    /// Moves the calling thread this many allowed cores on from home, and leaves it free to move.
    pub fn move_away(self, distance: usize) {
        use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};
        let Ok(allowed) = sched_getaffinity(None) else { return };
        let cores = (0..CpuSet::MAX_CPU).map(|step| (self.0 + step) % CpuSet::MAX_CPU);
        let mut target = CpuSet::new();
        cores
            .filter(|&core| allowed.is_set(core))
            .cycle()
            .nth(distance)
            .inspect(|&core| target.set(core));
        // A refusal costs only speed.
        let _ = sched_setaffinity(None, &target).and_then(|()| sched_setaffinity(None, &allowed));
    }
}

#[cfg(not(target_os = "linux"))]
impl Home {
    /// The calling thread's.
    pub fn here() -> Self {
        Self()
    }

    /// Left to the system.
    pub fn move_away(self, _: usize) {}
}
