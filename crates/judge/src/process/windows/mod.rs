//! Executions on Windows.

#![allow(unsafe_code)]

mod job;
mod pipe;

use std::io;

pub use job::Job as Processes;
pub use pipe::Pipe;

/// For the many calls that give 0 when they fail.
fn checked(result: windows_sys::core::BOOL) -> io::Result<()> {
    if result == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
