//! All that is decided about an execution before it starts.

use std::path::{Path, PathBuf};
use std::process::Command;

use super::execution::Limits;

pub struct Launch<'a> {
    /// Only its executable, arguments, directory and variables count. No variable is inherited.
    pub command: &'a Command,
    pub input: &'a [u8],
    pub limits: Limits,
    /// Bytes of address space for the stack of each thread. Were it unlimited, glibc would give all
    /// but the first 2 MiB.
    pub stack: u64,
    /// Bytes in any one file that it writes.
    pub largest_file: u64,
    pub confinement: Option<Confinement<'a>>,
    /// Whether it must be the judge's only execution while it lasts, compilers included.
    pub is_alone: bool,
}

/// What an isolated execution may touch, besides reading the system's programs and libraries.
#[derive(Clone, Copy)]
pub struct Confinement<'a> {
    pub readable: &'a [PathBuf],
    pub writable: &'a Path,
    /// Linkers need this, and Landlock cannot hold it to one folder.
    pub may_change_modes: bool,
}

impl<'a> Launch<'a> {
    pub const LEAST_STACK: u64 = 256 << 20;

    pub fn new(command: &'a Command, input: &'a [u8], limits: Limits) -> Self {
        Self {
            command,
            input,
            limits,
            stack: limits.memory.clamp(Self::LEAST_STACK, 1 << 30),
            largest_file: 256 << 20,
            confinement: None,
            is_alone: false,
        }
    }
}
