//! One execution of a program, under limits and confined. `docs/languages.md` says what confinement
//! stops, and `docs/systems.md` what differs between systems.
//!
//! It knows nothing of Fire Net or of languages. Its interface serves this workspace only.
//!
//! `watch` is the same everywhere. It drives the trait `Processes`, which `linux`, `unix` and
//! `windows` each implement. Only Linux's can confine.

#![doc(hidden)]

pub mod error;
pub mod execute;
pub mod interrupt;
pub mod launch;
#[cfg(target_os = "linux")]
mod linux;
mod processes;
pub mod scratch;
#[cfg(unix)]
mod unix;
mod usage;
mod watch;
#[cfg(windows)]
mod windows;
