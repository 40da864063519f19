//! Uses up the buffer: each line is offered to the fast paths, and then to the plain one.

use firenet_board::TinyBoard;

use crate::buffer::Buffer;
use crate::diagnostic::Fault;
use crate::fast::{Path, SizeLine, Taken, rows, small, tiny, with_lanes};
use crate::grammar::{Grammar, State};
use crate::line::MAX_LINE;
use crate::splitter::{Splitter, Step};
use crate::{Chunk, Format, Framing, messages, strict};

pub struct Scanner {
    pub buffer: Buffer,
    pub grammar: Grammar,
    pub path: Path,
    /// Whether boards may be given as [`Chunk::Tiny`] and [`Chunk::Small`].
    pub may_pack: bool,
    splitter: Splitter,
    /// Room for the tiny boards of one buffer.
    tiny_boards: Vec<TinyBoard>,
}

/// How one step of a scan ended.
enum Progress {
    Advanced,
    /// Nothing more can be taken from the buffer as it is.
    OutOfBytes,
}

impl Scanner {
    pub fn new(format: &'static Format) -> Self {
        Self {
            buffer: Buffer::new(),
            grammar: Grammar::new(format),
            path: Path::Vector,
            may_pack: false,
            splitter: Splitter::new(),
            tiny_boards: Vec::new(),
        }
    }

    /// Goes on until the grammar is in the state `goal`, or more bytes are needed.
    pub fn scan_until(&mut self, goal: State) -> Result<(), Fault> {
        // The fast paths accept CRLF and any side, so a strict reader cannot use them.
        let has_fast_paths = self.path != Path::Plain && !self.grammar.strict;
        while self.grammar.state != goal && self.grammar.state != State::Done {
            if has_fast_paths && self.splitter.is_between_lines() {
                self.take_packed_boards();
                self.take_size_line();
                let rows_taken = self.take_rows();
                if rows_taken > 0 {
                    continue;
                }
                if self.awaits_rest_of_row() {
                    break;
                }
            }
            match self.take_characters()? {
                Progress::Advanced => {}
                Progress::OutOfBytes => break,
            }
        }
        Ok(())
    }

    fn take_packed_boards(&mut self) {
        // The formats that repeat boards without a count are square, and have the main symbols.
        let repeats = matches!(self.grammar.format.framing, Framing::UntilZero | Framing::UntilEnd);
        if self.may_pack && repeats && self.grammar.expects_later_board() {
            self.take_tiny_boards();
            self.take_small_boards();
        }
    }

    fn take_tiny_boards(&mut self) {
        let input = self.buffer.padded();
        let taken = with_lanes!(self.path, tiny::take_boards, input, &mut self.tiny_boards);
        if taken.count > 0 {
            self.deliver(Chunk::Tiny(self.tiny_boards[..taken.count].to_vec()), &taken);
        }
    }

    fn take_small_boards(&mut self) {
        let input = self.buffer.padded();
        let mut boards = Vec::new();
        let taken = with_lanes!(self.path, small::take_boards, input, &mut boards);
        if taken.count > 0 {
            self.deliver(Chunk::Small(boards), &taken);
        }
    }

    fn deliver(&mut self, chunk: Chunk, taken: &Taken) {
        self.grammar.ready.push_back(chunk);
        self.grammar.boards_read += taken.count as u64;
        self.move_past(taken);
    }

    fn move_past(&mut self, taken: &Taken) {
        self.buffer.consume(taken.bytes);
        self.splitter.line.number += taken.lines;
    }

    fn take_size_line(&mut self) {
        if !self.grammar.format.square || !self.grammar.expects_later_board() {
            return;
        }
        let unread = self.buffer.unread();
        let Some(size) = SizeLine::at_start_of(unread) else { return };
        // The grammar keeps the line, to quote it in an error.
        let line = &mut self.splitter.line;
        line.text.extend(unread[..size.digits].iter().map(|&digit| char::from(digit)));
        self.grammar.begin_board(line, size.side, size.side);
        self.splitter.next_line();
        self.buffer.consume(size.length());
    }

    /// Gives the number of rows taken.
    fn take_rows(&mut self) -> usize {
        let format = self.grammar.format;
        if self.grammar.state != State::InBoard || format.spaced {
            return 0;
        }
        let input = self.buffer.padded();
        let draft = &mut self.grammar.draft;
        let taken = with_lanes!(self.path, rows::take_rows, input, format.symbols, draft);
        self.move_past(&taken);
        self.grammar.finish_board_if_complete();
        taken.count
    }

    /// Whether the buffer ends inside a row that the fast path could take whole after one more read.
    fn awaits_rest_of_row(&self) -> bool {
        let unread = self.buffer.unread();
        self.grammar.state == State::InBoard
            && !self.buffer.source_ended
            && unread.len() <= self.grammar.draft.cols
            && unread.iter().all(u8::is_ascii_graphic)
    }

    /// The plain path. It takes characters up to the end of one line, so that the fast paths can be
    /// offered the next.
    fn take_characters(&mut self) -> Result<Progress, Fault> {
        while let Some((character, length)) = self.buffer.next_character() {
            self.check_is_text(character)?;
            match self.splitter.push(character) {
                Step::Continued => self.buffer.consume(length),
                Step::Ended => {
                    self.buffer.consume(length);
                    self.take_line(Some(character))?;
                    return Ok(Progress::Advanced);
                }
                Step::BlankLineFirst => {
                    self.take_line(Some('\r'))?;
                    return Ok(Progress::Advanced);
                }
            }
            if self.splitter.line.text.len() > MAX_LINE {
                self.grammar.take_overlong_line(&self.splitter.line)?;
                return Ok(Progress::Advanced);
            }
            // This is so after the LF of a CRLF, whose CR has already ended the line.
            if self.splitter.is_between_lines() {
                return Ok(Progress::Advanced);
            }
        }
        if self.buffer.source_ended {
            if !self.splitter.line.text.is_empty() {
                self.take_line(None)?;
            }
            self.grammar.take_end(&self.splitter.line)?;
        }
        Ok(Progress::OutOfBytes)
    }

    /// Zeros are what UTF-32, and UTF-16 without its mark, look like. Text after the last board is not read.
    fn check_is_text(&self, character: char) -> Result<(), Fault> {
        let is_text = !matches!(character, '\0' | char::REPLACEMENT_CHARACTER);
        if is_text || self.grammar.is_past_last_board() {
            return Ok(());
        }
        let line = &self.splitter.line;
        Err(messages::not_text(self.grammar.place(line).at(line.text.len())))
    }

    /// `end` is the character that ended the line, or `None` for the end of the input.
    fn take_line(&mut self, end: Option<char>) -> Result<(), Fault> {
        let line = &self.splitter.line;
        if self.grammar.strict {
            let place = self.grammar.place(line);
            if line.number == 1 {
                strict::check_encoding(
                    place,
                    self.buffer.marked_encoding(),
                    &mut self.grammar.notes,
                );
            }
            strict::check_line_end(place, end, &mut self.grammar.notes);
        }
        self.grammar.take_line(line)?;
        if end.is_some() {
            self.splitter.next_line();
        }
        Ok(())
    }
}
