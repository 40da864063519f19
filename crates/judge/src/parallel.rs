//! Work done on several threads and taken in order, so that the first failure is always the same.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError, mpsc};
use std::thread;

use crate::Cancel;

/// Calls `work` on each item and `take` on each result, in the items' order, until `take` breaks.
/// Work that is then under way is told to stop through its second argument.
pub fn in_order<T, R: Send, B>(
    jobs: usize,
    mut items: impl Iterator<Item = T> + Send,
    work: impl Fn(T, Cancel<'_>) -> R + Sync,
    mut take: impl FnMut(R) -> ControlFlow<B>,
) -> ControlFlow<B> {
    if jobs == 1 {
        return items.try_for_each(|item| take(work(item, &|| false)));
    }
    let (items, stop) = (Mutex::new(items.enumerate()), AtomicBool::new(false));
    let next = || items.lock().unwrap_or_else(PoisonError::into_inner).next();
    let is_stopped = || stop.load(Relaxed);
    thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        for _ in 0..jobs {
            let (sender, work, next, is_stopped) = (sender.clone(), &work, &next, &is_stopped);
            scope.spawn(move || {
                while !is_stopped()
                    && let Some((index, item)) = next()
                {
                    let _ = sender.send((index, work(item, is_stopped)));
                }
            });
        }
        drop(sender);
        let (mut early, mut due) = (BTreeMap::new(), 0);
        let outcome = results.iter().try_for_each(|(index, result)| {
            early.insert(index, result);
            while let Some(result) = early.remove(&due) {
                due += 1;
                take(result)?;
            }
            ControlFlow::Continue(())
        });
        stop.store(true, Relaxed);
        outcome
    })
}
