//! Signs that a failure may have been caused by the machine or by isolation, and not by the
//! submission. Such a failure gets no verdict, so each of these checks gives an error.

use std::path::Path;

use super::source::Code;
use crate::error::Error;
use crate::process::{Ending, Execution};

/// What shells and version managers exit with when they cannot execute a program, or find it.
const LAUNCHERS_STATUSES: [i32; 2] = [126, 127];

/// How runtimes word what isolation answers to a forbidden call, in lower case.
const REFUSALS: [&str; 5] =
    ["permission denied", "accessdenied", "access denied", "runtime error 5 at", NO_MOVES];

/// The first version of Landlock answers so if a file is moved to another folder.
const NO_MOVES: &str = "cross-device link";

/// Folders that programs expect to write in, and that isolation closes as others use them too.
const SHARED_FOLDERS: [&str; 3] = ["/tmp", "/var/tmp", "/dev/shm"];

/// C's functions that write in those, whatever `TMPDIR` says.
const USING_SHARED_FOLDERS: [&str; 4] = ["tmpfile", "tmpnam", "shm_open", "sem_open"];

/// For a command that the user typed, which may be a launcher with no program behind it.
pub fn check_launcher(failed: &Execution) -> Result<(), Error> {
    let has_started = failed.has_read_input || !failed.stdout.is_empty();
    match failed.ending {
        Ending::Exited(status) if LAUNCHERS_STATUSES.contains(&status) && !has_started => {
            let stderr = String::from_utf8_lossy(&failed.stderr);
            let first_line = stderr.trim().lines().next().unwrap_or_default().to_owned();
            Err(Error::NeverStarted { status, first_line })
        }
        _ => Ok(()),
    }
}

/// For an isolated execution.
pub fn check_permissions(failed: &Execution) -> Result<(), Error> {
    let is_refusal = |line: &&str| REFUSALS.iter().any(|words| line.to_lowercase().contains(words));
    match String::from_utf8_lossy(&failed.stderr).lines().rfind(is_refusal) {
        Some(line) if failed.has_died() => Err(Error::RefusedInIsolation { line: line.into() }),
        _ => Ok(()),
    }
}

/// For the output of an isolated compiler that failed.
pub fn check_for_moves_between_folders(output: &str) -> Result<(), Error> {
    match output.lines().find(|line| line.contains(NO_MOVES)) {
        Some(line) => Err(Error::RefusedInIsolation { line: line.into() }),
        None => Ok(()),
    }
}

/// For an isolated program, which may have died or given up without a word.
pub fn check_for_shared_folders(failed: &Execution, files: &[Code<'_>]) -> Result<(), Error> {
    let has_given_up = failed.ending == Ending::Exited(0) && failed.stdout.is_empty();
    if !failed.has_died() && !has_given_up {
        return Ok(());
    }
    let is_shared = |path: &str| SHARED_FOLDERS.iter().any(|it| Path::new(path).starts_with(it));
    for pair in files.iter().flat_map(|code| code.tokens.windows(2)) {
        let [token, next] = pair else { continue };
        let is_such_a_call = USING_SHARED_FOLDERS.contains(&token.text) && next.text == "(";
        let is_such_a_path = token.text == "P_tmpdir" || token.quoted().is_some_and(is_shared);
        if is_such_a_call || is_such_a_path {
            return Err(Error::ForbiddenInIsolation { name: token.text.into() });
        }
    }
    Ok(())
}
