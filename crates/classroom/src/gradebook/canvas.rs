//! Canvas's export of a gradebook.

use firenet_text::regex;

use super::columns::{Columns, not_for_points, the_only};
use crate::error::{GradebookError, NotForPoints};
use crate::table::{Row, Table};

const POINTS_POSSIBLE: &str = "    Points Possible";
const READ_ONLY: &str = "(read only)";

/// Canvas's importer knows these only in this letter case.
#[rustfmt::skip]
const HEADINGS: [&str; 9] = [
    "Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID", "Integration ID",
    "Root Account", "Section",
];

/// So it is with these, which may follow the name of a group of assignments.
#[rustfmt::skip]
const TOTALS: [&str; 8] = [
    "Current Score", "Current Points", "Current Grade", "Final Score", "Final Points", "Final Grade",
    "Override Score", "Override Grade",
];

pub fn are_headings(row: &Row) -> bool {
    id_and_name(row).is_some()
}

/// Canvas may split the name, and then `LastName` comes first.
fn id_and_name(headings: &Row) -> Option<(usize, usize)> {
    headings.column_of("ID").zip(headings.column_of("Student").or(headings.column_of("LastName")))
}

/// An assignment's heading is its title, and then its number in brackets. `named` is either.
pub fn columns(table: &mut Table, named: Option<&str>) -> Result<Columns, GradebookError> {
    let headings = &table.headings;
    let (id, name) = id_and_name(headings).ok_or(GradebookError::Unknown)?;
    let title = |column: usize| {
        Some(regex!(r"(?s)^(.*) \(\d+\)$").captures(&headings.text(column))?[1].to_lowercase())
    };
    let assignments: Vec<_> = (0..headings.cells.len()).filter(|&it| title(it).is_some()).collect();
    if assignments.is_empty() {
        return Err(GradebookError::NoColumn);
    }
    let mut found = assignments.clone();
    if let Some(named) = named {
        let whole = headings.columns_of(named);
        found.retain(|it| whole.contains(it) || title(*it) == Some(named.to_lowercase()));
    }
    let score = the_only(&found, assignments, headings)?;
    // Canvas exports no groups, but a teacher may keep them in a column.
    let group = headings.column_of("Group");

    restore_case(&mut table.headings);
    let mut points = String::new();
    for row in table.rows.iter_mut().filter(|row| row.columns_of(POINTS_POSSIBLE) == [name]) {
        row.restore_case(&[POINTS_POSSIBLE, READ_ONLY]);
        points = row.text(score);
    }
    if points == READ_ONLY {
        return Err(not_for_points(table, score, NotForPoints::ReadOnly));
    }
    Ok(Columns { id, name: Some(name), score, group, comments: None, points })
}

fn restore_case(headings: &mut Row) {
    headings.restore_case(&HEADINGS);
    // An assignment's heading ends in its number, and may have any title.
    let is_an_assignment = |cell: &[u8]| matches!(cell, [.., b'0'..=b'9', b')']);
    for cell in headings.cells.iter_mut().filter(|cell| !is_an_assignment(cell)) {
        for total in TOTALS.map(str::as_bytes) {
            let found = cell.windows(total.len()).position(|it| it.eq_ignore_ascii_case(total));
            if let Some(start) = found {
                cell[start..][..total.len()].copy_from_slice(total);
            }
        }
    }
}
