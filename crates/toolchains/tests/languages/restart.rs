//! Tests of what Firenet's own process was started with: its variables, signals and limits.

use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};

use firenet_program::execution::{Execution, Limits, Request};
use firenet_toolchains::building::{Submission, build};
use firenet_toolchains::error::ToolchainError;
use firenet_toolchains::options::BuildOptions;
use firenet_toolchains::program::Build;

use super::{Files, PATIENCE};

/// Tells a restarted test which of its parts to carry out.
const PART: &str = "FIRENET_TEST_PART";

/// Put before a command, it has the scripts in `bin` stand in for tools.
pub const OWN_TOOLS: &str = "PATH=$PWD/bin:$PATH";

/// Carries out a part of the calling test in a process of its own. A shell starts that with `before`
/// in front of its command, in a new folder with these files, which are all executable.
pub fn restarted(before: &str, files: &[(&str, &str)], part: impl FnOnce()) {
    const DONE: &str = "the part is done";
    if let Ok(chosen) = std::env::var(PART) {
        if chosen == before {
            part();
            println!("{DONE}");
        }
        return;
    }
    let folder = Files::new(files);
    for (name, _) in files {
        std::fs::set_permissions(folder.path(name), PermissionsExt::from_mode(0o755)).unwrap();
    }
    let test = std::thread::current().name().unwrap().to_owned();
    let mut shell = Command::new("sh");
    shell.arg("-c").arg(format!("{before} \"$0\" --exact {test} --include-ignored --nocapture"));
    shell.arg(std::env::current_exe().unwrap()).current_dir(folder.path(""));
    shell.env(PART, before).env_remove("LD_LIBRARY_PATH");
    let output = shell.stderr(Stdio::inherit()).output().unwrap();
    let said = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success() && said.contains(DONE), "{before}: {said}");
}

/// Whether a shell can carry out this script, which even CI may not let it.
pub fn is_possible(script: &str) -> bool {
    let is_restarted = std::env::var_os(PART).is_some();
    let works = || Command::new("sh").args(["-c", script]).output().unwrap().status.success();
    let is_possible = is_restarted || works();
    if !is_possible {
        super::say_left_out(script);
    }
    is_possible
}

/// A file's name, or a command after `--`, as the user would give it.
pub fn submission(words: &str) -> Submission {
    let Some(command) = words.strip_prefix("-- ") else { return Submission::Path(words.into()) };
    let mut words = command.split(' ').map(Into::into);
    Submission::Command { executable: words.next().unwrap(), arguments: words.collect() }
}

/// Builds and executes a submission that must compile, as the judge does with its first file.
pub fn tried(words: &str, options: &BuildOptions) -> Result<Execution, ToolchainError> {
    let Build::Ready(program) = build(&submission(words), options, &|| false)? else {
        panic!("{words} does not compile")
    };
    let request = Request::new(b"input\n", Limits::new(PATIENCE, 32));
    let execution = program.execute(request)?;
    if execution.has_given_up() {
        program.rule_out_the_machine(request, &execution, false)?;
    }
    Ok(execution)
}

/// What it prints, if it ends well.
pub fn printed_under(words: &str, options: &BuildOptions) -> String {
    super::text_of(tried(words, options).unwrap())
}

pub fn printed(words: &str) -> String {
    printed_under(words, &BuildOptions::default())
}

#[track_caller]
pub fn assert_no_verdict(words: &str, options: &BuildOptions, expected: &str) {
    let reason = tried(words, options).unwrap_err().to_string();
    assert!(reason.contains(expected), "{words}: {reason}");
}
