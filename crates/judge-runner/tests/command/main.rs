//! The binary, run as users run it.

mod docs;
#[cfg(target_os = "linux")]
mod environment;
#[cfg(target_os = "linux")]
mod explanations;
mod generate;
#[cfg(target_os = "linux")]
mod grade;
#[cfg(target_os = "linux")]
mod judge;
#[cfg(target_os = "linux")]
mod outputs;
mod pictures;
#[cfg(target_os = "linux")]
mod processes;
mod released;
mod setters;
mod solve;
#[cfg(target_os = "linux")]
mod submissions;
#[cfg(target_os = "linux")]
mod terminal;
#[cfg(target_os = "linux")]
mod timing;
mod validate;
mod ways;

use std::path::{Path, PathBuf};
use std::time::Duration;

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use tempfile::TempDir;

const BINARY: &str = env!("CARGO_BIN_EXE_firenet");

/// Long enough for any test on a busy machine. It only keeps a hang from being for ever.
const PATIENCE: Duration = Duration::from_secs(300);

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// `firenet` with these space-separated arguments, in the workspace's root.
fn firenet(arguments: &str) -> Command {
    let mut command = Command::new(BINARY);
    command
        .args(arguments.split_whitespace())
        .current_dir(root())
        .timeout(PATIENCE)
        .env_remove("CLICOLOR_FORCE");
    command
}

fn run(arguments: &str, input: impl Into<Vec<u8>>) -> Assert {
    firenet(arguments).write_stdin(input).assert()
}

/// The standard output of a run that must succeed.
fn output(arguments: &str, input: impl Into<Vec<u8>>) -> String {
    stdout(&run(arguments, input).success())
}

fn stdout(run: &Assert) -> String {
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

/// A new folder with these files.
fn folder_of(files: &[(&str, &[u8])]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    folder
}

/// A shell script, in which `$0` is `firenet`.
#[cfg(target_os = "linux")]
fn shell(script: &str) -> Assert {
    Command::new("sh").args(["-c", script, BINARY]).current_dir(root()).timeout(PATIENCE).assert()
}

/// `firenet`, open to Ctrl-C even if the tests are a background job, which ignores it.
#[cfg(target_os = "linux")]
fn interruptible() -> std::process::Command {
    let mut command = std::process::Command::new("env");
    command.args(["--default-signal=INT", BINARY]);
    command
}

/// Writes past the test harness, which would hide it.
#[cfg(target_os = "linux")]
fn say_left_out(what: &str) {
    let note = format!("left out {what}\n");
    std::io::Write::write_all(&mut std::io::stderr(), note.as_bytes()).unwrap();
}
