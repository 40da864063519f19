//! Why there is no verdict. Every layer uses this type, so it names nothing of theirs.

use std::io;
use std::path::PathBuf;

use firenet_program::denial::Denial;
use firenet_sandbox::error::SandboxError;

/// Firenet could not do its job. A verdict, CE included, is never one of these.
#[derive(Debug)]
pub enum Error {
    MissingTool {
        language: &'static str,
        tool: &'static str,
    },
    /// A compiler or an interpreter fails with no submission, or with one that is known to be right.
    BrokenTool {
        tool: PathBuf,
        said: String,
        works_unconfined: bool,
    },
    /// A project declares that it needs a newer version of a tool.
    OldTool {
        tool: PathBuf,
        version: String,
        wanted: String,
        said: String,
    },
    /// The command of `--run-with` is not installed.
    MissingInterpreter(PathBuf),
    /// A module that a program imports is not installed.
    MissingModule {
        language: &'static str,
        name: String,
    },
    /// Windows could not start a program, for want of a library.
    MissingDll,
    /// A program reads `/dev/stdin`, which online judges have and Windows lacks.
    NoDevStdin,
    /// A command exited as a shell does when it cannot start a program, and read no input.
    NeverStarted {
        status: i32,
        said: String,
    },
    /// A program or its build failed, after its confinement had kept it from this.
    Denied(Denial),
    /// A program that is being scored died or printed nothing, where denials cannot be seen.
    MayHaveBeenDenied,
    /// Nothing can be started from the temporary folder, which is mounted `noexec`.
    NoExec(PathBuf),
    /// A program may have run out of stack, only because the user's shell allows it this little.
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
    /// A folder holds two or more programs, which start in the files `entries`.
    SeveralPrograms {
        folder: PathBuf,
        entries: Vec<PathBuf>,
    },
    SubmissionTooLarge {
        path: PathBuf,
        most_mib: u64,
        most_files: usize,
    },
    /// A folder has no file of the name that the user gave for the program, or has several.
    NoSuchEntry(PathBuf),
    /// No source differs from what the teacher handed out.
    NoSubmission,
    /// The only program starts in this file, which is as the teacher handed it out.
    OnlyStartersProgram(PathBuf),
    /// Source that is being scored does not compile, and its author may not be at fault.
    DoubtfulRefusal {
        line: String,
        /// Those that were compiled together, if only some of them may be meant.
        files: Vec<String>,
    },
    /// An entry of a class is a link to that class's own folder, or to a folder around or in it.
    LinkToTheClass,
    CannotUnpack {
        name: PathBuf,
        cause: String,
    },
    ArchiveTooLarge {
        name: PathBuf,
        most_mib: u64,
        most_files: usize,
    },
    UnknownGradebook {
        path: PathBuf,
        most_mib: u64,
    },
    /// It is not clear which of these columns of a gradebook is to be filled.
    WhichColumn(Vec<String>),
    Read {
        path: PathBuf,
        cause: io::Error,
    },
    Sandbox(SandboxError),
}

impl Error {
    /// For `map_err`, where this file or folder is being read.
    pub(crate) fn reading(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Self {
        |cause| Self::Read { path: path.into(), cause }
    }
}

impl From<io::Error> for Error {
    fn from(cause: io::Error) -> Self {
        Self::Sandbox(cause.into())
    }
}

impl From<SandboxError> for Error {
    fn from(cause: SandboxError) -> Self {
        Self::Sandbox(cause)
    }
}
