//! The streaming reader, which decides when to ask its source for more.

use std::io::Read;

use firenet_board::Board;

use crate::buffer::BUFFER_SIZE;
use crate::diagnostic::MAX_NOTES;
use crate::grammar::{State, TrailingText};
use crate::scanner::Scanner;
use crate::{Chunk, Diagnostic, Format, ReadError};

/// A byte makes at most two notes. With reads this small, a caller that takes the notes after each
/// read never has [`MAX_NOTES`] waiting, and so gets each one in full.
const STRICT_READ_SIZE: usize = MAX_NOTES / 4;

/// Reads boards from bytes, as tolerantly as `docs/input.md` describes.
///
/// As an iterator it gives each board, then at most one error. It never asks its source for more
/// while it holds a whole board, and its memory is bounded by the largest board.
///
/// A closing `0` ends the iteration at once, so that a terminal is not kept waiting. In a format
/// that has none, the iterator reads on to the next text, which is an error if it is one more row.
pub struct Reader<R> {
    source: R,
    scanner: Scanner,
    /// An error that waits until the boards before it have been taken.
    pending_error: Option<ReadError>,
}

impl<R: Read> Reader<R> {
    /// Reads `source`, which needs no buffering.
    pub fn new(source: R, format: &'static Format) -> Self {
        Self { source, scanner: Scanner::new(format), pending_error: None }
    }

    /// Reads `O` as an open cell with a blockhouse, and skips lines that begin with `//`. In the
    /// main format the size lines may then be left out, as in [`Format::GRID`].
    #[must_use]
    pub fn with_blockhouses(mut self) -> Self {
        self.scanner.grammar.reads_blockhouses = true;
        self
    }

    /// Makes a [note](Self::take_notes) of every breach of the statement, however harmless.
    #[must_use]
    pub fn strict(mut self) -> Self {
        self.scanner.grammar.strict = true;
        self
    }

    /// Chooses how bytes are looked at, which must change no result.
    #[cfg(feature = "tuning")]
    #[doc(hidden)]
    #[must_use]
    pub fn on_path(mut self, path: crate::Path) -> Self {
        self.scanner.path = path;
        self
    }

    /// Asks the source for bytes at most once, and gives the boards that those complete, which may
    /// be none. Gives `None` once the last board has been taken, without looking at what follows:
    /// that is for [`finish`](Self::finish). An error comes after all the boards before it.
    pub fn read_some(&mut self) -> Result<Option<Vec<Chunk>>, ReadError> {
        if self.scanner.grammar.ready.is_empty() {
            if let Some(error) = self.pending_error.take() {
                return Err(error);
            }
            if self.scanner.grammar.is_past_last_board() {
                return Ok(None);
            }
            self.pending_error = self.read_once(State::AfterLastBoard).err();
        }
        Ok(Some(std::mem::take(&mut self.scanner.grammar.ready).into()))
    }

    /// As [`read_some`](Self::read_some), but may give boards as [`Chunk::Tiny`] or
    /// [`Chunk::Small`], which is many times faster and loses their size.
    pub fn read_some_packed(&mut self) -> Result<Option<Vec<Chunk>>, ReadError> {
        self.scanner.may_pack = true;
        let chunks = self.read_some();
        self.scanner.may_pack = false;
        chunks
    }

    /// After the last board, reads on to the next text or to the end of the input. Text there earns
    /// a [note](Self::take_notes). If it is one more row it is an error instead, even if the
    /// iterator has already given that error.
    pub fn finish(&mut self) -> Result<(), ReadError> {
        // The buffer may hold the text already, and then the source need not be waited for.
        if self.scanner.grammar.state == State::AfterLastBoard {
            self.scanner.scan_until(State::Done)?;
        }
        while self.scanner.grammar.state == State::AfterLastBoard {
            self.fill_and_scan(State::Done)?;
        }
        match &self.scanner.grammar.trailing_text {
            Some(TrailingText::ExtraRow(fault)) => Err(fault.clone().into()),
            Some(TrailingText::Ignored) | None => Ok(()),
        }
    }

    /// Takes the warnings so far, and for a [strict](Self::strict) reader the breaches. Once 16,384
    /// are waiting, one more of each kind is kept, and [counts](Diagnostic::occurrences) the rest.
    pub fn take_notes(&mut self) -> Vec<Diagnostic> {
        self.scanner.grammar.notes.take()
    }

    /// The number of boards that the file announces, once that line has been read.
    pub fn declared_boards(&self) -> Option<usize> {
        self.scanner.grammar.declared.as_ref().map(|declared| declared.boards)
    }

    /// The source of the bytes.
    pub fn source_mut(&mut self) -> &mut R {
        &mut self.source
    }

    /// Asks the source once, and scans what it gave. After an error, nothing more is read.
    fn read_once(&mut self, goal: State) -> Result<(), ReadError> {
        let result = self.fill_and_scan(goal);
        if result.is_err() {
            self.scanner.grammar.state = State::Done;
        }
        result
    }

    fn fill_and_scan(&mut self, goal: State) -> Result<(), ReadError> {
        let most_bytes = if self.scanner.grammar.strict { STRICT_READ_SIZE } else { BUFFER_SIZE };
        self.scanner.buffer.fill(&mut self.source, most_bytes)?;
        self.scanner.scan_until(goal)?;
        Ok(())
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Board, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(Chunk::Board(board, _)) = self.scanner.grammar.ready.pop_front() {
                return Some(Ok(board));
            }
            match self.read_some() {
                // The boards go back in the queue, to be given one at a time.
                Ok(Some(chunks)) => self.scanner.grammar.ready = chunks.into(),
                Ok(None) if self.scanner.grammar.may_have_extra_row() => {
                    self.pending_error = self.finish().err();
                    self.scanner.grammar.state = State::Done;
                }
                Ok(None) => return None,
                Err(error) => return Some(Err(error)),
            }
        }
    }
}

/// The formats in which `start` reads as one or more boards, with nothing left over.
///
/// If `start` is not the whole input, it is enough that nothing is wrong so far.
pub fn formats_that_read(
    start: &[u8],
    is_whole: bool,
    with_blockhouses: bool,
) -> Vec<&'static Format> {
    let reads_in = |format: &'static Format| {
        let mut reader = Reader::new(start, format);
        reader.scanner.grammar.reads_blockhouses = with_blockhouses;
        while reader.scanner.grammar.state != State::Done {
            // One more read would take the end of `start` for the end of the input.
            if !is_whole && reader.source.is_empty() {
                break;
            }
            let result = reader.read_once(State::Done);
            if result.is_err() {
                return false;
            }
            reader.scanner.grammar.ready.clear();
        }
        let grammar = reader.scanner.grammar;
        let has_row = grammar.draft.rows_read > 0;
        // A drawing with no size line switches the main format to `grid`.
        let kept_its_format = grammar.format == format;
        has_row && kept_its_format && grammar.trailing_text.is_none()
    };
    Format::ALL.iter().filter(|format| reads_in(format)).collect()
}
