//! Why a download, a student's work, a record or a teacher's table could not be read.

use std::io;
use std::path::PathBuf;

use crate::entry::Unread;

#[derive(Debug, thiserror::Error)]
pub enum DownloadError {
    #[error("cannot read {path}: {cause}")]
    Read { path: PathBuf, cause: io::Error },
    #[error("{path}: {why}")]
    Archive { path: PathBuf, why: Unread },
    #[error("the names of its attempts do not tell which is the last: {}", .0.join("; "))]
    UnorderedAttempts(Vec<String>),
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
pub enum PatternError {
    #[error(
        "expected canvas, moodle, blackboard, brightspace, folder, or a pattern with {{student}} or \
         {{id}}, such as `lab_3_{{id}}_{{file}}`"
    )]
    Nobody,
    #[error(
        "{0} cannot stand here: a pattern may have {{student}}, {{id}}, {{attempt}}, {{late}} and \
         {{file}}, each once"
    )]
    Part(String),
    #[error("the pattern is too long")]
    TooLong,
}

#[derive(Debug, thiserror::Error)]
pub enum RecordError {
    #[error("it is of version {0}, which a later Firenet wrote")]
    Version(u32),
    #[error("it is damaged ({0}); remove it, and that student is judged again")]
    Damaged(#[from] serde_json::Error),
}

#[derive(Debug, thiserror::Error)]
pub enum TableError {
    #[error(transparent)]
    Read(#[from] io::Error),
    #[error("it must be under {most_mib} MiB")]
    TooLarge { most_mib: u64 },
    #[error("it is not text, or its encoding is not known; save it as CSV in UTF-8")]
    NotText,
    #[error("line {line} has a quotation mark that is not closed where its cell ends")]
    Quote { line: usize },
    #[error("line {line} has {cells} cells, but there are {headings} headings")]
    Cells { line: usize, cells: usize, headings: usize },
    #[error("line {line} is above the headings; move them to the top")]
    AboveHeadings { line: usize },
}

#[derive(Debug, thiserror::Error)]
pub enum DecisionsError {
    #[error(transparent)]
    Table(#[from] TableError),
    #[error("it needs a line of headings, such as `submission,score,comment`")]
    NoHeadings,
    #[error("line {line} has the heading `{heading}`, but each must be another of {}, or begin with # for a column of your own", .known.join(", "))]
    Heading { line: usize, heading: String, known: &'static [&'static str] },
    #[error("line {line} is not in UTF-8; save it as CSV in UTF-8")]
    Encoding { line: usize },
    #[error(
        "line {line} is for `{name}`, and no row has that name; copy one from the column \
         `submission` of grades.csv{}",
        .like.as_ref().map(|like| format!(", such as `{like}`")).unwrap_or_default()
    )]
    Nobody { line: usize, name: String, like: Option<String> },
    #[error(
        "line {line} is for `{submission}`, as line {first_line} is; give each student one row"
    )]
    Twice { line: usize, first_line: usize, submission: String },
    #[error("line {line} has `{text}` under `{column}`; expected {expected}")]
    Cell { line: usize, column: &'static str, text: String, expected: &'static str },
}

#[derive(Debug, thiserror::Error)]
pub enum GradebookError {
    #[error(transparent)]
    Table(#[from] TableError),
    #[error(
        "it is neither Canvas's export, with the columns Student and ID, nor Moodle's grading \
         worksheet, with identifiers such as `Participant 12`; it must be CSV"
    )]
    Unknown,
    #[error("line {line} has the id {id}, as line {first_line} does")]
    SameId { line: usize, first_line: usize, id: String },
    #[error("the gradebook has no column for an assignment, such as `Fire Net (1234)`")]
    NoColumn,
    #[error("--column must name one of the gradebook's columns: {}", .0.join("; "))]
    WhichColumn(Vec<String>),
    #[error("the column `{heading}` cannot hold points, as {why}")]
    NotForPoints { heading: String, why: NotForPoints },
    #[error(
        "the download is from {0}, but Firenet fills only Canvas's export from Canvas's download, and \
         Moodle's worksheet from Moodle's"
    )]
    OtherSystem(String),
    #[error(
        "nobody in the download is in it: the download has {in_download}, and the gradebook has \
         {in_gradebook}; {must_agree}"
    )]
    Nobody { in_download: String, in_gradebook: String, must_agree: &'static str },
}

#[derive(Debug, thiserror::Error)]
pub enum NotForPoints {
    #[error("the assignment is graded on a scale; set it to points, and export it again")]
    Scale,
    #[error("line {line} has `{entry}` in it; set the assignment to points, and export it again")]
    Entry { line: usize, entry: String },
    #[error("the system does not take scores from it")]
    ReadOnly,
}
