//! What can be said about a submission besides its verdict.

use firenet_program::execution::{Denial, Ending};
use firenet_program::place::Place;

use crate::options::NamedFiles;

/// Why source did not become a program.
#[derive(Clone, Debug, Default)]
pub struct Refusal {
    pub compiler_output: Vec<u8>,
    pub hints: Vec<Hint>,
}

/// A likely way out of a failure.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hint {
    MissingHeader(String),
    /// A header that only Windows has.
    WindowsHeader(String),
    MissingCrate(String),
    CratesNotFetched,
    /// Source that needs others, which are not part of a submission that is one file.
    MissingSource,
    /// These were compiled together, and it may be that only some of them are meant.
    BuiltTogether(Vec<String>),
    /// This file is not UTF-8, so each byte in its literals was taken for one character.
    UnknownEncoding(String),
    /// It was confined, on a system that does not show what it was kept from.
    MayHaveBeenDenied,
    Python2,
    NoMain,
    /// No Java class has a `main`.
    NoMainMethod,
    /// Go source that is in another package.
    NotPackageMain,
    /// The compiler exceeded a limit of its own, or was killed.
    CompilerStopped(Ending),
    /// The program used these files, and the judge was not told.
    NamedFiles(NamedFiles),
    /// The judge was told of this file, and found nothing in it.
    NothingWritten(String),
    Pause,
    Getch,
}

/// Something that was done to get a submission judged.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Note {
    /// These names, which only Visual Studio has, were supplied.
    VisualStudio(Vec<&'static str>),
    /// The source uses `name` and does not include its `header`, so that was included for it.
    IncludedHeader { name: String, header: &'static str },
    /// A folder had several programs, and the one in this file was taken, for its name.
    Chose(String),
    /// It was built without these sources of its folder.
    LeftOut(Vec<String>),
    /// It passed a file although it was kept from this.
    Denied(Denial),
}

/// One of the few compiler warnings that are nearly always bugs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    pub file: String,
    pub line: usize,
    /// The compiler's own.
    pub message: String,
    /// The function, if the warning is that it may give no result.
    pub function_missing_return: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Crash {
    pub is_stack_overflow: bool,
    /// Whether that was only Python's limit on depth, which a program may raise.
    pub is_recursion_limit: bool,
    /// The line of the innermost call that is in the submission.
    pub place: Option<Place>,
}
