//! One execution under limits. Every system call of the judge is below this module.
//!
//! `watch` is the same everywhere. It drives a [`Family`](family::Family), of which `linux`, `unix`
//! and `windows` each have one. Only Linux's can be confined.

mod execution;
mod family;
mod launch;
#[cfg(target_os = "linux")]
mod linux;
mod scratch;
mod signal;
mod toolchain;
#[cfg(unix)]
mod unix;
mod watch;
#[cfg(windows)]
mod windows;

use std::sync::{PoisonError, RwLock};

pub use execution::{Cancel, Ending, Execution, Limits};
pub use launch::{Bounds, Confinement, Launch};
#[cfg(target_os = "linux")]
pub use linux::{check_isolation, sees_denials};
pub use scratch::Scratch;
pub use signal::Signal;
pub use toolchain::{find_executable, installed_with, is_executable};
#[cfg(unix)]
use unix as system;
#[cfg(windows)]
use windows as system;

use crate::error::Error;

/// The one way to start a program or a compiler. When it returns, with an error too, none of the
/// program's processes is left.
pub fn execute(launch: &Launch<'_>, cancel: Cancel<'_>) -> Result<Execution, Error> {
    static MACHINE: RwLock<()> = RwLock::new(());
    if launch.is_alone {
        let _alone = MACHINE.write().unwrap_or_else(PoisonError::into_inner);
        execute_on_this_system(launch, cancel)
    } else {
        let _shared = MACHINE.read().unwrap_or_else(PoisonError::into_inner);
        execute_on_this_system(launch, cancel)
    }
}

fn execute_on_this_system(launch: &Launch<'_>, cancel: Cancel<'_>) -> Result<Execution, Error> {
    #[cfg(target_os = "linux")]
    if linux::is_usable() {
        return watch::execute::<linux::ProcessTree>(launch, cancel);
    }
    if launch.confinement.is_some() {
        check_isolation()?;
    }
    watch::execute::<system::Processes>(launch, cancel)
}

/// Says whether this system can confine a submission.
#[cfg(not(target_os = "linux"))]
pub fn check_isolation() -> Result<(), Error> {
    Err(Error::CannotIsolate(crate::error::NoIsolation::NotLinux))
}

#[cfg(not(target_os = "linux"))]
pub fn sees_denials() -> bool {
    false
}

/// Whether a program's stack has the size that it was linked with, whatever [`Launch::stack`] says.
pub const STACK_IS_LINKED: bool = cfg!(any(windows, target_os = "macos"));

/// The most bytes of stack that the user's shell lets a program be given.
pub fn cap_on_stacks() -> Option<u64> {
    #[cfg(unix)]
    if !STACK_IS_LINKED {
        return rustix::process::getrlimit(rustix::process::Resource::Stack).maximum;
    }
    None
}
