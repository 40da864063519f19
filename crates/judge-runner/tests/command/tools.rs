//! Tests that need something which a machine may lack.

use std::io::Write;
use std::process::Command;

/// Gives `is_there`. If something is missing, the user is told, but in CI the test fails.
pub fn has(what: &str, is_there: bool) -> bool {
    if !is_there {
        assert!(std::env::var_os("FIRENET_TEST_ALL_LANGUAGES").is_none(), "{what} is missing");
        // Past the test harness, which would hide it.
        let note = format!("left out part of a test: this machine lacks {what}\n");
        std::io::stderr().write_all(note.as_bytes()).unwrap();
    }
    is_there
}

pub fn is_installed(tool: &str) -> bool {
    has(tool, Command::new(tool).arg("--version").output().is_ok())
}
