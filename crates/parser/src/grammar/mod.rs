//! Lines to boards: the plain path, which defines what every format means.
//!
//! This file decides what kind of line is due. `title`, `numbers` and `rows` each read one kind.

mod draft;
mod numbers;
mod rows;
mod title;

use std::collections::VecDeque;

use firenet_board::MAX_SIDE;

use crate::diagnostic::{Fault, Notes, Place};
use crate::line::Line;
use crate::{Chunk, Format, Framing, strict};
pub use draft::Draft;
use draft::UNKNOWN_HEIGHT;
use title::Title;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum State {
    BeforeCount,
    BetweenBoards,
    InBoard,
    /// Only blank lines should follow.
    AfterLastBoard,
    /// Nothing more will be looked at.
    Done,
}

pub struct Grammar {
    pub format: &'static Format,
    pub state: State,
    /// Whether `O` is a blockhouse and `//` begins a comment line.
    pub reads_blockhouses: bool,
    /// Whether to note every breach of the statement.
    pub strict: bool,
    pub boards_read: u64,
    /// The boards that have not been taken yet.
    pub ready: VecDeque<Chunk>,
    pub notes: Notes,
    pub trailing_text: Option<TrailingText>,
    pub declared: Option<DeclaredCount>,
    pub draft: Draft,
    /// The title so far, until it has been reported.
    title: Option<Title>,
    /// Whether anything but a title has been read.
    is_past_title: bool,
    /// The most rows that any board has had.
    most_rows: usize,
}

/// The number of boards that a file announces, and the line that does so.
pub struct DeclaredCount {
    pub boards: usize,
    line: Line,
}

/// What the first text after the last board turned out to be.
pub enum TrailingText {
    /// It earned a warning, and was not read.
    Ignored,
    /// It is one more row of that board. The error is kept for `Reader::finish` to give.
    ExtraRow(Fault),
}

impl Grammar {
    pub fn new(format: &'static Format) -> Self {
        let is_counted = matches!(format.framing, Framing::Counted(_));
        Self {
            format,
            state: if is_counted { State::BeforeCount } else { State::BetweenBoards },
            reads_blockhouses: false,
            strict: false,
            boards_read: 0,
            ready: VecDeque::new(),
            notes: Notes::default(),
            trailing_text: None,
            declared: None,
            draft: Draft::default(),
            title: None,
            is_past_title: false,
            most_rows: 0,
        }
    }

    /// Whether a fast path may take the next board. The first is left to the plain path, which may
    /// have a title to report.
    pub fn expects_later_board(&self) -> bool {
        self.state == State::BetweenBoards && self.is_past_title
    }

    pub fn is_past_last_board(&self) -> bool {
        matches!(self.state, State::AfterLastBoard | State::Done)
    }

    /// Whether the last board has been read in a format without a closing `0`, so that one more
    /// row may follow it.
    pub fn may_have_extra_row(&self) -> bool {
        let has_board = self.draft.cols > 0;
        self.state == State::AfterLastBoard
            && has_board
            && self.format.framing != Framing::UntilZero
    }

    /// Whether a blank line ends a board, rather than a size line saying how long it is.
    fn is_headerless(&self) -> bool {
        self.format.framing == Framing::BlankLines
    }

