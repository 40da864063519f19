//! Several executions at once, with the result that one at a time would have.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;

use firenet_program::execution::Cancel;

/// Calls `work` on up to `jobs` items at once, and `take` on each result in the items' order, until
/// `take` gives a reason to stop. Work that is then under way is told to stop through its second argument.
///
/// No work starts while `take` runs, so with one job nothing overlaps at all.
pub fn in_order<Item: Send, Done: Send, Reason>(
    jobs: NonZeroUsize,
    items: impl Iterator<Item = Item>,
    work: impl Fn(Item, Cancel<'_>) -> Done + Sync,
    mut take: impl FnMut(Done) -> Result<(), Reason>,
) -> Result<(), Reason> {
    let is_over = AtomicBool::new(false);
    let work = |item| work(item, &|| is_over.load(Relaxed));
    let (sender, results) = mpsc::channel();
    let mut items = items.fuse().enumerate().peekable();
    let mut running = 0;
    // Results that have come before their turn, by index.
    let mut waiting = BTreeMap::new();
    let mut next_to_take = 0;
    thread::scope(|scope| {
        loop {
            for (index, item) in items.by_ref().take(jobs.get() - running) {
                let work = &work;
                let sender = &sender;
                scope.spawn(move || {
                    // A panic is sent too, or the loop would wait for this result for ever.
                    let done = catch_unwind(AssertUnwindSafe(|| work(item)));
                    sender.send((index, done))
                });
                running += 1;
            }
            if running == 0 {
                return Ok(());
            }
            // The next item is made while the others run.
            items.peek();
            let (index, done) = results.recv().expect("the sender lives on");
            running -= 1;
            waiting.insert(index, done.unwrap_or_else(|panic| resume_unwind(panic)));
            while let Some(done) = waiting.remove(&next_to_take) {
                next_to_take += 1;
                take(done).inspect_err(|_| is_over.store(true, Relaxed))?;
            }
        }
    })
}
