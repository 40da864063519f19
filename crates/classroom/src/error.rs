//! Why a download, a student's work or a gradebook could not be read.

use std::io;
use std::path::PathBuf;

#[derive(Debug, thiserror::Error)]
pub enum DownloadError {
    #[error("cannot read {path}: {cause}")]
    Read { path: PathBuf, cause: io::Error },
    #[error("a link that leads to other students' work")]
    LinkToTheClass,
    #[error("cannot unpack {name}: {cause}")]
    CannotUnpack { name: PathBuf, cause: String },
    #[error("{name} is too large: it may unpack to {most_mib} MiB and {most_files} files")]
    TooLarge { name: PathBuf, most_mib: u64, most_files: usize },
    #[error("cannot write a temporary copy: {0}; TMPDIR says where it goes")]
    Copy(io::Error),
}

impl DownloadError {
    /// For `map_err`, where this file or folder is being read.
    pub(crate) fn reading(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Self {
        |cause| Self::Read { path: path.into(), cause }
    }
}

impl From<io::Error> for DownloadError {
    fn from(cause: io::Error) -> Self {
        Self::Copy(cause)
    }
}

#[derive(Debug, thiserror::Error)]
pub enum GradebookError {
    #[error("{0}")]
    Read(io::Error),
    #[error("a gradebook must be under {most_mib} MiB")]
    TooLarge { most_mib: u64 },
    #[error("it is not text, or its encoding is not known; save it as CSV in UTF-8")]
    NotText,
    #[error(
        "it is neither Canvas's export, with the columns Student and ID, nor Moodle's grading \
         worksheet, with identifiers and a maximum grade; it must be CSV"
    )]
    Unknown,
    #[error("the gradebook has no column for an assignment, such as `Fire Net (1234)`")]
    NoColumn,
    #[error("--column must name one of the gradebook's columns: {}", .0.join("; "))]
    WhichColumn(Vec<String>),
}