    /// The start of a line, in the board being read.
    pub fn place<'a>(&self, line: &'a Line) -> Place<'a> {
        let board =
            if self.is_past_last_board() { self.boards_read.max(1) } else { self.boards_read + 1 };
        Place { line, index: line.start().unwrap_or(0), board }
    }

    pub fn take_line(&mut self, line: &Line) -> Result<(), Fault> {
        if line.is_blank() {
            self.take_blank_line(line);
            return Ok(());
        }
        let is_comment = self.reads_blockhouses && line.symbols().take(2).eq(['/', '/']);
        if is_comment {
            return Ok(());
        }
        if !self.is_past_title {
            if self.belongs_to_title(line) {
                self.add_to_title(line);
                return Ok(());
            }
            self.end_title();
            if self.is_drawing_without_size(line) {
                self.format = Format::GRID;
            }
        }
        match self.state {
            State::BeforeCount => self.take_count(line),
            State::BetweenBoards if self.is_headerless() => {
                let cols = line.symbols().count().min(MAX_SIDE);
                self.begin_board(line, UNKNOWN_HEIGHT, cols);
                self.take_row(line)
            }
            State::BetweenBoards => self.take_size(line),
            State::InBoard => self.take_row(line),
            State::AfterLastBoard | State::Done => self.take_trailing_text(line),
        }
    }

    /// Takes the start of a line that is too long to hold.
    pub fn take_overlong_line(&mut self, line: &Line) -> Result<(), Fault> {
        if self.state == State::AfterLastBoard {
            return self.take_trailing_text(line);
        }
        Err(self.place(line).at(line.text.len() - 1).line_too_long().into())
    }

    /// Takes the end of the input, which is on `last_line`.
    pub fn take_end(&mut self, last_line: &Line) -> Result<(), Fault> {
        if self.state == State::InBoard && self.is_headerless() {
            self.finish_board();
        }
        self.check_nothing_is_missing(last_line)?;
        let lacks_closing_zero =
            self.state == State::BetweenBoards && self.format.framing == Framing::UntilZero;
        if self.strict && lacks_closing_zero {
            self.notes.push(strict::no_terminator(self.place(last_line)));
        }
        self.state = State::Done;
        let may_be_double_spaced =
            self.boards_read > 1 && self.most_rows == 1 && self.draft.cols > 1;
        if may_be_double_spaced && self.is_headerless() && !self.strict {
            self.notes.push(self.place(&self.draft.header).one_row_boards());
        }
        Ok(())
    }

    fn check_nothing_is_missing(&self, last_line: &Line) -> Result<(), Fault> {
        let missing = if let Some(title) = &self.title {
            self.place(&title.first_line).only_title()
        } else if !self.is_past_title {
            self.place(last_line).empty_input()
        } else if self.state == State::InBoard {
            self.place(&self.draft.header).cut_off(self.draft.rows_read, self.draft.rows)
        } else if self.state == State::BetweenBoards
            && let Some(declared) = &self.declared
        {
            // With all the boards that were declared, the state would be `AfterLastBoard`.
            self.place(&declared.line).boards_missing(self.boards_read as usize)
        } else {
            return Ok(());
        };
        Err(missing.into())
    }

    fn take_blank_line(&mut self, line: &Line) {
        let ends_board = self.is_headerless() && self.state == State::InBoard;
        let statement_allows_it = ends_board && line.text.is_empty();
        if self.strict && !statement_allows_it {
            self.notes.push(strict::blank_line(self.place(line)));
        }
        if ends_board {
            self.finish_board();
        }
    }

    /// In the main format, boards with blockhouses drawn in need no size lines. They are then read
    /// as `grid`, which spells its cells the same.
    fn is_drawing_without_size(&self, first_line: &Line) -> bool {
        let first_symbol = first_line.symbols().next();
        let begins_as_row = matches!(first_symbol, Some('.' | 'X' | 'x' | '*' | 'O' | 'o'));
        self.reads_blockhouses && self.format == Format::FIRENET && begins_as_row
    }

    fn take_trailing_text(&mut self, line: &Line) -> Result<(), Fault> {
        let place = self.place(line);
        let is_whole_row = self.has_only_cells(line) && line.symbols().count() == self.draft.cols;
        let is_extra_row = is_whole_row && self.may_have_extra_row();
        self.state = State::Done;
        if is_extra_row {
            let fault = Fault::new(place.extra_row(self.draft.header.number));
            self.trailing_text = Some(TrailingText::ExtraRow(fault.clone()));
            return Err(fault);
        }
        self.notes.push(place.text_after_end(self.format));
        self.trailing_text = Some(TrailingText::Ignored);
        Ok(())
    }

    pub fn begin_board(&mut self, header: &Line, rows: usize, cols: usize) {
        self.draft.begin(header, rows, cols);
        self.state = State::InBoard;
    }

    pub fn finish_board_if_complete(&mut self) {
        if self.draft.rows_read == self.draft.rows {
            self.finish_board();
        }
    }

    fn finish_board(&mut self) {
        self.ready.push_back(self.draft.finish());
        self.boards_read += 1;
        self.most_rows = self.most_rows.max(self.draft.rows_read);
        let is_last = match &self.declared {
            Some(declared) => declared.boards as u64 == self.boards_read,
            None => self.format.framing == Framing::Single,
        };
        self.state = if is_last { State::AfterLastBoard } else { State::BetweenBoards };
    }
}
