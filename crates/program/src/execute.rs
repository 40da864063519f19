//! Giving a program an input.

use crate::execution::{Execution, Limits};
use crate::hazard::{Checked, NotChecked};

/// Asked every few milliseconds while a program runs: should it be stopped? If so, the execution
/// ends with an error.
pub type Cancel<'a> = &'a (dyn Fn() -> bool + Sync);

/// A program that can be given an input. A real one is a process, and a test's is a closure.
pub trait Execute: Sync {
    fn execute(&self, request: Request<'_>) -> Result<Execution, ExecuteError>;

    /// Gives the input to builds of the program that stop at the first undefined thing that it does.
    fn check(&self, _request: Request<'_>) -> Result<Checked, NotChecked> {
        Err(NotChecked::NoSuchCheck)
    }
}

impl<Program: Fn(Request<'_>) -> Execution + Sync> Execute for Program {
    fn execute(&self, request: Request<'_>) -> Result<Execution, ExecuteError> {
        Ok(self(request))
    }
}

#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub input: &'a [u8],
    pub limits: Limits,
    pub manner: Manner,
    pub cancel: Cancel<'a>,
}

impl<'a> Request<'a> {
    /// In the usual manner, and never cancelled.
    pub fn new(input: &'a [u8], limits: Limits) -> Self {
        Self { input, limits, manner: Manner::Usual, cancel: &|| false }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Manner {
    Usual,
    /// With no other program or compiler running, since those can slow it down.
    Alone,
    /// So that no line waits in a buffer, and is lost if the program is killed. It is an error if
    /// the program cannot be executed in this way.
    Unbuffered,
}

/// Why a program could not be executed. How a program ends is never an error.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct ExecuteError(pub Box<dyn std::error::Error + Send + Sync>);
