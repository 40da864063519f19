//! All that is decided about an execution before it starts.

use std::path::{Path, PathBuf};
use std::process::Command;

use firenet_program::execution::Limits;

use crate::error::SandboxError;

pub struct Launch<'a> {
    /// Only its executable, arguments, directory and variables count. No variable is inherited.
    pub command: &'a Command,
    pub input: &'a [u8],
    pub limits: Limits,
    /// Bytes of address space for the stack of each thread. It is never unlimited, because glibc
    /// then gives only 2 MiB to each thread after the first.
    pub stack: u64,
    /// Bytes in any one file that it writes.
    pub largest_file: u64,
    pub confinement: Option<Confinement<'a>>,
    /// Whether it must be the judge's only execution while it lasts, compilers included.
    pub is_alone: bool,
}

/// A confined execution changes no file but its own, has no network, and signals no other process.
#[derive(Clone, Copy)]
pub struct Confinement<'a> {
    pub scratch: &'a Path,
    /// Such as a compiler's own cache.
    pub also_writable: Option<&'a Path>,
    /// If it is isolated, all that it may read besides the system's programs and libraries.
    pub readable: Option<&'a [PathBuf]>,
    pub is_a_compiler: bool,
    pub bounds: Bounds,
}

#[cfg(target_os = "linux")]
impl Confinement<'_> {
    pub(crate) fn is_isolated(&self) -> bool {
        self.readable.is_some()
    }

    pub(crate) fn writable(&self) -> impl Iterator<Item = &Path> {
        [self.scratch].into_iter().chain(self.also_writable)
    }
}

/// What keeps an isolated execution from taking the machine down. Tests lower these.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    /// Processes and threads, at one time.
    pub threads: usize,
    /// Bytes in all its files.
    pub disk: u64,
    /// The newest version of Landlock to use, if the kernel has it. Version 6 lacks nothing.
    pub landlock: u8,
}

impl Default for Bounds {
    fn default() -> Self {
        Self { threads: 512, disk: 512 << 20, landlock: 6 }
    }
}

impl Bounds {
    /// Cargo and Go start compilers on every core, and keep what they make of each dependency.
    pub fn for_a_compiler() -> Self {
        Self { threads: 4096, disk: 8 << 30, ..Self::default() }
    }
}

impl<'a> Launch<'a> {
    pub const LEAST_STACK: u64 = 256 << 20;
    const MOST_STACK: u64 = 1 << 30;

    pub fn new(command: &'a Command, input: &'a [u8], limits: Limits) -> Self {
        Self {
            command,
            input,
            limits,
            stack: limits.memory.clamp(Self::LEAST_STACK, Self::MOST_STACK),
            largest_file: 256 << 20,
            confinement: None,
            is_alone: false,
        }
    }

    pub(crate) fn cannot_start(&self, cause: std::io::Error) -> SandboxError {
        SandboxError::Start { program: self.command.get_program().into(), cause }
    }
}
