//! The lines that hold cells.

use firenet_board::{Cell, MAX_SIDE, Position};

use super::Grammar;
use crate::diagnostic::{Diagnostic, Fault, Place};
use crate::line::Line;
use crate::strict;

impl Grammar {
    pub(super) fn take_row(&mut self, line: &Line) -> Result<(), Fault> {
        let place = self.place(line);
        let width = self.store_cells(place)?;
        self.check_row_fits(place, width)?;
        if self.strict {
            strict::check_row(place, self.format, &mut self.notes);
        }
        self.draft.rows_read += 1;
        self.finish_board_if_complete();
        Ok(())
    }

    /// Adds a row to the draft. Gives the number of cells on the line, of which only those that
    /// fit the board were stored.
    fn store_cells(&mut self, place: Place<'_>) -> Result<usize, Fault> {
        self.draft.add_row();
        let mut col = 0;
        for (index, symbol) in place.line.symbol_indices() {
            let Some(cell) = self.cell(symbol) else {
                return Err(self.not_a_cell(place, index, symbol).into());
            };
            if col < self.draft.cols {
                self.draft.set(col, cell);
                if self.is_blockhouse(symbol) {
                    self.draft.blockhouses.push(Position::new(self.draft.rows_read, col));
                }
            }
            col += 1;
        }
        Ok(col)
    }

    fn check_row_fits(&self, place: Place<'_>, width: usize) -> Result<(), Fault> {
        let draft = &self.draft;
        // Only a board with no size line can grow past the limit.
        let is_too_tall = draft.rows_read == MAX_SIDE;
        let is_too_wide = self.is_headerless() && draft.rows_read == 0 && width > MAX_SIDE;
        if width == draft.cols && !is_too_tall && !is_too_wide {
            return Ok(());
        }
        let first_extra_cell = place.line.symbol_indices().nth(draft.cols);
        let edge = place.at(first_extra_cell.map_or(place.line.end(), |(index, _)| index));
        if is_too_tall || is_too_wide {
            return Err(edge.side_out_of_range("too large").into());
        }
        let source = if self.is_headerless() { "the first row is" } else { "the size was given" };
        let help = format!("{source} on line {}", draft.header.number);
        Err(edge.wrong_width(draft.rows_read + 1, width, draft.cols).help(help).into())
    }

    /// Says what was found in place of a row, whose `symbol` at `index` is not a cell.
    fn not_a_cell(&self, place: Place<'_>, index: usize, symbol: char) -> Diagnostic {
        let line = place.line;
        let row_number = self.draft.rows_read + 1;
        let has_only_numbers = line.words().all(|word| line.number_in(word).is_some());
        // The formats with spaced cells spell their rows in digits.
        let could_be_size = has_only_numbers && !self.format.spaced && !self.is_headerless();
        if could_be_size {
            place.number_for_row(row_number, self.draft.header.number)
        } else {
            place.at(index).unknown_cell(self.format, row_number, symbol)
        }
    }

    pub(super) fn has_only_cells(&self, line: &Line) -> bool {
        line.symbols().all(|symbol| self.cell(symbol).is_some())
    }

    #[inline(always)]
    fn cell(&self, symbol: char) -> Option<Cell> {
        if self.is_blockhouse(symbol) { Some(Cell::Open) } else { self.format.cell(symbol) }
    }

    /// A small `o` is a blockhouse too, unless it is one of the format's cells.
    fn is_blockhouse(&self, symbol: char) -> bool {
        self.reads_blockhouses
            && (symbol == 'O' || (symbol == 'o' && self.format.cell(symbol).is_none()))
    }
}
