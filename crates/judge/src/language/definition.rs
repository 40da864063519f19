//! What each language's file has to say.

use std::process::Command;

use super::workshop::{CommandLine, Workshop};
use crate::Error;

pub struct Language {
    /// In lower case, unless the case matters.
    pub extensions: &'static [&'static str],
    pub build: fn(&Workshop<'_>) -> Result<CommandLine, Error>,
    pub runtime: Runtime,
}

/// What a language's runtime needs, so that only the program's own use is held against it.
pub struct Runtime {
    /// The commands that start it, without their version numbers.
    pub commands: &'static [&'static str],
    /// Resident MiB that are the runtime's, with room for its garbage.
    pub footprint: u64,
    pub has_java_limits: bool,
    /// Given the bytes allowed, adds what goes before the command's own arguments.
    pub configure: fn(&mut Command, u64),
    /// What it prints when it refuses to allocate.
    pub out_of_memory: &'static [&'static str],
}

impl Runtime {
    pub const NONE: Self = Self {
        commands: &[],
        footprint: 0,
        has_java_limits: false,
        configure: |_, _| {},
        out_of_memory: &[],
    };
}
