//! Getting a new thread onto a core of its own at once. It serves batches of small boards.
//!
//! Linux may start a thread on its parent's core and leave it there for ten milliseconds, which is
//! half as long as 100,000 boards of 10 × 10 take.

/// Gives what a new thread calls, with its number, to leave the calling thread's core.
#[cfg(target_os = "linux")]
pub fn way_off_this_core() -> impl Fn(usize) + Copy + Send {
    use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};
    let here = sched_getcpu();
    move |distance| {
        let Ok(allowed) = sched_getaffinity(None) else { return };
        let cores = (0..CpuSet::MAX_CPU).map(|step| (here + step) % CpuSet::MAX_CPU);
        let mut target = CpuSet::new();
        cores
            .filter(|&core| allowed.is_set(core))
            .cycle()
            .nth(distance)
            .inspect(|&it| target.set(it));
        // It is left free to move again. A refusal costs only speed.
        let _ = sched_setaffinity(None, &target).and_then(|()| sched_setaffinity(None, &allowed));
    }
}

/// Left to the system.
#[cfg(not(target_os = "linux"))]
pub fn way_off_this_core() -> impl Fn(usize) + Copy + Send {
    |_| ()
}
