//! Why there is no verdict.

use std::io;
use std::path::PathBuf;

use firenet_parser::Diagnostic;

/// The job could not be done. What a submission does is never one of these, compiling aside.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The compiler refused the source, in these words.
    #[error("the submission does not compile")]
    Compile(Vec<u8>),
    #[error("{language} needs `{tool}`, which is not installed or not on PATH")]
    MissingTool { language: &'static str, tool: &'static str },
    #[error(
        "{} is neither an executable nor source that ends in .c, .cpp, .rs, .py, .java or .go; \
         to judge a command, put it after `--`", .0.display()
    )]
    UnknownKind(PathBuf),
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
