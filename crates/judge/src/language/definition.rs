//! What each language's file has to say.

use std::process::Command;

use super::finding::{Fault, NotChecked};
use super::limits::Favour;
use super::remarks::{Hint, Note, Place, Warning};
use super::runner::CommandLine;
use super::source::{SourceFile, Sources};
use super::workshop::Workshop;
use crate::Error;

pub struct Language {
    /// In lower case, unless the case matters.
    pub extensions: &'static [&'static str],
    /// Whether a program starts in this file, given all those of the submission.
    pub is_entry: fn(&SourceFile, &[SourceFile]) -> bool,
    /// Changes the text and the names of the copies that are compiled. Lines keep their numbers.
    pub adapt: fn(&mut Sources),
    pub build: fn(&mut Workshop, crate::Cancel<'_>) -> Result<Built, Error>,
    /// Builds again, with checks for what is undefined.
    pub build_checked: fn(&Workshop, &Built, crate::Cancel<'_>) -> Result<Checked, NotChecked>,
    /// Reads the standard error of an execution, checked or not.
    pub read_crash: fn(&str, &Sources) -> Option<Trace>,
    /// Given the bytes allowed, makes a command say more about a crash, at any cost.
    pub retrace: Option<fn(&mut Command, u64)>,
    /// Looks through the source for what may explain a failure.
    pub hints: fn(&Sources) -> Vec<Hint>,
    pub runtime: Runtime,
}

/// What a language's runtime needs, so that only the program's own use is held against it.
pub struct Runtime {
    /// The commands that start it, without their version numbers.
    pub commands: &'static [&'static str],
    /// Resident MiB that are the runtime's, with room for its garbage.
    pub footprint: u64,
    pub favour: Option<Favour>,
    /// Given the bytes allowed, adds what goes before the command's own arguments.
    pub configure: fn(&mut Command, u64),
    /// What it prints when it refuses to allocate.
    pub out_of_memory: &'static [&'static str],
    /// Reads from standard error that a program died of something that no board is to blame for.
    pub cannot_run: fn(&[u8]) -> Option<Error>,
}

#[derive(Default)]
pub struct Built {
    pub line: CommandLine,
    pub notes: Vec<Note>,
    pub warnings: Vec<Warning>,
    /// The standard or the mode under which it compiled.
    pub dialect: &'static str,
    /// Variables that may be used before they are set, and where.
    pub suspects: Vec<(String, Place)>,
}

/// Builds that stop at the first fault, and differ only in what fills memory that was never set.
pub struct Checked {
    pub zeroed: CommandLine,
    pub patterned: Option<CommandLine>,
    /// Finds the first of a build's addresses that is in the submission.
    pub locate: fn(&Workshop, &CommandLine, &[String]) -> Option<Place>,
}

/// What a crash report says.
#[derive(Default)]
pub struct Trace {
    /// `None` for a crash that is well defined, such as an exception.
    pub fault: Option<Fault>,
    pub is_stack_overflow: bool,
    pub is_recursion_limit: bool,
    pub place: Option<Place>,
    /// The innermost calls, where the report has no lines for them.
    pub addresses: Vec<String>,
}

impl Language {
    /// For what a language has no use for.
    pub const DEFAULTS: Self = Self {
        extensions: &[],
        is_entry: |_, _| true,
        adapt: |_| {},
        build: |_, _| Ok(Built::default()),
        build_checked: |_, _, _| Err(NotChecked::NoSuchCheck),
        read_crash: |_, _| None,
        retrace: None,
        hints: |_| Vec::new(),
        runtime: Runtime::NONE,
    };
}

impl Runtime {
    pub const NONE: Self = Self {
        commands: &[],
        footprint: 0,
        favour: None,
        configure: |_, _| {},
        out_of_memory: &[],
        cannot_run: |_| None,
    };
}
