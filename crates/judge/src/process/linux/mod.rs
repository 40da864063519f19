//! Executions on Linux, which can measure and end every descendant, and confine them.

mod calls;
mod disk;
mod file_calls;
mod isolation;
mod procfs;
mod seccomp;
mod spawn;
mod supervisor;
mod tree;

use std::sync::LazyLock;

pub use calls::can_listen as sees_denials;
pub use isolation::check_isolation;
use rustix::process::{Resource, getrlimit, setrlimit};
pub use tree::ProcessTree;

/// Sandboxes such as gVisor lack parts of Linux that this module needs, and `unix` serves them.
/// Setting `FIRENET_PORTABLE` has that module tried on any Linux.
pub fn is_usable() -> bool {
    static IS_USABLE: LazyLock<bool> = LazyLock::new(|| {
        std::env::var_os("FIRENET_PORTABLE").is_none()
            && procfs::own_peak() > 0
            && setrlimit(Resource::Locks, getrlimit(Resource::Locks)).is_ok()
    });
    *IS_USABLE
}
