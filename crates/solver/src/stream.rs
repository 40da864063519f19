//! Work done on several threads and taken in order, so that threads change nothing but the speed.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use crate::Solver;
use crate::cores::Core;
use crate::tuning::stream::{CELLS_BEFORE_THREADS, LARGE_JOB_CELLS};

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
        let one_thread = self.threads(NonZeroUsize::MIN);
        let mut cells_in_small_jobs = 0;
        while cells_in_small_jobs < CELLS_BEFORE_THREADS {
            let Some((job, cells)) = jobs.next() else { return Ok(()) };
            if cells < LARGE_JOB_CELLS {
                cells_in_small_jobs += cells;
                take(work(one_thread, job))?;
            } else {
                take(work(*self, job))?;
            }
        }

        // Only one thread at a time can ask for a task. Doing a large job as part of the asking
        // therefore keeps the other threads from starting anything new meanwhile.
        let tasks = jobs.map(|(job, cells)| {
            if cells < LARGE_JOB_CELLS { Task::ToDo(job) } else { Task::Done(work(*self, job)) }
        });
        let finish = |task| match task {
            Task::ToDo(job) => work(one_thread, job),
            Task::Done(answer) => answer,
        };
        map_in_order(self.threads, tasks, finish, take)
    }
}

enum Task<Job, Answer> {
    ToDo(Job),
    Done(Answer),
}

/// Calls `work` on the items on several threads, and `take` on the answers in the items' order.
fn map_in_order<Item, Answer: Send, E: Send>(
    threads: NonZeroUsize,
    items: impl Iterator<Item = Item> + Send,
    work: impl Fn(Item) -> Answer + Sync,
    take: impl FnMut(Answer) -> Result<(), E> + Send,
) -> Result<(), E> {
    let items = Mutex::new(items.fuse().enumerate());
    let queue = Mutex::new(Queue { waiting: BTreeMap::new(), next: 0, take, outcome: Ok(()) });
    on_threads(threads, || {
        loop {
            let Some((index, item)) = lock(&items).next() else { return };
            let answer = work(item);
            let mut queue = lock(&queue);
            queue.add(index, answer);
            if queue.outcome.is_err() {
                return;
            }
        }
    });
    queue.into_inner().unwrap_or_else(PoisonError::into_inner).outcome
}

/// Puts answers back in order.
struct Queue<Answer, Take, E> {
    /// The answers that came before their turn, by index.
    waiting: BTreeMap<usize, Answer>,
    /// The index whose turn it is.
    next: usize,
    take: Take,
    /// What `take` last returned. Nothing is taken after an error.
    outcome: Result<(), E>,
}

impl<Answer, Take: FnMut(Answer) -> Result<(), E>, E> Queue<Answer, Take, E> {
    /// Adds an answer, and takes all those whose turn has come.
    fn add(&mut self, index: usize, answer: Answer) {
        self.waiting.insert(index, answer);
        while self.outcome.is_ok() {
            let Some(answer) = self.waiting.remove(&self.next) else { return };
            self.outcome = (self.take)(answer);
            self.next += 1;
        }
    }
}

/// Calls `work` once on each of this many threads, the calling one included, and waits for them.
fn on_threads(threads: NonZeroUsize, work: impl Fn() + Sync) {
    let work = &work;
    let callers_core = Core::current();
    thread::scope(|scope| {
        for number in 1..threads.get() {
            // If the system refuses a thread, the others do its share.
            let _ = thread::Builder::new().spawn_scoped(scope, move || {
                callers_core.move_away(number);
                work();
            });
            // The new thread may be queued on this core, and has to get a turn in order to leave.
            thread::yield_now();
        }
        work();
    });
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
