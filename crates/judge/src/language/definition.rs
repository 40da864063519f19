//! What the judge needs to know of a language. Each language's file fills this in.

use std::process::Command;
use std::time::Duration;

use firenet_program::execute::Cancel;

use super::build::{Builder, Built, CommandLine, Copies, NotBuilt};
use super::checking::{CheckingBuilds, NotChecked, ReadCrash};
use super::edits::Style;
use super::program::Program;
use super::remarks::Hint;
use super::source::{SourceFile, Sources, Syntax};
use crate::error::ToolchainError;

pub type BuildChecking = fn(&Builder, &Built, Cancel<'_>) -> Result<CheckingBuilds, NotChecked>;

pub struct Language {
    /// In lower case, unless the case matters.
    pub extensions: &'static [&'static str],
    pub syntax: &'static Syntax,
    /// Whether a program starts in this file, given all those of the submission.
    pub is_entry: fn(&SourceFile, &[SourceFile]) -> bool,
    /// The sources that the compiler is given too, if the entry does not build alone.
    pub other_sources: fn(&Sources) -> Vec<&SourceFile>,
    /// An entry may build alone and still need them. This is given it as built alone, and then as
    /// built with them.
    pub needs_others: fn(&Program, &Program, Cancel<'_>) -> bool,
    /// The names that a file gives to others. With `None`, no file is left out for its errors.
    pub defined_names: Option<fn(&SourceFile) -> Vec<&str>>,
    /// A program that prints 1, in any version of the language.
    pub known_right: &'static str,
    /// The name and the text of a project's file for that program, if the submission has one.
    pub known_project: fn(&Sources) -> Option<(&'static str, String)>,
    /// Changes the text and the names of the copies that are compiled. Lines keep their numbers.
    pub adapt: fn(&mut Sources),
    pub build: fn(&mut Builder, Cancel<'_>) -> Result<Built, NotBuilt>,
    /// Builds again, with checks for what is undefined.
    pub build_checking: BuildChecking,
    pub read_crash: ReadCrash,
    /// Sets a command up for a second execution after a crash, in which it says where it crashed,
    /// however slowly. It is given the bytes that a recursion may use. Without this, the checking
    /// build finds the line.
    pub retrace: Option<fn(&mut Command, u64)>,
    /// Looks through the source for what may explain a failure.
    pub hints: fn(&Sources) -> Vec<Hint>,
    /// `None` if its source is not repaired.
    pub editing: Option<Editing>,
    pub runtime: Runtime,
}

/// How a language's source is edited, and how many edited copies are built at once.
pub struct Editing {
    pub style: Style,
    pub build_copies: BuildCopies,
    /// More processor time than its runtime needs to start.
    pub start_time: Duration,
}

/// Gives a command for each copy, or `None` for one that does not compile. It may give `None` for
/// all: not every source can be built in this way.
pub type BuildCopies = fn(&mut Copies<'_>) -> Result<Vec<Option<CommandLine>>, ToolchainError>;

/// What a language's runtime needs, so that only the program's own use is held against it.
pub struct Runtime {
    /// The language, for those that some judges give more than others.
    pub name: &'static str,
    /// The commands that start it, without their version numbers.
    pub commands: &'static [&'static str],
    /// Picks its time and its MiB of memory from a problem's limits.
    pub limits: fn(&firenet_parser::Limits) -> (Duration, u64),
    /// Resident MiB that are the runtime's, with room for its garbage.
    pub footprint: u64,
    /// Given the bytes allowed, adds what goes before the command's own arguments.
    pub configure: fn(&mut Command, u64),
    /// The variable that says where its code is, if that is otherwise the current folder.
    pub search_path: Option<&'static str>,
    /// What it prints when it refuses to allocate.
    pub out_of_memory: &'static [&'static str],
    /// Reads standard error, to see whether a program died of something that is not installed.
    pub lacks: fn(&str) -> Option<ToolchainError>,
    /// Reads standard error, for a likely way out of a crash.
    pub hint: fn(&str) -> Option<Hint>,
}

impl Language {
    /// What a language gets for the fields that it does not set, and what a command gets for all.
    pub const DEFAULTS: Self = Self {
        extensions: &[],
        syntax: &Syntax::LIKE_C,
        is_entry: |_, _| true,
        adapt: |_| {},
        build: |_, _| Err(NotBuilt::refused("", [])),
        build_checking: |_, _, _| Err(NotChecked::NoSuchCheck),
        read_crash: |_, _| None,
        retrace: None,
        other_sources: |_| Vec::new(),
        needs_others: |_, _, _| true,
        defined_names: None,
        known_right: "",
        known_project: |_| None,
        hints: |_| Vec::new(),
        editing: None,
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
        lacks: |_| None,
        hint: |_| None,
    };
}
