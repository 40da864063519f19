//! The words of every error and warning. Those of the breaches are in `strict`.

use firenet_board::{Cell, MAX_SIDE};

use crate::diagnostic::{Diagnostic, Fault, Place};
use crate::line::MAX_LINE;
use crate::{Format, Framing};

/// `1 row`, `2 rows`.
pub fn counted(count: usize, noun: &str) -> String {
    let plural = if count == 1 { "" } else { "s" };
    format!("{count} {noun}{plural}")
}

/// A character from the input, in a form that is safe to print.
pub fn named(character: char) -> String {
    match character {
        '!'..='~' => format!("`{character}`"),
        _ => format!("the character U+{:04X}", u32::from(character)),
    }
}

fn size_help(format: &Format) -> &'static str {
    if format.square {
        "a board begins with its side, one whole number alone on a line"
    } else {
        "a board begins with its rows and its columns, two whole numbers alone on a line"
    }
}

/// Such as "`.` is open, `X` is a wall".
fn legend(format: &Format) -> String {
    let mut entries = Vec::new();
    for (cell, meaning) in [(Cell::Open, "open"), (Cell::Wall, "a wall"), (Cell::Pit, "a pit")] {
        if let Some(symbol) = format.symbol(cell) {
            entries.push(format!("`{symbol}` is {meaning}"));
        }
    }
    entries.join(", ")
}

impl Place<'_> {
    pub fn empty_input(self) -> Diagnostic {
        self.diagnostic("no-board", "the input is empty", "expected board 1")
    }

    pub fn only_title(self) -> Diagnostic {
        self.diagnostic("no-board", "the input has text but no board", "expected board 1")
    }

    pub fn title(self, lines: usize) -> Diagnostic {
        let message = format!("skipped {} of title before board 1", counted(lines, "line"));
        self.diagnostic("title", message, "not part of a board")
    }

    pub fn text_after_end(self, format: &Format) -> Diagnostic {
        let end =
            if format.framing == Framing::UntilZero { "the closing `0`" } else { "the last board" };
        let message = format!("the text after {end} was not read");
        self.diagnostic("text-after-end", message, "ignored from here on")
            .help("if these are two files joined, give them one at a time")
    }

    pub fn one_row_boards(self) -> Diagnostic {
        self.diagnostic("one-row-boards", "every board has just one row", "read as a whole board")
            .help("a blank line ends a board; if this is one board, delete the blank lines")
    }

    pub fn line_too_long(self) -> Diagnostic {
        let message = format!("a line of board {} has more than {MAX_LINE} characters", self.board);
        self.diagnostic("line-too-long", message, "no line end so far")
    }

    pub fn bad_count(self) -> Diagnostic {
        let message = "expected the number of boards before board 1";
        self.diagnostic("bad-count", message, "not one whole number")
    }

    pub fn boards_missing(self, found: usize) -> Diagnostic {
        let message = format!("the input ends before board {}", self.board);
        let label = format!("the input has only {}", counted(found, "board"));
        self.diagnostic("boards-missing", message, label)
    }

    pub fn size_missing(self, format: &Format) -> Diagnostic {
        let message =
            format!("expected the size of board {}, but found a row of cells", self.board);
        let help = match self.board - 1 {
            0 => size_help(format).to_owned(),
            last => format!("either board {last} has a row too many, or a size line is missing"),
        };
        self.diagnostic("size-missing", message, "a row, not a size").help(help)
    }

    pub fn bad_size(self, format: &Format, problem: &str) -> Diagnostic {
        let message = format!("the size of board {} {problem}", self.board);
        let label = if format.square { "expected one number" } else { "expected two numbers" };
        self.diagnostic("bad-size", message, label).help(size_help(format))
    }

    pub fn side_out_of_range(self, problem: &str) -> Diagnostic {
        let message = format!("the size of board {} is {problem}", self.board);
        self.diagnostic("size-out-of-range", message, format!("a side is from 1 to {MAX_SIDE}"))
    }

    pub fn unknown_cell(self, format: &Format, row: usize, symbol: char) -> Diagnostic {
        let message =
            format!("row {row} of board {} has {}, which is not a cell", self.board, named(symbol));
        let help = format!("in the {} format, {}", format.name, legend(format));
        self.diagnostic("unknown-cell", message, "unknown cell").help(help)
    }

    pub fn wrong_width(self, row: usize, found: usize, width: usize) -> Diagnostic {
        let cells = counted(found, "cell");
        let message =
            format!("row {row} of board {} has {cells}, but the board is {width} wide", self.board);
        let difference = match found.abs_diff(width) {
            1 => "one cell".to_owned(),
            several => format!("{several} cells"),
        };
        if found > width {
            self.diagnostic("row-too-long", message, format!("{difference} too many"))
        } else {
            self.diagnostic("row-too-short", message, format!("{difference} too few"))
        }
    }

    pub fn number_for_row(self, row: usize, size_line: u64) -> Diagnostic {
        let message = format!("expected row {row} of board {}, but found a number", self.board);
        let help = if self.board == 1 && row == 1 {
            format!(
                "line {size_line} was read as the board's size; if it counts the boards, delete it"
            )
        } else {
            format!("a row is missing, or the size on line {size_line} is too large")
        };
        self.diagnostic("row-missing", message, "a number, not a row").help(help)
    }

    pub fn cut_off(self, found: usize, rows: usize) -> Diagnostic {
        let message =
            format!("the input ends inside board {}, after {}", self.board, counted(found, "row"));
        self.diagnostic("cut-off", message, format!("this calls for {}", counted(rows, "row")))
    }

    pub fn extra_row(self, size_line: u64) -> Diagnostic {
        let message = format!("board {} has a row too many", self.board);
        self.diagnostic("row-extra", message, "after the last row")
            .help(format!("the size was given on line {size_line}"))
    }
}

pub fn not_text(place: Place<'_>) -> Fault {
    let message = "the encoding is neither UTF-8 nor UTF-16 with a byte-order mark";
    place
        .diagnostic("encoding", message, "this byte is not text")
        .help("save the file as UTF-8")
        .into()
}
