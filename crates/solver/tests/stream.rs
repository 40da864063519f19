//! Solving a stream of jobs on several threads.

use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use firenet_solver::Solver;

/// After two jobs of this many cells, the solver starts its threads.
const SMALL_JOB: usize = 1 << 14;

/// A job of this many cells gets all the threads.
const LARGE_JOB: usize = 1 << 20;

fn solver() -> Solver<'static> {
    Solver::new().threads(NonZeroUsize::new(3).unwrap())
}

#[test]
fn results_come_in_order_until_one_is_refused() {
    let (announce_job_6, job_6_is_done) = std::sync::mpsc::channel();
    let job_6_is_done = Mutex::new(job_6_is_done);
    // Job 5 cannot end until another thread has done job 6.
    let work = |_, job: usize| {
        match job {
            5 => job_6_is_done.lock().unwrap().recv().unwrap(),
            6 => announce_job_6.send(()).unwrap(),
            _ => {}
        }
        job
    };
    let mut taken = Vec::new();
    let take = |job| {
        taken.push(job);
        if job == 50 { Err("enough") } else { Ok(()) }
    };
    let jobs = (0..).map(|job| (job, SMALL_JOB));
    assert_eq!(solver().stream(jobs, work, take), Err("enough"));
    assert_eq!(taken, Vec::from_iter(0..=50));
}

#[test]
fn a_large_job_is_done_before_the_next_is_asked_for() {
    let is_large = |job: usize| job % 4 == 1;
    let last_asked_for = AtomicUsize::new(0);
    let jobs = (1..=40).map(|job| {
        last_asked_for.store(job, SeqCst);
        (job, if is_large(job) { LARGE_JOB } else { SMALL_JOB })
    });
    let work = |_, job: usize| {
        // The pause gives a faulty solver time to ask too early. A right one passes with any pause.
        std::thread::sleep(std::time::Duration::from_millis(1));
        let was_overtaken = last_asked_for.load(SeqCst) != job;
        if is_large(job) && was_overtaken { Err(job) } else { Ok(()) }
    };
    assert_eq!(solver().stream(jobs, work, |outcome| outcome), Ok(()));
}
