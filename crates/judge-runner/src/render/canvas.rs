//! A board as lines of text, in a format's own symbols.

use std::fmt::Write;
use std::ops::Range;

use anstyle::{AnsiColor, Style};
use firenet_board::{Axis, Board, Cell, Position, Run};
use firenet_parser::Format;

use super::style::{BAD, GOOD, is_coloured};

const COVER: Style = AnsiColor::Cyan.on_default().bold();

/// A terminal's cells are about twice as tall as wide, so up to this many columns get spaces.
const MOST_SPACED_COLUMNS: usize = 40;

/// Some rows and columns of a board, to be drawn on.
pub struct Canvas {
    rows: Range<usize>,
    cols: Range<usize>,
    spaced: bool,
    /// In reading order.
    cells: Vec<Glyph>,
}

struct Glyph {
    symbol: char,
    style: Style,
}

impl Canvas {
    pub fn new(board: &Board, format: &Format) -> Self {
        Self::of_part(board, format, 0..board.rows(), 0..board.cols())
    }

    pub fn of_part(board: &Board, format: &Format, rows: Range<usize>, cols: Range<usize>) -> Self {
        let cells = rows.clone().flat_map(|row| cols.clone().map(move |col| board.cell(row, col)));
        let cells = cells.map(|cell| {
            let style = match cell {
                Cell::Open => Style::new(),
                Cell::Wall => Style::new().invert(),
                Cell::Pit => AnsiColor::Blue.on_default(),
            };
            Glyph { symbol: format.symbol(cell).unwrap_or(cell.symbol()), style }
        });
        let spaced = format.spaced || (is_coloured() && cols.len() <= MOST_SPACED_COLUMNS);
        Self { cells: cells.collect(), rows, cols, spaced }
    }

    pub fn with_blockhouses(mut self, placement: &[Position]) -> Self {
        self.paint(placement.iter().copied(), GOOD, |_| 'O');
        self
    }

    /// Draws row runs as `-`, column runs as `|`, and `+` where two cross.
    pub fn with_cover(mut self, cover: &[Run]) -> Self {
        for run in cover {
            let stroke = stroke(run.axis());
            self.paint(run.cells(), COVER, |old| if "-|".contains(old) { '+' } else { stroke });
        }
        self
    }

    /// Draws two blockhouses in one line as `@`, with the shot between them.
    pub fn with_hit(mut self, first: Position, second: Position) -> Self {
        let shot = if first.row() == second.row() {
            Run::new(Axis::Row, first.row(), first.col(), second.col())
        } else {
            Run::new(Axis::Column, first.col(), first.row(), second.row())
        };
        self.paint(shot.cells(), BAD, |_| stroke(shot.axis()));
        self.paint([first, second].into_iter(), BAD, |_| '@');
        self
    }

    /// The picture, with `margin` before each line.
    pub fn lines(&self, margin: &str) -> String {
        let mut text = String::new();
        for row in self.cells.chunks(self.cols.len()) {
            text += margin;
            for (col, Glyph { symbol, style }) in row.iter().enumerate() {
                let gap = if self.spaced && col > 0 { " " } else { "" };
                let _ = write!(text, "{gap}{style}{symbol}{style:#}");
            }
            text.push('\n');
        }
        text
    }

    /// Gives each place that is on the canvas a style, and a symbol that may depend on its old one.
    fn paint(
        &mut self,
        places: impl Iterator<Item = Position>,
        style: Style,
        new: impl Fn(char) -> char,
    ) {
        let Self { rows, cols, cells, .. } = self;
        for at in places.filter(|at| rows.contains(&at.row()) && cols.contains(&at.col())) {
            let glyph = &mut cells[(at.row() - rows.start) * cols.len() + (at.col() - cols.start)];
            *glyph = Glyph { symbol: new(glyph.symbol), style };
        }
    }
}

fn stroke(axis: Axis) -> char {
    match axis {
        Axis::Row => '-',
        Axis::Column => '|',
    }
}
