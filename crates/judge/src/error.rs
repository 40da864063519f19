//! Why there is no verdict. Every layer uses this type, so it names nothing of theirs.

use std::io;
use std::path::PathBuf;

use firenet_parser::Diagnostic;

/// Firenet could not do its job. A verdict, CE included, is never one of these.
#[derive(Debug)]
pub enum Error {
    MissingTool {
        language: &'static str,
        tool: &'static str,
    },
    /// The tool fails with no submission at all.
    BrokenTool {
        tool: PathBuf,
        first_words: String,
    },
    /// A Python module that is not installed.
    MissingModule(String),
    /// A command gave a shell's status for "cannot start it", with its input unread.
    NeverStarted {
        status: i32,
        first_words: String,
    },
    /// An isolated program died, and had said that it was refused permission.
    RefusedInIsolation {
        words: String,
    },
    /// An isolated program died or printed nothing, and its source names something that isolation
    /// forbids.
    ForbiddenInIsolation {
        name: String,
    },
    /// A program crashed as it would on running out of stack, and the hard limit on that is so low.
    StackCapped {
        kib: u64,
    },
    /// A file that is neither source nor an executable.
    UnknownKind {
        path: PathBuf,
        extensions: Vec<&'static str>,
    },
    NoSource {
        folder: PathBuf,
        extensions: Vec<&'static str>,
    },
    /// There are at least two `entries`.
    SeveralPrograms {
        folder: PathBuf,
        entries: Vec<PathBuf>,
    },
    SubmissionTooLarge {
        path: PathBuf,
        most_mib: u64,
        most_files: usize,
    },
    CannotIsolate(io::Error),
    Start {
        program: PathBuf,
        cause: io::Error,
    },
    Read {
        path: PathBuf,
        cause: io::Error,
    },
    MakeScratch {
        parent: PathBuf,
        cause: io::Error,
    },
    RemoveScratch {
        path: PathBuf,
        cause: io::Error,
    },
    NoTests(PathBuf),
    TestsTooLarge {
        path: PathBuf,
        most_mib: u64,
        most_boards: usize,
    },
    MalformedTest {
        path: PathBuf,
        fault: Box<Diagnostic>,
    },
    /// Programs cannot be executed under limits on this system.
    UnsupportedSystem,
    Interrupted,
    System(io::Error),
}

impl Error {
    pub(crate) fn reading(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Self {
        |cause| Self::Read { path: path.into(), cause }
    }
}

impl From<io::Error> for Error {
    fn from(cause: io::Error) -> Self {
        Self::System(cause)
    }
}
