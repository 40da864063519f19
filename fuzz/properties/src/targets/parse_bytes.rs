//! The reader, on any bytes at all.

use firenet_parser::{Diagnostic, formats_that_read};
use serde::{Deserialize, Serialize};

use crate::draw::boards;
use crate::reading::{Reading, written};
use crate::{Case, Choices, Command, Input};

/// No bytes cause a panic, every message points inside the input, and only what the writer would
/// write validates.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ParseBytes {
    input: Input,
    reading: Reading,
}

impl Case for ParseBytes {
    /// Four choices come before the file. `cargo xtask fuzz` puts them before each fixture.
    fn draw(choices: &mut Choices<'_>) -> Self {
        let format = boards::format(choices);
        let command = Command::draw(choices);
        let reading = Reading::draw(choices);
        let bytes = choices.rest().to_vec();
        Self { input: Input { format, command, bytes }, reading }
    }

    fn check(&self) {
        let Input { format, command, bytes } = &self.input;
        let outcome = self.reading.read(&self.input);
        let is_valid = *command == Command::Validate && outcome.diagnostics().next().is_none();
        if is_valid {
            let exact = written(format, &outcome.boards);
            // The ends are trimmed because a blank line may follow a grid's last board.
            assert_eq!(exact.trim_ascii_end(), bytes.trim_ascii_end(), "this should not validate");
        }
        if *command == Command::Solve && outcome.fault.is_some() {
            let is_whole = true;
            let suggested = formats_that_read(bytes, is_whole, false);
            assert!(!suggested.contains(format), "a format that fails would be suggested");
        }
        let lines = plain_lines(bytes);
        for diagnostic in outcome.diagnostics() {
            let line = diagnostic.line as usize;
            let column = diagnostic.column;
            // Each line and each character before the place takes at least a byte.
            let is_inside = line >= 1 && column >= 1 && (line - 1) + (column - 1) <= bytes.len();
            assert!(is_inside, "{diagnostic:?} is outside the input");
            if let Some(lines) = &lines {
                check_excerpt(lines[line - 1], diagnostic);
            }
        }
    }

    fn input(&self) -> Option<Input> {
        Some(self.input.clone())
    }
}

/// The lines of a file that has only printable ASCII and LF, in which a column is a byte.
fn plain_lines(bytes: &[u8]) -> Option<Vec<&str>> {
    if !bytes.iter().all(|byte| matches!(byte, b'\n' | b' '..=b'~')) {
        return None;
    }
    Some(str::from_utf8(bytes).ok()?.split('\n').collect())
}

/// The text around the place must be on that line and at that column.
fn check_excerpt(line: &str, diagnostic: &Diagnostic) {
    let (before, after) = line.split_at(diagnostic.column - 1);
    let excerpt = &diagnostic.excerpt;
    assert!(before.ends_with(excerpt.before.trim_start_matches("...")), "{diagnostic:?}");
    assert!(after.starts_with(excerpt.after.trim_end_matches("...")), "{diagnostic:?}");
}
