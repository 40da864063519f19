//! Why a search for a repair stopped early.

use firenet_program::execution::ExecuteError;
use firenet_toolchains::error::ToolchainError;

#[derive(Debug, thiserror::Error)]
pub enum RepairError {
    #[error(transparent)]
    Toolchain(#[from] ToolchainError),
    #[error(transparent)]
    Execute(#[from] ExecuteError),
}
