//! The streaming reader: one small buffer, offered to the fast paths and then to the plain one.

use std::io::{self, Read};

use firenet_board::{Board, TinyBoard};

use crate::decode::Encoding;
use crate::diagnostic::MAX_NOTES;
use crate::fast::{self, Path, rows, small, tiny, with_lanes};
use crate::grammar::{Chunk, Grammar, Outcome, State};
use crate::line::{MAX_LINE, Splitter, Step};
use crate::{Diagnostic, Format, Framing, ReadError, strict};

/// Holds several of the widest rows, and stays in the processor's cache.
const BUFFER_SIZE: usize = 1 << 16;

/// A byte makes at most two notes, so whoever takes them after each read gets each one in full.
const STRICT_READ_SIZE: usize = MAX_NOTES / 4;

/// Reads boards from bytes, as tolerantly as `docs/input.md` describes.
///
/// As an iterator it gives each board, then at most one error. It never asks its source for more
/// while it holds a whole board, and its memory is bounded by the largest board.
///
/// A closing `0` ends the iteration at once, so that a terminal is not kept waiting. In a format that
/// has none, the iterator reads on to the next text, which is an error if it is one more row.
pub struct Reader<R> {
    source: R,
    /// The unread bytes are `buffer[start..end]`. The fast paths may look past them.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    source_ended: bool,
    encoding: Option<Encoding>,
    splitter: Splitter,
    grammar: Grammar,
    path: Path,
    /// Room for the tiny boards of one buffer.
    tiny: Vec<TinyBoard>,
    packs: bool,
    /// A fault that waits until the boards before it have been taken.
    failure: Option<ReadError>,
}

impl<R: Read> Reader<R> {
    /// Reads `source`, which needs no buffering.
    pub fn new(source: R, format: &'static Format) -> Self {
        Self {
            source,
            buffer: vec![0; BUFFER_SIZE + fast::OVERREAD],
            start: 0,
            end: 0,
            source_ended: false,
            encoding: None,
            splitter: Splitter::new(),
            grammar: Grammar::new(format),
            path: Path::Vector,
            tiny: Vec::new(),
            packs: false,
            failure: None,
        }
    }

    /// Reads `O` as an open cell with a blockhouse, and skips lines that begin with `//`. In the
    /// main format the size lines may then be left out, as in [`Format::GRID`].
    #[must_use]
    pub fn with_blockhouses(mut self) -> Self {
        self.grammar.drawn = true;
        self
    }

    /// Makes a [note](Self::take_notes) of every breach of the statement, however harmless.
    #[must_use]
    pub fn strict(mut self) -> Self {
        self.grammar.strict = true;
        Self { path: Path::Plain, ..self }
    }

    /// Chooses how bytes are looked at, which must change no result.
    #[cfg(feature = "tuning")]
    #[doc(hidden)]
    #[must_use]
    pub fn on_path(self, path: Path) -> Self {
        Self { path, ..self }
    }

    /// Asks the source for bytes at most once, and gives the boards that those complete, which may
    /// be none. Gives `None` once the last board has been taken, without looking at what follows:
    /// that is for [`finish`](Self::finish). An error comes after all the boards before it.
    pub fn read_some(&mut self) -> Result<Option<Vec<Chunk>>, ReadError> {
        if self.grammar.ready.is_empty() {
            if let Some(failure) = self.failure.take() {
                return Err(failure);
            }
            if matches!(self.grammar.state, State::Closed | State::Done) {
                return Ok(None);
            }
            self.failure = self.read_once(State::Closed).err();
        }
        Ok(Some(std::mem::take(&mut self.grammar.ready).into()))
    }

    /// As [`read_some`](Self::read_some), but may give boards as [`Chunk::Tiny`] or
    /// [`Chunk::Small`], which is many times faster and loses their size.
    pub fn read_some_packed(&mut self) -> Result<Option<Vec<Chunk>>, ReadError> {
        self.packs = true;
        let chunks = self.read_some();
        self.packs = false;
        chunks
    }

    /// After the last board, reads on to the next text or to the end of the input. Text there earns
    /// a [note](Self::take_notes), or an error if it is one more row, even if iterating gave that too.
    pub fn finish(&mut self) -> Result<(), ReadError> {
        if self.grammar.state == State::Closed {
            self.scan(State::Done)?;
        }
        while self.grammar.state == State::Closed {
            self.fill()?;
            self.scan(State::Done)?;
        }
        Ok(self.grammar.left_over.clone().unwrap_or(Ok(()))?)
    }

