//! The title that people copy along with a sample input, such as `Sample Input`.

use super::Grammar;
use crate::line::Line;

/// The most lines, not counting blank ones, that are skipped as a title.
const MAX_TITLE_LINES: usize = 5;

/// Besides digits, the characters that a size or a row may hold in some format.
const DATA_SYMBOLS: &str = ".,+-#*xXoO";

/// Fewer symbols than this are too few to tell from a mistyped size or row.
const FEWEST_TELLING_SYMBOLS: usize = 3;

/// The lines that have been skipped.
pub struct Title {
    pub first_line: Line,
    lines: usize,
}

impl Grammar {
    /// A line that could be a mistyped size or row, in any format, is never part of a title.
    pub(super) fn belongs_to_title(&self, line: &Line) -> bool {
        if self.title.as_ref().is_some_and(|title| title.lines == MAX_TITLE_LINES) {
            return false;
        }
        let is_data = |symbol: &char| symbol.is_ascii_digit() || DATA_SYMBOLS.contains(*symbol);
        let symbols = line.symbols().count();
        let data_symbols = line.symbols().filter(is_data).count();
        let is_long_enough = symbols >= FEWEST_TELLING_SYMBOLS;
        let is_underline = is_long_enough && line.symbols().all(|symbol| symbol == '-');
        if is_underline {
            true
        } else if self.is_headerless() || self.reads_blockhouses {
            // Without a size line, nothing later would show that a row had been skipped. So most
            // of the line must be unlike a row.
            is_long_enough && 2 * data_symbols < symbols
        } else {
            data_symbols < symbols
        }
    }

    pub(super) fn add_to_title(&mut self, line: &Line) {
        let title = self.title.get_or_insert_with(|| Title { first_line: line.clone(), lines: 0 });
        title.lines += 1;
    }

    /// Warns of the title, if there was one.
    pub(super) fn end_title(&mut self) {
        if let Some(title) = self.title.take() {
            self.notes.push(self.place(&title.first_line).title(title.lines));
        }
        self.is_past_title = true;
    }
}
