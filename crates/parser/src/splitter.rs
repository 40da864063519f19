//! Characters to lines.

use crate::line::Line;

/// Gathers characters into lines, whatever ends them.
pub struct Splitter {
    pub line: Line,
    /// How many carriage returns were just read. The first ended a line. The others end blank lines
    /// unless a line feed follows, because a file that was converted twice has CR CR LF.
    carriage_returns: u64,
}

/// What a character did.
pub enum Step {
    Continued,
    /// It ended the line. Call [`Splitter::next_line`] when done with that.
    Ended,
    /// It showed that an earlier carriage return ended a blank line, and was not taken. Deal with
    /// that line, and then offer the character again.
    BlankLineFirst,
}

impl Splitter {
    pub fn new() -> Self {
        Self { line: Line { number: 1, text: Vec::new() }, carriage_returns: 0 }
    }

    /// Whether the last line has ended for certain, and the next has not begun.
    pub fn is_between_lines(&self) -> bool {
        self.line.text.is_empty() && self.carriage_returns == 0
    }

    #[inline]
    pub fn push(&mut self, character: char) -> Step {
        let returns_before = std::mem::take(&mut self.carriage_returns);
        match character {
            '\r' => {
                self.carriage_returns = returns_before + 1;
                if returns_before == 0 { Step::Ended } else { Step::Continued }
            }
            '\n' if returns_before > 0 => Step::Continued,
            _ if returns_before > 1 => {
                self.carriage_returns = returns_before - 1;
                Step::BlankLineFirst
            }
            // LF, VT, FF, and Unicode's NEL, LS and PS.
            '\n' | '\x0b' | '\x0c' | '\u{85}' | '\u{2028}' | '\u{2029}' => Step::Ended,
            _ => {
                self.line.text.push(character);
                Step::Continued
            }
        }
    }

    pub fn next_line(&mut self) {
        self.line.text.clear();
        self.line.number += 1;
    }
}