    /// Takes the warnings so far, and for a [strict](Self::strict) reader the breaches. Once 16,384
    /// are waiting, one more of each kind is kept, and [counts](Diagnostic::occurrences) the rest.
    pub fn take_notes(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.grammar.notes.0)
    }

    /// The number of boards that the file announces, once that line has been read.
    pub fn declared_boards(&self) -> Option<usize> {
        self.grammar.declared.as_ref().map(|&(count, _)| count)
    }

    /// The source of the bytes.
    pub fn source_mut(&mut self) -> &mut R {
        &mut self.source
    }

    /// After an error, nothing more is read.
    fn read_once(&mut self, goal: State) -> Result<(), ReadError> {
        let outcome = self.fill().and_then(|()| Ok(self.scan(goal)?));
        outcome.inspect_err(|_| self.grammar.state = State::Done)
    }

    fn fill(&mut self) -> Result<(), ReadError> {
        let size = if self.grammar.strict { STRICT_READ_SIZE } else { BUFFER_SIZE };
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        let count = loop {
            match self.source.read(&mut self.buffer[self.end..(self.end + size).min(BUFFER_SIZE)]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        self.end += count;
        self.source_ended = count == 0;
        Ok(())
    }

    /// Uses up the buffer, as far as that can be done without more bytes, or until `goal`.
    fn scan(&mut self, goal: State) -> Outcome {
        let start = &self.buffer[self.start..self.end];
        self.encoding = self.encoding.or_else(|| Encoding::detect(start, self.source_ended));
        let Some(encoding) = self.encoding else { return Ok(()) };
        while self.grammar.state != goal && self.grammar.state != State::Done {
            if self.path != Path::Plain
                && encoding == Encoding::Utf8
                && self.splitter.is_between_lines()
            {
                self.take_packed_boards();
                self.take_side();
                if self.take_rows() {
                    continue;
                } else if self.awaits_rest_of_row() {
                    break;
                }
            }
            if !self.take_some_of_a_line(encoding)? {
                break;
            }
        }
        Ok(())
    }

    fn take_packed_boards(&mut self) {
        // The formats that repeat boards without a count are square, and spell them with `.` and `X`.
        let repeats = matches!(self.grammar.format.framing, Framing::UntilZero | Framing::UntilEnd);
        if self.packs && repeats && self.grammar.expects_plain_size() {
            let (bytes, length) = (&self.buffer[self.start..], self.end - self.start);
            let taken = with_lanes!(self.path, tiny::boards, bytes, length, &mut self.tiny);
            self.deliver_packed(Chunk::Tiny(self.tiny[..taken.count].to_vec()), taken);
            let (bytes, length) = (&self.buffer[self.start..], self.end - self.start);
            let (small, taken) = with_lanes!(self.path, small::boards, bytes, length);
            self.deliver_packed(Chunk::Small(small), taken);
        }
    }

    fn deliver_packed(&mut self, chunk: Chunk, taken: fast::Taken) {
        if taken.count > 0 {
            self.grammar.ready.push_back(chunk);
            self.start += taken.bytes;
            self.splitter.line.number += taken.lines;
            self.grammar.boards_read += taken.count as u64;
        }
    }

    fn take_side(&mut self) {
        if self.grammar.format.square
            && self.grammar.expects_plain_size()
            && let Some((side, digits, length)) = fast::side(&self.buffer[self.start..self.end])
        {
            let (line, digits) = (&mut self.splitter.line, &self.buffer[self.start..][..digits]);
            line.text.extend(digits.iter().map(|&digit| char::from(digit)));
            self.grammar.begin_board(line, side, side);
            self.splitter.next_line();
            self.start += length;
        }
    }

    /// Returns whether any row was taken.
    fn take_rows(&mut self) -> bool {
        let Grammar { format, state, draft, .. } = &mut self.grammar;
        if *state != State::InBoard || format.spaced {
            return false;
        }
        let (bytes, length) = (&self.buffer[self.start..], self.end - self.start);
        let taken = with_lanes!(self.path, rows::rows, bytes, length, format, draft);
        self.start += taken.bytes;
        self.splitter.line.number += taken.lines;
        self.grammar.finish_board_if_complete();
        taken.count > 0
    }

    /// Whether the buffer ends inside a row that the fast path could take whole after one more read.
    fn awaits_rest_of_row(&self) -> bool {
        let rest = &self.buffer[self.start..self.end];
        self.grammar.state == State::InBoard
            && !self.source_ended
            && rest.len() <= self.grammar.draft.cols
            && rest.iter().all(u8::is_ascii_graphic)
    }

    /// Takes characters until it is between lines. Returns false if the buffer ran out first.
    fn take_some_of_a_line(&mut self, encoding: Encoding) -> Outcome<bool> {
        while let Some((character, length)) =
            encoding.decode(&self.buffer[self.start..self.end], self.source_ended)
        {
            let step = self.splitter.push(character);
            if step != Step::BlankLineFirst {
                self.start += length;
            }
            if step != Step::Continued {
                let end = if step == Step::Ended { character } else { '\r' };
                return self.take_line(encoding, Some(end)).map(|()| true);
            }
            if self.splitter.line.text.len() > MAX_LINE {
                return self.grammar.overlong_line(&self.splitter.line).map(|()| true);
            }
            if self.splitter.is_between_lines() {
                return Ok(true);
            }
        }
        if self.source_ended {
            if !self.splitter.line.text.is_empty() {
                self.take_line(encoding, None)?;
            }
            self.grammar.end(&self.splitter.line)?;
        }
        Ok(false)
    }

    fn take_line(&mut self, encoding: Encoding, end: Option<char>) -> Outcome {
        let line = &self.splitter.line;
        if self.grammar.strict {
            let place = self.grammar.place(line);
            if line.number == 1 {
                strict::encoding(place, encoding, &mut self.grammar.notes);
            }
            strict::line_end(place, end, &mut self.grammar.notes);
        }
        self.grammar.line(line)?;
        if end.is_some() {
            self.splitter.next_line();
        }
        Ok(())
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Board, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(Chunk::Board(board, _)) = self.grammar.ready.pop_front() {
                return Some(Ok(board));
            }
            match self.read_some() {
                Ok(Some(chunks)) => self.grammar.ready = chunks.into(),
                Ok(None) if self.grammar.may_have_row_too_many() => {
                    self.failure = self.finish().err();
                    self.grammar.state = State::Done;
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
    let reads = |format: &&'static Format| {
        let mut reader = Reader::new(start, format);
        reader.grammar.drawn = with_blockhouses;
        while reader.grammar.state != State::Done && (is_whole || !reader.source.is_empty()) {
            if reader.read_once(State::Done).is_err() {
                return false;
            }
            reader.grammar.ready.clear();
        }
        let Grammar { draft, left_over, format: read_as, .. } = reader.grammar;
        draft.rows_read > 0 && left_over.is_none() && read_as == *format
    };
    Format::ALL.iter().filter(reads).collect()
}
