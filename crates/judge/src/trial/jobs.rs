//! Several executions at once, with the result that one at a time would have.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::{Cancel, Error};

/// Calls `work` on each item and `take` on each result, in the items' order, until `take` finds
/// something. Work that is then under way is told to stop through its second argument.
pub fn first_found<Item, Done: Send, Found: Send>(
    jobs: NonZeroUsize,
    items: impl Iterator<Item = Item> + Send,
    work: impl Fn(Item, Cancel<'_>) -> Result<Done, Error> + Sync,
    mut take: impl FnMut(Done) -> Result<Option<Found>, Error> + Send,
) -> Result<Option<Found>, Error> {
    let is_over = AtomicBool::new(false);
    let work = |item| work(item, &|| is_over.load(Relaxed));
    let take = |done: Result<Done, Error>| {
        let end = done.and_then(&mut take).transpose();
        is_over.store(end.is_some(), Relaxed);
        end.map_or(Ok(()), Err)
    };
    firenet_solver::in_order(jobs, items, work, take).err().transpose()
}
