//! The lines that hold numbers: the count of boards, a board's size, and the closing `0`.

use std::ops::Range;

use firenet_board::MAX_SIDE;

use super::{DeclaredCount, Grammar, State};
use crate::diagnostic::{Diagnostic, Fault, Place};
use crate::line::Line;
use crate::{Framing, strict};

impl Grammar {
    pub(super) fn take_count(&mut self, line: &Line) -> Result<(), Fault> {
        let place = self.place(line);
        let boards = only_number(line).ok_or_else(|| place.bad_count())?;
        if self.strict {
            strict::check_numbers(place, &mut self.notes);
            strict::check_board_count(place, boards, self.format, &mut self.notes);
        }
        self.declared = Some(DeclaredCount { boards, line: line.clone() });
        self.state = if boards == 0 { State::AfterLastBoard } else { State::BetweenBoards };
        Ok(())
    }

    /// Takes a board's size, or the closing `0`.
    pub(super) fn take_size(&mut self, line: &Line) -> Result<(), Fault> {
        let place = self.place(line);
        let mut words = line.words();
        let rows = self.take_side(place, words.next())?;
        let cols = if self.format.square { rows } else { self.take_side(place, words.next())? };
        if let Some(extra) = words.next() {
            let place = place.at(extra.start);
            return Err(place.bad_size(self.format, "is followed by more text").into());
        }
        let is_closing_zero = cols == 0;
        if self.strict {
            strict::check_numbers(place, &mut self.notes);
            if is_closing_zero {
                let boards = self.boards_read as usize;
                strict::check_board_count(place, boards, self.format, &mut self.notes);
            }
        }
        if is_closing_zero {
            self.state = State::AfterLastBoard;
        } else {
            self.begin_board(line, rows, cols);
        }
        Ok(())
    }

    /// Takes one word of a size line. The side is 0 only in a format that ends with a `0`.
    fn take_side(&mut self, place: Place<'_>, word: Option<Range<usize>>) -> Result<usize, Fault> {
        let line = place.line;
        let Some(word) = word else {
            return Err(place.at(line.end()).bad_size(self.format, "has only one number").into());
        };
        let place = place.at(word.start);
        let Some(side) = line.number_in(word.clone()) else {
            return Err(self.not_a_number(place, &line.text[word]).into());
        };
        if side > MAX_SIDE {
            return Err(place.side_out_of_range("too large").into());
        }
        if side == 0 && self.format.framing != Framing::UntilZero {
            return Err(place.side_out_of_range("0").into());
        }
        if self.strict {
            strict::check_side(place, side, self.format, &mut self.notes);
        }
        Ok(side)
    }

    /// Says what was found in place of a side.
    fn not_a_number(&self, place: Place<'_>, word: &[char]) -> Diagnostic {
        if self.has_only_cells(place.line) {
            place.size_missing(self.format)
        } else if matches!(word, ['-', '0'..='9', ..]) {
            place.side_out_of_range("negative")
        } else {
            place.bad_size(self.format, "is not a whole number")
        }
    }
}

/// The number on a line that holds one number and nothing else.
fn only_number(line: &Line) -> Option<usize> {
    let mut words = line.words();
    let first = words.next()?;
    let second = words.next();
    if second.is_some() { None } else { line.number_in(first) }
}
