//! Solving a stream of jobs on several threads.

use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use firenet_solver::Solver;

fn solver() -> Solver<'static> {
    Solver::new().threads(NonZeroUsize::new(3).unwrap())
}

#[test]
fn results_come_in_order_until_one_is_refused() {
    let (mut taken, (done, is_done)) = (Vec::new(), std::sync::mpsc::channel());
    let is_done = Mutex::new(is_done);
    // Job 5 cannot end until another thread has done job 6.
    let work = |_, job: usize| {
        match job {
            5 => is_done.lock().unwrap().recv().unwrap(),
            6 => done.send(()).unwrap(),
            _ => {}
        }
        job
    };
    let take = |job| {
        taken.push(job);
        if job == 50 { Err("enough") } else { Ok(()) }
    };
    assert_eq!(solver().stream((0..).map(|job| (job, 1 << 14)), work, take), Err("enough"));
    assert_eq!(taken, Vec::from_iter(0..=50));
}

#[test]
fn a_large_job_is_done_before_the_next_is_asked_for() {
    let asked = AtomicUsize::new(0);
    let jobs = (1..=40).inspect(|&job| asked.store(job, SeqCst));
    let jobs = jobs.map(|job| (job, if job % 4 == 1 { 1 << 20 } else { 1 << 14 }));
    let work = |_, job: usize| {
        std::thread::sleep(std::time::Duration::from_millis(1));
        job % 4 != 1 || asked.load(SeqCst) == job
    };
    assert_eq!(solver().stream(jobs, work, |is_last| is_last.then_some(()).ok_or(())), Ok(()));
}
