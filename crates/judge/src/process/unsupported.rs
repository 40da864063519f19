//! What other systems get.

use std::io;

use super::execution::Execution;
use super::launch::Launch;
use crate::{Cancel, Error};

pub fn execute(_: &Launch<'_>, _: Cancel<'_>) -> Result<Execution, Error> {
    Err(io::Error::new(io::ErrorKind::Unsupported, "judging needs Linux").into())
}

pub fn check_isolation() -> Result<(), Error> {
    Err(Error::CannotIsolate(io::ErrorKind::Unsupported.into()))
}
