//! What executes a program: the processor alone, an interpreter or a virtual machine.

use crate::error::ToolchainError;
use crate::remarks::Hint;

/// What a language's runtime needs, so that only the program's own use is held against it.
pub struct Runtime {
    /// The commands that start it, without their version numbers.
    pub commands: &'static [&'static str],
    pub limits_for: LimitsFor,
    /// Resident MiB that are the runtime's, with room for its garbage.
    pub footprint: u64,
    /// Given the bytes allowed, gives what goes before the command's own arguments.
    pub flags: fn(u64) -> Vec<String>,
    pub variables: &'static [(&'static str, &'static str)],
    /// The variable that says where its code is, if that is otherwise the current folder.
    pub search_path: Option<&'static str>,
    /// What it prints when it refuses to allocate.
    pub out_of_memory: &'static [&'static str],
    /// Reads standard error, to see whether a program died of something that is not installed.
    pub lacks: fn(&str) -> Option<ToolchainError>,
    /// Reads standard error, for a likely way out of a crash.
    pub hint: fn(&str) -> Option<Hint>,
}

/// Which of a problem's limits apply. Some judges give Java and Python more than other languages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LimitsFor {
    Native,
    Java,
    Python,
}

impl Runtime {
    pub const NONE: Self = Self {
        commands: &[],
        limits_for: LimitsFor::Native,
        footprint: 0,
        flags: |_| Vec::new(),
        variables: &[],
        search_path: None,
        out_of_memory: &[],
        lacks: |_| None,
        hint: |_| None,
    };
}
