//! Several jobs give what one would.

use std::num::NonZeroUsize;
use std::sync::Barrier;

use firenet_judge::jobs::in_order;
use firenet_program::execution::Cancel;

#[test]
fn results_come_in_order_and_work_that_is_under_way_is_stopped() {
    // The first item ends only once the third has begun, and the third only once it is told to stop.
    let first_and_third = Barrier::new(2);
    let work = |item: usize, stop: Cancel<'_>| {
        if item == 0 || item == 2 {
            first_and_third.wait();
        }
        while item >= 2 && !stop() {
            std::thread::yield_now();
        }
        item
    };
    let mut taken = Vec::new();
    let end = in_order(NonZeroUsize::new(2).unwrap(), 0..9, work, |item| {
        taken.push(item);
        if item == 1 { Err("enough") } else { Ok(()) }
    });
    assert_eq!((taken, end), (vec![0, 1], Err("enough")));
}
