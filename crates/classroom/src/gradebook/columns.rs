//! Which column holds what. None is taken for its place.

use firenet_text::regex;

use crate::error::{GradebookError, NotForPoints, TableError};
use crate::table::{Row, Table};

/// Columns go by their indices.
pub struct Columns {
    pub id: usize,
    pub name: Option<usize>,
    pub score: usize,
    pub group: Option<usize>,
    pub comments: Option<usize>,
    /// What the assignment is worth, as it is written.
    pub points: String,
}

/// The number in `1234`, `1234.0` or `Participant 1234`. A row that is no student's has none.
pub fn id_in(cell: &str) -> Option<String> {
    Some(regex!(r"^\D*(\d+)([.,]0+)?$").captures(cell)?[1].to_owned())
}

/// `choices` are the columns that the teacher could name.
pub fn the_only(
    found: &[usize],
    choices: impl IntoIterator<Item = usize>,
    headings: &Row,
) -> Result<usize, GradebookError> {
    if let [only] = *found {
        return Ok(only);
    }
    Err(GradebookError::WhichColumn(choices.into_iter().map(|it| headings.text(it)).collect()))
}

pub fn not_for_points(table: &Table, column: usize, why: NotForPoints) -> GradebookError {
    GradebookError::NotForPoints { heading: table.headings.text(column), why }
}

impl Columns {
    /// A spreadsheet may leave out the empty cells at the end of a row. But where a student's row is short
    /// and goes on past the score, a cell may be missing before that, and the others out of place.
    pub fn check_lengths(&self, table: &Table) -> Result<(), GradebookError> {
        let headings = table.headings.cells.len();
        for row in self.students_in(table) {
            let cells = headings - row.missing.min(headings);
            let lacks_only_a_comment = row.missing == 1 && self.comments == Some(cells);
            if row.missing > 0 && cells > self.score + 1 && !lacks_only_a_comment {
                return Err(TableError::Cells { line: row.line, cells, headings }.into());
            }
        }
        Ok(())
    }

    fn students_in<'a>(&self, table: &'a Table) -> impl Iterator<Item = &'a Row> {
        table.rows.iter().filter(|row| id_in(&row.text(self.id)).is_some())
    }

    /// Fails if a student has an entry that only another kind of grade can have.
    pub fn check_entries(&self, table: &Table) -> Result<(), GradebookError> {
        let other_kind = regex!(r"^((?i:(in)?complete|pass|fail)|[A-DF][+-]?)$");
        let mut students = self.students_in(table);
        let Some(row) = students.find(|row| other_kind.is_match(&row.text(self.score))) else {
            return Ok(());
        };
        let why = NotForPoints::Entry { line: row.line, entry: row.text(self.score) };
        Err(not_for_points(table, self.score, why))
    }
}
