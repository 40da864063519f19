//! Executions on Linux, which can measure and end every descendant, and isolate them.

mod disk;
mod isolation;
mod procfs;
mod seccomp;
mod spawn;
mod tree;

use std::sync::LazyLock;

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
