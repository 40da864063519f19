//! What the reader has to say about a place in its input.

use crate::line::Line;

/// Why reading stopped.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The bytes could not be read.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// The text is not boards in this format.
    #[error(transparent)]
    Malformed(#[from] Box<Diagnostic>),
}

/// An error, a warning or a breach of the statement, and its place.
///
/// Only the excerpt holds text from the input, and that may hold control characters.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {message}")]
#[non_exhaustive]
pub struct Diagnostic {
    /// What kind of thing was found, such as `row-too-long`.
    pub code: &'static str,
    /// The cause, in a sentence without a full stop.
    pub message: String,
    /// The line, from 1.
    pub line: u64,
    /// The character in the line, from 1. It may be one past the last.
    pub column: usize,
    /// The board being read, from 1; after the last board, that one.
    pub board: u64,
    /// The text around the place.
    pub excerpt: Excerpt,
    /// A few words to put beside a caret.
    pub label: String,
    /// What to do about it.
    pub help: Option<String>,
    /// 1, or more if later [notes](crate::Reader::take_notes) with this code were only counted.
    pub occurrences: u64,
}

/// Part of a line, cut at the place. `...` stands for what was left out of a long one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Excerpt {
    /// The text before the place.
    pub before: String,
    /// The text from the place on.
    pub after: String,
}

/// An error in the text. It is boxed so that a `Result` stays small.
pub(crate) type Fault = Box<Diagnostic>;

/// The most notes that wait in full. Any input, however long, then takes a few MiB of them at most.
pub(crate) const MAX_NOTES: usize = 1 << 14;

/// The warnings and breaches that have not been taken yet.
#[derive(Default)]
pub(crate) struct Notes {
    waiting: Vec<Diagnostic>,
}

impl Notes {
    /// Beyond [`MAX_NOTES`], one note is kept for each code, and it counts the later ones.
    pub fn push(&mut self, note: Diagnostic) {
        let mut beyond_limit = self.waiting.iter_mut().skip(MAX_NOTES);
        match beyond_limit.find(|earlier| earlier.code == note.code) {
            Some(earlier) => earlier.occurrences += 1,
            None => self.waiting.push(note),
        }
    }

    pub fn take(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.waiting)
    }
}

/// The most characters that an excerpt has on each side of the place.
const EXCERPT_REACH: usize = 36;

/// A place in the input, from which a [`Diagnostic`] can be made.
#[derive(Clone, Copy)]
pub(crate) struct Place<'a> {
    pub line: &'a Line,
    /// The character in the line, from 0.
    pub index: usize,
    /// From 1.
    pub board: u64,
}

impl Place<'_> {
    /// Another place on the same line.
    pub fn at(self, index: usize) -> Self {
        Self { index, ..self }
    }

    pub fn diagnostic(
        self,
        code: &'static str,
        message: impl Into<String>,
        label: impl Into<String>,
    ) -> Diagnostic {
        Diagnostic {
            code,
            message: message.into(),
            line: self.line.number,
            column: self.index + 1,
            board: self.board,
            excerpt: self.excerpt(),
            label: label.into(),
            help: None,
            occurrences: 1,
        }
    }

    fn excerpt(self) -> Excerpt {
        let text = &self.line.text;
        let start = self.index.saturating_sub(EXCERPT_REACH);
        let end = text.len().min(self.index + EXCERPT_REACH);
        let mut before = String::from_iter(&text[start..self.index]);
        let mut after = String::from_iter(&text[self.index..end]);
        if start > 0 {
            before.insert_str(0, "...");
        }
        if end < text.len() {
            after.push_str("...");
        }
        Excerpt { before, after }
    }
}

impl Diagnostic {
    pub(crate) fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }
}
