//! A wish to stop reaches the program, whichever way it is executed.

use std::sync::Mutex;

use firenet_judge::executor::Executor;
use firenet_judge::explanation::explain;
use firenet_judge::options::Options;
use firenet_problem::test::Test;
use firenet_program::execution::{Execute, ExecuteError, Execution, Request};
use firenet_program::hazard::{Checked, NotChecked};

use crate::programs::*;

/// Notes whether each request was cancelled.
#[derive(Default)]
struct Listener(Mutex<Vec<bool>>);

impl Execute for Listener {
    fn execute(&self, request: Request<'_>) -> Result<Execution, ExecuteError> {
        self.0.lock().unwrap().push((request.cancel)());
        Ok(Execution::default())
    }

    fn check(&self, request: Request<'_>) -> Result<Checked, NotChecked> {
        self.0.lock().unwrap().push((request.cancel)());
        Err(NotChecked::NoSuchCheck)
    }
}

#[test]
fn the_user_can_stop_every_execution_and_the_judge_one_that_it_no_longer_needs() {
    let test = Test::new(MAIN, boards(&["."]));
    for by_the_user in [false, true] {
        let program = Listener::default();
        let options = Options { cancel: &|| by_the_user, ..brief(MAIN) };
        let executor = Executor::new(&program, LIMITS, options);
        executor.try_test(&test, &|| true).unwrap();
        executor.try_test(&test, &|| false).unwrap();
        executor.try_alone_for(LIMITS.cpu, &test).unwrap();
        explain(&executor, None);
        assert_eq!(*program.0.lock().unwrap(), [true, by_the_user, by_the_user, by_the_user]);
    }
}
