//! Why a submission has no verdict.

use firenet_classroom::error::DownloadError;
use firenet_program::execute::ExecuteError;
use firenet_toolchains::error::ToolchainError;

#[derive(Debug, thiserror::Error)]
pub enum NotJudged {
    #[error(transparent)]
    Download(#[from] DownloadError),
    #[error(transparent)]
    Toolchain(#[from] ToolchainError),
    #[error(transparent)]
    Execute(#[from] ExecuteError),
}
