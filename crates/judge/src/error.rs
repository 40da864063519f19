//! Why there is no verdict.

use std::io;
use std::path::PathBuf;

use firenet_parser::Diagnostic;

use crate::language::Refusal;

/// The job could not be done. What a submission does is never one of these, compiling aside.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the submission does not compile")]
    Compile(Refusal),
    #[error("{language} needs `{tool}`, which is not installed or not on PATH")]
    MissingTool { language: &'static str, tool: &'static str },
    /// It fails with no submission at all, and these are its first words.
    #[error("{} does not work here: {words}", tool.display())]
    BrokenTool { tool: PathBuf, words: String },
    #[error(
        "the Python module `{0}` is not installed; install it, or if it is part of the submission, \
         judge their folder or name its folder with --include"
    )]
    MissingModule(String),
    /// With the extensions that are known.
    #[error(
        "{} is neither an executable nor source that ends in .{}; \
         to judge a command, put it after `--`", .0.display(), .1.join(", .")
    )]
    UnknownKind(PathBuf, Vec<&'static str>),
    #[error("{} has no source that ends in .{}", .0.display(), .1.join(", ."))]
    NoSource(PathBuf, Vec<&'static str>),
    #[error(
        "{} holds {} programs, such as {} and {}; a folder is one submission, so leave one or name it `main`",
        folder.display(), entries.len(), entries[0].display(), entries[1].display()
    )]
    SeveralPrograms { folder: PathBuf, entries: Vec<PathBuf> },
    #[error("{} is too large: a submission may have {mib} MiB and {files} files", path.display())]
    TooLarge { path: PathBuf, mib: u64, files: usize },
    #[error("cannot isolate a submission, which takes Linux 6.12 or later with Landlock: {0}")]
    CannotIsolate(io::Error),
    #[error("cannot run {}: {cause}", program.display())]
    Start { program: PathBuf, cause: io::Error },
    #[error("cannot read {}: {cause}", path.display())]
    Read { path: PathBuf, cause: io::Error },
    #[error("cannot remove the scratch folder {}: {cause}", path.display())]
    Remove { path: PathBuf, cause: io::Error },
    #[error("{} has no .in files, and none named as in Polygon or kept in `in`", .0.display())]
    NoTests(PathBuf),
    #[error("the inputs in {} take more than {most_mib} MiB, the most that is audited", path.display())]
    TooManyTests { path: PathBuf, most_mib: u64 },
    #[error("{} is too large: tests may have {mib} MiB and {boards} boards in all", path.display())]
    TestsTooLarge { path: PathBuf, mib: u64, boards: usize },
    #[error("{}: {fault}", path.display())]
    MalformedTest { path: PathBuf, fault: Box<Diagnostic> },
    #[error("interrupted")]
    Interrupted,
    #[error("the system failed the judge: {0}")]
    System(#[from] io::Error),
}

impl Error {
    pub(crate) fn reading(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Self {
        |cause| Self::Read { path: path.into(), cause }
    }
}
