//! Signs that a failure may be the machine's or the isolation's. Such a failure gets no verdict.

use std::path::Path;

use super::source::{Code, Token};
use crate::error::Error;
use crate::process::{Ending, Execution};

/// What shells and version managers exit with when they cannot execute a program, or find it.
const LAUNCHERS_STATUSES: [i32; 2] = [126, 127];

/// How runtimes word what isolation answers to a forbidden call, in lower case.
const REFUSALS: [&str; 4] =
    ["permission denied", "accessdenied", "access denied", "runtime error 5 at"];

/// Folders that programs expect to write in, and that isolation closes as others use them too.
const SHARED_FOLDERS: [&str; 3] = ["/tmp", "/var/tmp", "/dev/shm"];

/// C's functions that write in those, whatever `TMPDIR` says.
const USING_SHARED_FOLDERS: [&str; 4] = ["tmpfile", "tmpnam", "shm_open", "sem_open"];

/// For a command, which may be a launcher with no program behind it.
pub fn check_launcher(failed: &Execution) -> Result<(), Error> {
    let has_started = failed.has_read_input || !failed.stdout.is_empty();
    match failed.ending {
        Ending::Exited(status) if LAUNCHERS_STATUSES.contains(&status) && !has_started => {
            let stderr = String::from_utf8_lossy(&failed.stderr);
            let first_words = stderr.trim().lines().next().unwrap_or_default().to_owned();
            Err(Error::NeverStarted { status, first_words })
        }
        _ => Ok(()),
    }
}

/// For an isolated execution.
pub fn check_permissions(failed: &Execution) -> Result<(), Error> {
    let is_refusal = |line: &&str| REFUSALS.iter().any(|words| line.to_lowercase().contains(words));
    match String::from_utf8_lossy(&failed.stderr).lines().rfind(is_refusal) {
        Some(line) if failed.has_died() => Err(Error::RefusedInIsolation { words: line.into() }),
        _ => Ok(()),
    }
}

/// For an isolated program, which may have died or given up without a word.
pub fn check_for_shared_folders(failed: &Execution, files: &[Code<'_>]) -> Result<(), Error> {
    let has_given_up = failed.ending == Ending::Exited(0) && failed.stdout.is_empty();
    if !failed.has_died() && !has_given_up {
        return Ok(());
    }
    let is_shared = |path: &str| SHARED_FOLDERS.iter().any(|it| Path::new(path).starts_with(it));
    let is_forbidden = |pair: &&[Token<'_>]| {
        USING_SHARED_FOLDERS.contains(&pair[0].text) && pair[1].text == "("
            || pair[0].text == "P_tmpdir"
            || pair[0].quoted().is_some_and(is_shared)
    };
    match files.iter().flat_map(|code| code.tokens.windows(2)).find(is_forbidden) {
        Some(pair) => Err(Error::ForbiddenInIsolation { name: pair[0].text.into() }),
        None => Ok(()),
    }
}
