//! Why a user's tests could not be loaded.

use std::io;
use std::path::PathBuf;

use firenet_parser::Diagnostic;

/// The most boards that all of a user's tests together may have.
pub(crate) const MOST_BOARDS: usize = 2_000_000;

#[derive(Debug, thiserror::Error)]
pub enum TestsError {
    #[error("cannot read {path}: {cause}")]
    Read { path: PathBuf, cause: io::Error },
    #[error("{0} has no .in files, and none named as in Polygon or kept in `in`")]
    NoTests(PathBuf),
    #[error("{path} is too large: tests may have {most_mib} MiB in all")]
    TooLarge { path: PathBuf, most_mib: u64 },
    #[error("{0} is too large: tests may have 2,000,000 boards")]
    TooManyBoards(PathBuf),
    #[error("{path}: {fault}")]
    Malformed { path: PathBuf, fault: Box<Diagnostic> },
}

impl TestsError {
    /// For `map_err`, where this file is being read.
    pub(crate) fn reading(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Self {
        |cause| Self::Read { path: path.into(), cause }
    }
}
