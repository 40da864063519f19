//! The binary, run as users run it.

#[cfg(target_os = "linux")]
mod assignment;
#[cfg(target_os = "linux")]
mod cache;
#[cfg(target_os = "linux")]
mod class_report;
#[cfg(target_os = "linux")]
mod classes;
#[cfg(target_os = "linux")]
mod confinement;
#[cfg(target_os = "linux")]
mod decisions;
mod docs;
#[cfg(target_os = "linux")]
mod downloads;
#[cfg(target_os = "linux")]
mod explanations;
mod generate;
#[cfg(target_os = "linux")]
mod grade;
#[cfg(target_os = "linux")]
mod hidden_tests;
#[cfg(target_os = "linux")]
mod judge;
#[cfg(target_os = "linux")]
mod lacking;
mod limits;
mod manual;
#[cfg(not(target_os = "linux"))]
mod other_systems;
#[cfg(target_os = "linux")]
mod outputs;
mod package;
mod pictures;
#[cfg(target_os = "linux")]
mod regrading;
#[cfg(target_os = "linux")]
mod repair;
#[cfg(unix)]
mod run_with;
mod setters;
#[cfg(target_os = "linux")]
mod small_class;
mod solve;
#[cfg(target_os = "linux")]
mod stored;
#[cfg(target_os = "linux")]
mod submissions;
#[cfg(target_os = "linux")]
mod sweeps;
#[cfg(target_os = "linux")]
mod system;
#[cfg(target_os = "linux")]
mod terminal;
mod tools;
mod validate;
mod ways;

use std::path::{Path, PathBuf};
use std::time::Duration;

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use serde_json::Value;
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
    command.args(arguments.split_whitespace());
    as_a_user_runs(command)
}

fn as_a_user_runs(mut command: Command) -> Command {
    command.current_dir(root()).timeout(PATIENCE).env_remove("CLICOLOR_FORCE");
    // Cargo sets this, and every program that is started would search its folders.
    command.env_remove("LD_LIBRARY_PATH");
    command
}

fn run(arguments: &str, input: impl Into<Vec<u8>>) -> Assert {
    firenet(arguments).write_stdin(input).assert()
}

/// The standard output of a command that must succeed.
fn output(arguments: &str, input: impl Into<Vec<u8>>) -> String {
    stdout(&run(arguments, input).success())
}

fn stdout(ended: &Assert) -> String {
    String::from_utf8(ended.get_output().stdout.clone()).unwrap()
}

fn json_of(ended: &Assert) -> Value {
    serde_json::from_str(&stdout(ended)).unwrap_or_else(|_| panic!("{ended}"))
}

/// C that only the judged build takes. The checking builds would be most of the time of a test that is
/// not about hazards.
#[cfg(target_os = "linux")]
fn unchecked(source: &str) -> String {
    format!("#ifndef __OPTIMIZE__\n#error\n#endif\n{source}")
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
    let mut shell = Command::new("sh");
    shell.args(["-c", script, BINARY]);
    as_a_user_runs(shell).assert()
}
