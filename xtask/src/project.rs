//! Where things are, and how they are built.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is inside the workspace")
}

/// A shell in the workspace's root.
pub fn shell() -> Result<Shell> {
    let shell = Shell::new()?;
    shell.change_dir(root());
    Ok(shell)
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Unoptimised, and from the libraries that xtask itself was built with.
pub fn quickly_built_binary() -> Result<PathBuf> {
    executable(&["--bin", "firenet"])
}

pub fn release_binary() -> Result<PathBuf> {
    build(&["--package", "firenet"])
}

/// Builds one executable in release mode.
pub fn build(selection: &[&str]) -> Result<PathBuf> {
    executable(&[&["--release"], selection].concat())
}

/// Builds one executable and gives its path, wherever Cargo was told to put it.
fn executable(selection: &[&str]) -> Result<PathBuf> {
    let shell = shell()?;
    let messages =
        cmd!(shell, "cargo build --quiet --message-format=json-render-diagnostics {selection...}")
            .read()?;
    let messages =
        messages.lines().filter_map(|line| serde_json::from_str::<serde_json::Value>(line).ok());
    let mut executables =
        messages.filter_map(|message| message["executable"].as_str().map(PathBuf::from));
    executables.next_back().context("Cargo built no executable")
}

pub fn mib(bytes: u64) -> f64 {
    bytes as f64 / f64::from(1 << 20)
}

/// An error of the judge's, as the command would word it.
pub fn in_words(error: firenet_judge::Error) -> anyhow::Error {
    anyhow::Error::msg(firenet::error(&error))
}
