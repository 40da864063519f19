//! Why a submission has no verdict.

use firenet_classroom::error::DownloadError;
use firenet_judge::error::ToolchainError;

#[derive(Debug, thiserror::Error)]
pub enum NotJudged {
    #[error(transparent)]
    Download(#[from] DownloadError),
    #[error(transparent)]
    Toolchain(#[from] ToolchainError),
}
