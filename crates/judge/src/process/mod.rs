//! One execution under limits. Every system call of the judge is below this module.

#![cfg_attr(not(target_os = "linux"), allow(dead_code))]

mod execution;
mod launch;
#[cfg(target_os = "linux")]
mod linux;
mod scratch;
mod signal;
mod toolchain;
#[cfg(not(target_os = "linux"))]
mod unsupported;

#[cfg(target_os = "linux")]
use linux as system;
#[cfg(not(target_os = "linux"))]
use unsupported as system;

pub use execution::{Allowance, Ending, Execution};
pub(crate) use launch::{Confinement, Launch};
pub(crate) use scratch::Scratch;
pub use signal::Signal;
pub use system::check_isolation;
pub(crate) use system::execute;
pub(crate) use toolchain::{find_executable, installed_with, is_executable};
