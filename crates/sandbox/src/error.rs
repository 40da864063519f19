//! Why a program could not be executed.

use std::io;
use std::path::PathBuf;

#[derive(Debug, thiserror::Error)]
pub enum SandboxError {
    #[error("cannot isolate a submission: {0}")]
    CannotIsolate(NoIsolation),
    #[error("cannot run {program}: {cause}")]
    Start { program: PathBuf, cause: io::Error },
    #[error("cannot make a scratch folder in {parent}: {cause}; TMPDIR says where they go")]
    MakeScratch { parent: PathBuf, cause: io::Error },
    #[error("cannot remove the scratch folder {path}: {cause}")]
    RemoveScratch { path: PathBuf, cause: io::Error },
    #[error("interrupted")]
    Interrupted,
    #[error("the system failed the judge: {0}")]
    System(io::Error),
}

/// Why a system cannot isolate a submission.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoIsolation {
    #[error("that takes Linux. Use a Linux virtual machine or, on Windows, WSL2")]
    NotLinux,
    #[error(
        "Linux's Landlock is not available here. Use Debian 12, Ubuntu 22.04 or another system \
         with Linux 5.15 or later, outside any container that hides Landlock"
    )]
    NoLandlock,
    #[error(
        "Linux's Landlock is turned off here. Add `landlock` to the list `lsm=` among the \
         kernel's boot options, and restart"
    )]
    LandlockIsOff,
    #[error(
        "Firenet cannot follow a program's processes here, as it does through `/proc`. Use it \
         outside this sandbox, and without FIRENET_PORTABLE"
    )]
    PartOfLinux,
    #[error(
        "Firenet has no filter of system calls for this processor. Use an x86-64 or a 64-bit Arm"
    )]
    UnknownProcessor,
}

impl From<io::Error> for SandboxError {
    fn from(cause: io::Error) -> Self {
        Self::System(cause)
    }
}
