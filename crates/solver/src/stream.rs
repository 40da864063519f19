//! Work done on several threads and taken in order, so that threads change nothing but the speed.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use crate::Solver;
use crate::cores::way_off_this_core;

/// From this many cells, the threads share a job instead of taking one each.
const LARGE_JOB: usize = 1 << 20;

/// Starting threads costs more than it saves until this many cells have been seen.
const WORTH_THREADS: usize = 1 << 15;

impl Solver<'_> {
    /// Calls `work` on each job, on this solver's [`threads`](Self::threads), and `take` on each
    /// result in the jobs' order, until `take` fails. Waiting for a job holds no result back.
    ///
    /// A job is whatever `work` needs, with its number of cells. It should be worth a millisecond,
    /// so put small boards together. A large one is done before the next is asked for, and `work`
    /// is then given a solver that has all the threads.
    pub fn stream<Job, Answer: Send, E: Send>(
        &self,
        mut jobs: impl Iterator<Item = (Job, usize)> + Send,
        work: impl Fn(Self, Job) -> Answer + Sync,
        mut take: impl FnMut(Answer) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let (alone, mut seen) = (self.threads(NonZeroUsize::MIN), 0);
        while seen < WORTH_THREADS {
            let Some((job, cells)) = jobs.next() else { return Ok(()) };
            seen += if cells < LARGE_JOB { cells } else { 0 };
            take(work(if cells < LARGE_JOB { alone } else { *self }, job))?;
        }
        let left_to_do = jobs
            .map(|(job, cells)| if cells < LARGE_JOB { Ok(job) } else { Err(work(*self, job)) });
        let finish =
            |job: Result<Job, Answer>| job.map_or_else(|done| done, |job| work(alone, job));
        in_order(self.threads, left_to_do, finish, take)
    }
}

/// Each thread in turn takes an item, works on it, and passes on the results that are then due.
fn in_order<Item, Answer: Send, E: Send>(
    threads: NonZeroUsize,
    items: impl Iterator<Item = Item> + Send,
    work: impl Fn(Item) -> Answer + Sync,
    take: impl FnMut(Answer) -> Result<(), E> + Send,
) -> Result<(), E> {
    let items = Mutex::new(items.fuse().enumerate());
    let results = Mutex::new((BTreeMap::new(), 0, take, Ok(())));
    let next = || lock(&items).next();
    let work_to_the_end = || {
        while let Some((index, item)) = next() {
            let answer = work(item);
            let (early, due, take, outcome) = &mut *lock(&results);
            early.insert(index, answer);
            while outcome.is_ok()
                && let Some(answer) = early.remove(due)
            {
                (*due, *outcome) = (*due + 1, take(answer));
            }
            if outcome.is_err() {
                return;
            }
        }
    };
    thread::scope(|scope| {
        let move_off = way_off_this_core();
        for number in 1..threads.get() {
            // If the system refuses a thread, the others do its share.
            let _ = thread::Builder::new().spawn_scoped(scope, move || {
                move_off(number);
                work_to_the_end();
            });
            // It may be waiting for this core, to leave it.
            thread::yield_now();
        }
        work_to_the_end();
    });
    results.into_inner().unwrap_or_else(PoisonError::into_inner).3
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
