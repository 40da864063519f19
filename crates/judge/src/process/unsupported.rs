//! What other systems get.

use std::io;

use super::execution::{Cancel, Execution};
use super::launch::Launch;
use crate::error::Error;

pub fn execute(_: &Launch<'_>, _: Cancel<'_>) -> Result<Execution, Error> {
    Err(Error::UnsupportedSystem)
}

pub fn check_isolation() -> Result<(), Error> {
    Err(Error::CannotIsolate(io::ErrorKind::Unsupported.into()))
}

pub fn cap_on_stacks() -> Option<u64> {
    None
}
