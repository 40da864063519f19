//! Where things are, and how they are built.

use std::path::{Path, PathBuf};
use std::time::Duration;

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

/// Builds `firenet` unoptimised, which reuses the libraries that xtask itself was built with.
pub fn quickly_built_binary() -> Result<PathBuf> {
    build(&["--bin", "firenet"])
}

pub fn release_binary() -> Result<PathBuf> {
    build(&["--release", "--package", "firenet"])
}

/// Builds one executable and gives its path. Cargo is asked for the path, since the user may have
/// moved the target folder.
pub fn build(arguments: &[&str]) -> Result<PathBuf> {
    let shell = shell()?;
    let messages =
        cmd!(shell, "cargo build --quiet --message-format=json-render-diagnostics {arguments...}")
            .read()?;
    messages.lines().rev().find_map(executable_in).context("Cargo built no executable")
}

fn executable_in(cargo_message: &str) -> Option<PathBuf> {
    let message: serde_json::Value = serde_json::from_str(cargo_message).ok()?;
    message["executable"].as_str().map(PathBuf::from)
}

pub fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}

pub fn mib(bytes: u64) -> f64 {
    bytes as f64 / f64::from(1 << 20)
}
