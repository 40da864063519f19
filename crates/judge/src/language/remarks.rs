//! What can be said about a submission besides its verdict.

use super::options::NamedFiles;

/// A line of the user's own source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub file: String,
    /// From 1.
    pub line: usize,
    pub text: String,
}

/// Why source did not become a program.
#[derive(Clone, Debug, Default)]
pub struct Refusal {
    /// The compiler's own.
    pub words: Vec<u8>,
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
    Python2,
    NoMain,
    /// The compiler passed a limit of its own, or was killed.
    CompilerStopped(crate::process::Ending),
    /// The source names these files, and the judge was not told.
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
    /// A folder had several programs, and the one in this file was taken, for its name.
    Chose(String),
}

/// One of the few compiler warnings that are nearly always bugs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    pub file: String,
    pub line: usize,
    pub message: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Crash {
    pub is_stack_overflow: bool,
    /// Whether that was only Python's limit on depth, which a program may raise.
    pub is_recursion_limit: bool,
    /// The deepest that is in the submission.
    pub place: Option<Place>,
}
