//! Lines to boards: the plain path, which defines what every format means.

use std::collections::VecDeque;

use firenet_board::{Board, Cell, MAX_SIDE, Position, SmallBoard, TinyBoard};

use crate::diagnostic::{Diagnostic, Notes, Place};
use crate::line::Line;
use crate::{Format, Framing, strict};

/// The most lines, not counting blank ones, that are skipped as a title.
const MAX_TITLE_LINES: usize = 5;

/// The most words reserved for a board before its rows have arrived.
const RESERVED_WORDS: usize = 1 << 12;

pub type Outcome<T = ()> = Result<T, Box<Diagnostic>>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum State {
    BeforeCount,
    BetweenBoards,
    InBoard,
    /// The last board is read. Only blank lines should follow.
    Closed,
    /// Nothing more will be looked at.
    Done,
}

pub struct Grammar {
    pub format: &'static Format,
    pub state: State,
    /// Whether `O` is a blockhouse and `//` begins a comment line.
    pub drawn: bool,
    /// Whether to note every breach of the statement.
    pub strict: bool,
    pub boards_read: u64,
    /// The boards that have not been taken yet.
    pub ready: VecDeque<Chunk>,
    pub notes: Notes,
    /// What came of the text after the last board, once some has been seen.
    pub left_over: Option<Outcome>,
    /// The number of boards that the file announces, and where.
    pub declared: Option<(usize, Line)>,
    pub draft: Draft,
    /// The title's first line and its length, until it has been reported.
    title: Option<(Line, usize)>,
    /// Whether anything but a title has been read.
    begun: bool,
    tallest: usize,
}

/// The board being read.
#[derive(Default)]
pub struct Draft {
    /// The size line, or the first row where there is none.
    header: Line,
    /// `usize::MAX` where a blank line ends the board.
    pub rows: usize,
    pub cols: usize,
    pub rows_read: usize,
    /// As [`Board::from_bits`] takes them.
    pub bits: Vec<u64>,
    blockhouses: Vec<Position>,
}

/// Some consecutive boards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Chunk {
    /// One board, with the blockhouses that were [drawn](crate::Reader::with_blockhouses) on it.
    Board(Board, Vec<Position>),
    /// Boards up to 4 × 4, from [`read_some_packed`](crate::Reader::read_some_packed).
    Tiny(Vec<TinyBoard>),
    /// Boards up to 16 × 16, from the same.
    Small(Vec<SmallBoard>),
}

impl Grammar {
    pub fn new(format: &'static Format) -> Self {
        let counted = matches!(format.framing, Framing::Counted(_));
        Self {
            format,
            state: if counted { State::BeforeCount } else { State::BetweenBoards },
            drawn: false,
            strict: false,
            boards_read: 0,
            ready: VecDeque::new(),
            notes: Notes::default(),
            left_over: None,
            declared: None,
            draft: Draft::default(),
            title: None,
            begun: false,
            tallest: 0,
        }
    }

    /// Whether a size line is due, and nothing need be said before it.
    pub fn expects_plain_size(&self) -> bool {
        self.state == State::BetweenBoards && self.begun
    }

    /// Whether no closing `0` shows that the last board had all its rows.
    pub fn may_have_row_too_many(&self) -> bool {
        self.state == State::Closed
            && self.draft.cols > 0
            && self.format.framing != Framing::UntilZero
    }

    /// Whether a blank line ends a board, rather than a size line saying how long it is.
    fn is_headerless(&self) -> bool {
        self.format.framing == Framing::BlankLines
    }

