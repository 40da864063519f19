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

use std::sync::{PoisonError, RwLock};

pub use execution::{Cancel, Ending, Execution, Limits};
pub use launch::{Confinement, Launch};
#[cfg(target_os = "linux")]
use linux as system;
pub use scratch::Scratch;
pub use signal::Signal;
pub use system::{cap_on_stacks, check_isolation};
pub use toolchain::{find_executable, installed_with, is_executable};
#[cfg(not(target_os = "linux"))]
use unsupported as system;

use crate::error::Error;

/// The one way to start a program or a compiler. When it returns, with an error too, none of the
/// program's processes is left.
pub fn execute(launch: &Launch<'_>, cancel: Cancel<'_>) -> Result<Execution, Error> {
    static MACHINE: RwLock<()> = RwLock::new(());
    if launch.is_alone {
        let _alone = MACHINE.write().unwrap_or_else(PoisonError::into_inner);
        system::execute(launch, cancel)
    } else {
        let _shared = MACHINE.read().unwrap_or_else(PoisonError::into_inner);
        system::execute(launch, cancel)
    }
}
