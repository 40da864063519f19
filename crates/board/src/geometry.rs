//! Places on a board. They are stored in 16-bit numbers, because the placement and the cover of a
//! large board can each hold a hundred million of them.

use std::fmt;

/// A cell's place. Positions sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    row: u16,
    col: u16,
}

/// The direction of a [`Run`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Axis {
    /// Along a row.
    Row,
    /// Along a column.
    Column,
}

/// A stretch of a row or a column between two walls or edges. It holds at most one blockhouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Run {
    axis: Axis,
    line: u16,
    first: u16,
    last: u16,
}

/// A number too large to store stays outside every board instead of wrapping into one.
fn narrow(index: usize) -> u16 {
    u16::try_from(index).unwrap_or(u16::MAX)
}

impl Position {
    /// The cell in this row and column.
    pub fn new(row: usize, col: usize) -> Self {
        Self { row: narrow(row), col: narrow(col) }
    }

    /// The row, from 0.
    pub fn row(self) -> usize {
        self.row.into()
    }

    /// The column, from 0.
    pub fn col(self) -> usize {
        self.col.into()
    }
}

impl Axis {
    /// The cell at `step` along the row or column `line`.
    pub(crate) fn position(self, line: usize, step: usize) -> Position {
        match self {
            Self::Row => Position::new(line, step),
            Self::Column => Position::new(step, line),
        }
    }
}

impl Run {
    /// The cells `first..=last` of the row or column `line`.
    pub fn new(axis: Axis, line: usize, first: usize, last: usize) -> Self {
        Self { axis, line: narrow(line), first: narrow(first), last: narrow(last) }
    }

    /// Whether it lies in a row or in a column.
    pub fn axis(self) -> Axis {
        self.axis
    }

    /// Its row or column.
    pub fn line(self) -> usize {
        self.line.into()
    }

    /// Where in its line it begins.
    pub fn first(self) -> usize {
        self.first.into()
    }

    /// Where in its line it ends, inclusive.
    pub fn last(self) -> usize {
        self.last.into()
    }

    /// Its cells, from first to last.
    pub fn cells(self) -> impl Iterator<Item = Position> {
        (self.first()..=self.last()).map(move |step| self.axis.position(self.line(), step))
    }
}

impl fmt::Display for Position {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "row {}, column {}", self.row() + 1, self.col() + 1)
    }
}

impl fmt::Display for Run {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (along, across) = match self.axis {
            Axis::Row => ("row", "column"),
            Axis::Column => ("column", "row"),
        };
        let line = self.line() + 1;
        let first = self.first() + 1;
        let last = self.last() + 1;
        if first == last {
            write!(out, "{along} {line}, {across} {first}")
        } else {
            write!(out, "{along} {line}, {across}s {first} to {last}")
        }
    }
}