    /// The start of a line, in the board being read.
    pub fn place<'a>(&self, line: &'a Line) -> Place<'a> {
        let is_over = matches!(self.state, State::Closed | State::Done);
        let board = (self.boards_read + u64::from(!is_over)).max(1);
        Place { line, index: line.start().unwrap_or(0), board }
    }

    /// Takes the next line.
    pub fn line(&mut self, line: &Line) -> Outcome {
        if line.start().is_none() {
            let parts_boards = self.is_headerless() && self.state == State::InBoard;
            if self.strict && (!parts_boards || !line.text.is_empty()) {
                self.notes.push(strict::blank_line(self.place(line)));
            }
            if parts_boards {
                self.finish_board();
            }
            return Ok(());
        }
        if self.drawn && line.symbols().map(|(_, symbol)| symbol).take(2).eq(['/', '/']) {
            return Ok(());
        }
        if !self.begun {
            if self.take_title(line) {
                return Ok(());
            }
            // A drawing needs no size line, and `grid` spells the main format's cells the same.
            let begins_as_row = line.symbols().take(1).any(|(_, first)| ".Xx*Oo".contains(first));
            if self.drawn && self.format == Format::FIRENET && begins_as_row {
                self.format = Format::GRID;
            }
        }
        match self.state {
            State::BeforeCount => self.count(line),
            State::BetweenBoards if self.is_headerless() => {
                self.begin_board(line, usize::MAX, line.symbols().count().min(MAX_SIDE));
                self.row(line)
            }
            State::BetweenBoards => self.size(line),
            State::InBoard => self.row(line),
            State::Closed | State::Done => self.after_last_board(line),
        }
    }

    /// Takes the end of the input, which is at the start of `line`.
    pub fn end(&mut self, line: &Line) -> Outcome {
        if !self.begun {
            let line = self.title.as_ref().map_or(line, |(first, _)| first);
            return Err(self.place(line).no_board(self.title.is_some()).into());
        }
        match (self.state, &self.declared) {
            (State::InBoard, _) if self.is_headerless() => self.finish_board(),
            (State::InBoard, _) => {
                let place = self.place(&self.draft.header);
                return Err(place.cut_off(self.draft.rows_read, self.draft.rows).into());
            }
            (State::BetweenBoards, Some((_, count_line))) => {
                return Err(self
                    .place(count_line)
                    .boards_missing(self.boards_read as usize)
                    .into());
            }
            (State::BetweenBoards, None)
                if self.strict && self.format.framing == Framing::UntilZero =>
            {
                self.notes.push(strict::no_terminator(self.place(line)));
            }
            _ => {}
        }
        self.state = State::Done;
        let may_be_double_spaced = self.boards_read > 1 && self.tallest == 1 && self.draft.cols > 1;
        if may_be_double_spaced && self.is_headerless() && !self.strict {
            self.notes.push(self.place(&self.draft.header).one_row_boards());
        }
        Ok(())
    }

    /// Takes the start of a line that is too long to hold.
    pub fn overlong_line(&mut self, line: &Line) -> Outcome {
        if self.state == State::Closed {
            return self.after_last_board(line);
        }
        Err(self.place(line).at(line.text.len() - 1).line_too_long().into())
    }

    pub fn finish_board_if_complete(&mut self) {
        if self.draft.rows_read == self.draft.rows {
            self.finish_board();
        }
    }

    /// Skips a line of title, or else reports the title that has ended.
    fn take_title(&mut self, line: &Line) -> bool {
        let so_far = self.title.as_ref().map_or(0, |&(_, lines)| lines);
        if so_far < MAX_TITLE_LINES && self.reads_as_title(line) {
            self.title.get_or_insert_with(|| (line.clone(), 0)).1 += 1;
            return true;
        }
        if let Some((first, lines)) = self.title.take() {
            self.notes.push(self.place(&first).title(lines));
        }
        self.begun = true;
        false
    }

    /// A line that could be a mistyped size or row, in any format, is never skipped.
    fn reads_as_title(&self, line: &Line) -> bool {
        let symbols = line.symbols().map(|(_, symbol)| symbol);
        let is_data = |symbol: &char| symbol.is_ascii_digit() || ".,+-#*xXoO".contains(*symbol);
        let (all, data) = (symbols.clone().count(), symbols.clone().filter(is_data).count());
        let is_underline = all > 2 && symbols.clone().all(|symbol| symbol == '-');
        // Without a size line, nothing later would show that a row had been skipped.
        let headerless = self.is_headerless() || self.drawn;
        is_underline || if headerless { 2 * data < all && all > 2 } else { data < all }
    }

    fn count(&mut self, line: &Line) -> Outcome {
        let place = self.place(line);
        let mut words = line.words();
        let count = words.next().and_then(|word| line.number_in(word));
        let count = count.filter(|_| words.next().is_none()).ok_or_else(|| place.bad_count())?;
        if self.strict {
            strict::numbers(place, &mut self.notes);
            strict::board_count(place, count, self.format, &mut self.notes);
        }
        self.declared = Some((count, line.clone()));
        self.state = if count == 0 { State::Closed } else { State::BetweenBoards };
        Ok(())
    }

    fn size(&mut self, line: &Line) -> Outcome {
        let (place, format) = (self.place(line), self.format);
        let mut words = line.words();
        let mut sides = [0; 2];
        for side in &mut sides[usize::from(format.square)..] {
            let word = words
                .next()
                .ok_or_else(|| place.at(line.end()).bad_size(format, "has only one number"))?;
            let place = place.at(word.start);
            *side = line.number_in(word.clone()).ok_or_else(|| self.not_a_number(place, word))?;
            if *side > MAX_SIDE {
                return Err(place.side_out_of_range("too large").into());
            }
            if *side == 0 && format.framing != Framing::UntilZero {
                return Err(place.side_out_of_range("0").into());
            }
            if self.strict {
                strict::side(place, *side, format, &mut self.notes);
            }
        }
        if let Some(extra) = words.next() {
            return Err(place.at(extra.start).bad_size(format, "is followed by more text").into());
        }
        if self.strict {
            strict::numbers(place, &mut self.notes);
            if sides[1] == 0 {
                strict::board_count(place, self.boards_read as usize, format, &mut self.notes);
            }
        }
        match sides {
            [_, 0] => self.state = State::Closed,
            [_, side] if format.square => self.begin_board(line, side, side),
            [rows, cols] => self.begin_board(line, rows, cols),
        }
        Ok(())
    }

    fn not_a_number(&self, place: Place<'_>, word: std::ops::Range<usize>) -> Diagnostic {
        let line = place.line;
        if self.is_row(line) {
            place.size_missing(self.format)
        } else if matches!(line.text[word], ['-', '0'..='9', ..]) {
            place.side_out_of_range("negative")
        } else {
            place.bad_size(self.format, "is not a whole number")
        }
    }

    pub fn begin_board(&mut self, header: &Line, rows: usize, cols: usize) {
        let draft = &mut self.draft;
        draft.header.number = header.number;
        draft.header.text.clone_from(&header.text);
        (draft.rows, draft.cols, draft.rows_read) = (rows, cols, 0);
        // A board keeps what is reserved for it, so one of unknown height gets nothing.
        let words = if rows == usize::MAX { 0 } else { rows * 2 * cols.div_ceil(64) };
        draft.bits = Vec::with_capacity(words.min(RESERVED_WORDS));
        self.state = State::InBoard;
    }

    fn row(&mut self, line: &Line) -> Outcome {
        let (place, row, cols) = (self.place(line), self.draft.rows_read, self.draft.cols);
        let headerless = self.is_headerless();
        let (start, words) = (self.draft.bits.len(), cols.div_ceil(64));
        self.draft.bits.resize(start + 2 * words, 0);
        let mut found = 0;
        for (index, symbol) in line.symbols() {
            let Some((cell, has_blockhouse)) = self.cell(symbol) else {
                let is_number = line.words().all(|word| line.number_in(word).is_some());
                return Err(Box::new(if is_number && !self.format.spaced && !headerless {
                    place.number_for_row(row + 1, self.draft.header.number)
                } else {
                    place.at(index).unknown_cell(self.format, row + 1, symbol)
                }));
            };
            if found < cols {
                let (word, bit) = (start + found / 64, found % 64);
                self.draft.bits[word] |= u64::from(cell == Cell::Open) << bit;
                self.draft.bits[word + words] |= u64::from(cell == Cell::Wall) << bit;
                if has_blockhouse {
                    self.draft.blockhouses.push(Position::new(row, found));
                }
            }
            found += 1;
        }
        let edge = || place.at(line.symbols().nth(cols).map_or(line.end(), |(index, _)| index));
        if row == MAX_SIDE || headerless && row == 0 && found > MAX_SIDE {
            return Err(edge().side_out_of_range("too large").into());
        }
        if found != cols {
            let source = if headerless { "the first row is" } else { "the size was given" };
            let origin = format!("{source} on line {}", self.draft.header.number);
            return Err(edge().wrong_width(row + 1, found, cols, origin).into());
        }
        if self.strict {
            strict::row(place, self.format, &mut self.notes);
        }
        self.draft.rows_read += 1;
        self.finish_board_if_complete();
        Ok(())
    }

    /// The cell that a symbol stands for, and whether it has a blockhouse.
    fn cell(&self, symbol: char) -> Option<(Cell, bool)> {
        match (symbol, self.format.cell(symbol)) {
            ('O', _) | ('o', None) if self.drawn => Some((Cell::Open, true)),
            (_, cell) => Some((cell?, false)),
        }
    }

    fn is_row(&self, line: &Line) -> bool {
        line.symbols().all(|(_, symbol)| self.cell(symbol).is_some())
    }

    fn finish_board(&mut self) {
        let draft = &mut self.draft;
        let board = Board::from_bits(draft.rows_read, draft.cols, std::mem::take(&mut draft.bits));
        let board = board.expect("the size and every row were checked");
        self.boards_read += 1;
        self.tallest = self.tallest.max(draft.rows_read);
        let is_last = self.format.framing == Framing::Single
            || self.declared.as_ref().is_some_and(|&(count, _)| count as u64 == self.boards_read);
        self.state = if is_last { State::Closed } else { State::BetweenBoards };
        let blockhouses = std::mem::take(&mut draft.blockhouses);
        self.ready.push_back(Chunk::Board(board, blockhouses));
    }

    fn after_last_board(&mut self, line: &Line) -> Outcome {
        let is_whole_row = self.is_row(line) && line.symbols().count() == self.draft.cols;
        let outcome = if is_whole_row && self.may_have_row_too_many() {
            Err(self.place(line).row_too_many(self.draft.header.number).into())
        } else {
            self.notes.push(self.place(line).text_after_end(self.format));
            Ok(())
        };
        self.state = State::Done;
        self.left_over.insert(outcome).clone()
    }
}
