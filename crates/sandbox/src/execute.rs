//! Executing a program in the way that this system allows.

use std::sync::{PoisonError, RwLock};

use firenet_program::execution::{Cancel, Execution};

use crate::error::SandboxError;
use crate::launch::Launch;
use crate::watch;

#[cfg(target_os = "linux")]
use crate::linux::{calls, isolation, procfs, tree::ProcessTree};
#[cfg(unix)]
use crate::unix::group::ProcessGroup as UsualProcesses;
#[cfg(windows)]
use crate::windows::job::Job as UsualProcesses;

/// The one way to start a program or a compiler. When it returns, with an error too, none of the
/// program's processes is left.
pub fn execute(launch: &Launch<'_>, cancel: Cancel<'_>) -> Result<Execution, SandboxError> {
    static MACHINE: RwLock<()> = RwLock::new(());
    if launch.is_alone {
        let _alone = MACHINE.write().unwrap_or_else(PoisonError::into_inner);
        execute_on_this_system(launch, cancel)
    } else {
        let _shared = MACHINE.read().unwrap_or_else(PoisonError::into_inner);
        execute_on_this_system(launch, cancel)
    }
}

fn execute_on_this_system(
    launch: &Launch<'_>,
    cancel: Cancel<'_>,
) -> Result<Execution, SandboxError> {
    #[cfg(target_os = "linux")]
    if procfs::is_usable() {
        return watch::execute_as::<ProcessTree>(launch, cancel);
    }
    if launch.confinement.is_some() {
        check_isolation()?;
    }
    watch::execute_as::<UsualProcesses>(launch, cancel)
}

/// Says whether this system can confine a submission.
pub fn check_isolation() -> Result<(), SandboxError> {
    #[cfg(target_os = "linux")]
    return isolation::check();
    #[cfg(not(target_os = "linux"))]
    Err(SandboxError::CannotIsolate(crate::error::NoIsolation::NotLinux))
}

/// Whether an execution lists what its confinement kept it from.
pub fn sees_denials() -> bool {
    #[cfg(target_os = "linux")]
    return calls::can_listen();
    #[cfg(not(target_os = "linux"))]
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
