//! One execution under limits. Every system call of the judge is below this module.

mod execution;
#[cfg(target_os = "linux")]
mod family;
#[cfg(target_os = "linux")]
mod linux;
mod scratch;
mod signal;

pub use execution::{Allowance, Ending, Execution};
#[cfg(target_os = "linux")]
pub(crate) use linux::{execute, is_executable};
pub(crate) use scratch::Scratch;
pub use signal::Signal;

#[cfg(not(target_os = "linux"))]
pub(crate) fn execute(
    _: std::process::Command,
    _: &[u8],
    _: Allowance,
    _: crate::Cancel<'_>,
) -> Result<Execution, crate::Error> {
    Err(std::io::Error::new(std::io::ErrorKind::Unsupported, "judging needs Linux").into())
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn is_executable(path: &std::path::Path) -> bool {
    path.is_file()
}
