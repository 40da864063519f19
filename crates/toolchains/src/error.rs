//! Why a submission gets no verdict from its toolchain. A compile error is never one of these.

use std::io;
use std::path::PathBuf;

use firenet_program::execution::Denial;
use firenet_program::hazard::NotChecked;
use firenet_sandbox::error::SandboxError;

pub const JUDGE_UNCONFINED: &str =
    "If you trust it with your files and your network, give `--no-isolate`";

#[derive(Debug, thiserror::Error)]
pub enum ToolchainError {
    // The machine lacks something.
    #[error("{language} needs `{tool}`, which is not installed or not on PATH")]
    MissingTool { language: &'static str, tool: &'static str },
    #[error("{tool} does not work here, even with no submission or a right one{}", after_a_colon(.said))]
    BrokenTool { tool: PathBuf, said: String },
    #[error(
        "{tool} fails on a right program when it is confined, and works with `--no-isolate`{}",
        after_a_colon(.said)
    )]
    ToolNeedsFreedom { tool: PathBuf, said: String },
    #[error("{tool} is version {version}, and the project asks for {wanted}{}", after_a_colon(.said))]
    OldTool { tool: PathBuf, version: String, wanted: String, said: String },
    #[error("--run-with names `{0}`, which is not installed or not on PATH")]
    MissingInterpreter(PathBuf),
    #[error(
        "the {language} module `{name}` is not installed; install it, or if it is part of the \
         submission, judge their folder or name its folder with --include"
    )]
    MissingModule { language: &'static str, name: String },
    #[error("Windows cannot start it, as a DLL that it needs is not on PATH")]
    MissingDll,
    #[error(
        "it reads `/dev/stdin`, which online judges have and Windows lacks; \
         `readFileSync(0, 'utf8')` works on both"
    )]
    NoDevStdin,
    #[error(
        "it exited with status {status} before reading any input, as a launcher does that cannot \
         start its program{}",
        after_a_colon(.said)
    )]
    NeverStarted { status: i32, said: String },
    #[error(
        "no program can start from {0}, which is mounted `noexec`; set TMPDIR to another folder"
    )]
    NoExec(PathBuf),

    // The failure may not be the submission's own.
    #[error(
        "it failed, but that may be because its confinement kept it from {0}. {JUDGE_UNCONFINED}"
    )]
    Denied(Denial),
    #[error(
        "it died or printed nothing, and this system does not show whether its confinement was the \
         cause. {JUDGE_UNCONFINED}"
    )]
    MayHaveBeenDenied,
    #[error(
        "it crashed, perhaps for want of stack: `ulimit -Hs` is {kib} KiB here, and Firenet would \
         give it 256 MiB. Judge it from a shell that has no `ulimit -s`"
    )]
    StackCapped { kib: u64 },
    #[error(
        "it does not compile here, but may with other files, flags or libraries{}",
        after_a_colon(.line)
    )]
    MayCompileElsewhere { line: String },
    #[error(
        "{} do not compile together, but it may be that not all of them are meant{}",
        .files.join(", "),
        after_a_colon(.line)
    )]
    MayCompileApart { line: String, files: Vec<String> },

    // It is not clear what is to be built.
    #[error(
        "{path} is neither an executable nor source that ends in .{}; to judge a command, put it \
         after `--`, and for another language add `--run-with EXTENSION=COMMAND`",
        .extensions.join(", .")
    )]
    UnknownKind { path: PathBuf, extensions: Vec<&'static str> },
    #[error("{folder} has no source that ends in .{}", .extensions.join(", ."))]
    NoSource { folder: PathBuf, extensions: Vec<&'static str> },
    #[error("{0} is not text, or its encoding is not known; save it as UTF-8")]
    NotText(PathBuf),
    /// `entries` are the files in which they start. There are two or more.
    #[error(
        "{folder} holds {} programs, such as {} and {}; a folder is one submission, so name the one \
         to judge with --entry",
        .entries.len(),
        .entries[0].display(),
        .entries[1].display()
    )]
    SeveralPrograms { folder: PathBuf, entries: Vec<PathBuf> },
    #[error("{path} is too large: a submission may have {most_mib} MiB and {most_files} files")]
    SubmissionTooLarge { path: PathBuf, most_mib: u64, most_files: usize },
    #[error("--entry names {0}, and there is no such source file")]
    NoSuchEntry(PathBuf),
    #[error("no submission: no source differs from the starter files")]
    NoSubmission,
    #[error(
        "its only program starts in {0}, an unchanged starter file; if that is meant, give \
         `--entry {0}`"
    )]
    OnlyStartersProgram(PathBuf),

    #[error("cannot read {path}: {cause}")]
    Read { path: PathBuf, cause: io::Error },
    #[error(transparent)]
    Sandbox(#[from] SandboxError),
}

impl ToolchainError {
    /// For `map_err`, where this file or folder is being read.
    pub(crate) fn reading(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Self {
        |cause| Self::Read { path: path.into(), cause }
    }
}

impl From<ToolchainError> for NotChecked {
    fn from(error: ToolchainError) -> Self {
        match error {
            ToolchainError::Sandbox(SandboxError::Interrupted) => Self::Interrupted,
            _ => Self::CannotStart,
        }
    }
}

impl From<io::Error> for ToolchainError {
    fn from(cause: io::Error) -> Self {
        Self::Sandbox(cause.into())
    }
}

fn after_a_colon(words: &str) -> String {
    if words.is_empty() { String::new() } else { format!(": {words}") }
}
