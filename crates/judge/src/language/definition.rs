//! What each language's file has to say.

use std::process::Command;
use std::time::Duration;

use super::build::{Builder, Built, NotBuilt};
use super::checking::{CheckingBuilds, NotChecked, ReadCrash};
use super::remarks::Hint;
use super::source::{SourceFile, Sources, Syntax};
use crate::process::Cancel;

pub type BuildChecking = fn(&Builder, &Built, Cancel<'_>) -> Result<CheckingBuilds, NotChecked>;

pub struct Language {
    /// In lower case, unless the case matters.
    pub extensions: &'static [&'static str],
    pub syntax: &'static Syntax,
    /// Whether a program starts in this file, given all those of the submission.
    pub is_entry: fn(&SourceFile, &[SourceFile]) -> bool,
    /// Changes the text and the names of the copies that are compiled. Lines keep their numbers.
    pub adapt: fn(&mut Sources),
    pub build: fn(&mut Builder, Cancel<'_>) -> Result<Built, NotBuilt>,
    /// Builds again, with checks for what is undefined.
    pub build_checking: BuildChecking,
    pub read_crash: ReadCrash,
    /// Given the bytes allowed, makes a command say more about a crash, at any cost.
    pub retrace: Option<fn(&mut Command, u64)>,
    /// Looks through the source for what may explain a failure.
    pub hints: fn(&Sources) -> Vec<Hint>,
    pub runtime: Runtime,
}

/// What a language's runtime needs, so that only the program's own use is held against it.
pub struct Runtime {
    /// The language, for those that some judges give more than others.
    pub name: &'static str,
    /// The commands that start it, without their version numbers.
    pub commands: &'static [&'static str],
    /// Its time and its MiB of memory, out of a problem's.
    pub limits: fn(&firenet_parser::Limits) -> (Duration, u64),
    /// Resident MiB that are the runtime's, with room for its garbage.
    pub footprint: u64,
    /// Given the bytes allowed, adds what goes before the command's own arguments.
    pub configure: fn(&mut Command, u64),
    /// The variable that says where its code is, if that is otherwise the current folder.
    pub search_path: Option<&'static str>,
    /// What it prints when it refuses to allocate.
    pub out_of_memory: &'static [&'static str],
    /// Reads from standard error that a program died of what a compiler would have found.
    pub cannot_run: fn(&[u8]) -> Option<NotBuilt>,
}

impl Language {
    /// For what a language has no use for.
    pub const DEFAULTS: Self = Self {
        extensions: &[],
        syntax: &Syntax::LIKE_C,
        is_entry: |_, _| true,
        adapt: |_| {},
        build: |_, _| Err(NotBuilt::refused("", [])),
        build_checking: |_, _, _| Err(NotChecked::NoSuchCheck),
        read_crash: |_, _| None,
        retrace: None,
        hints: |_| Vec::new(),
        runtime: Runtime::NONE,
    };
}

impl Runtime {
    pub const NONE: Self = Self {
        name: "",
        commands: &[],
        limits: |limits| limits.native,
        footprint: 0,
        configure: |_, _| {},
        search_path: None,
        out_of_memory: &[],
        cannot_run: |_| None,
    };
}
