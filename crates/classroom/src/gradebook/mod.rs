//! A teacher's gradebook: whom it lists, whose work is whose, and a copy with the scores filled in.

mod canvas;
mod columns;
pub mod filling;
pub mod matching;
mod moodle;

use std::collections::HashMap;
use std::path::Path;

use crate::error::GradebookError;
use crate::layout::{CANVAS, MOODLE};
use crate::table::{self, Row, Table, clear_number};
use columns::{Columns, id_in};
pub use moodle::Status;
use moodle::Words;

pub struct Gradebook {
    table: Table,
    kind: Kind,
    columns: Columns,
    students: Vec<Listed>,
    /// The index of each student.
    by_id: HashMap<String, usize>,
    /// The indices of the members of each group, by the letters of its name.
    by_group: HashMap<String, Vec<usize>>,
}

#[derive(Clone, Copy)]
enum Kind {
    Canvas,
    Moodle(&'static Words),
    MoodleInAnotherLanguage,
}

/// A student whom a gradebook lists.
#[derive(Debug)]
pub struct Listed {
    pub id: String,
    /// It is empty where marking is blind.
    pub name: String,
    /// What the column to be filled holds already.
    pub entry: String,
    pub status: Status,
    group: String,
    /// In the table.
    row: usize,
}

impl Gradebook {
    pub fn read(path: &Path, column: Option<&str>) -> Result<Self, GradebookError> {
        Self::parse(&table::read(path)?, column)
    }

    /// Reads Canvas's export or Moodle's worksheet. `column` is the heading of the one to fill, if the
    /// teacher named it.
    pub fn parse(saved: &[u8], column: Option<&str>) -> Result<Self, GradebookError> {
        let (mut table, kind) = match Table::parse(saved, by_headings)? {
            Some(known) => known,
            None => Table::parse(saved, by_identifiers)?.ok_or(GradebookError::Unknown)?,
        };
        let columns = match kind {
            Kind::Canvas => canvas::columns(&mut table, column)?,
            Kind::Moodle(words) => words.columns(&mut table, column)?,
            Kind::MoodleInAnotherLanguage => moodle::columns_in_any_language(&table, column)?,
        };
        columns.check_lengths(&table)?;
        columns.check_entries(&table)?;
        let students = students(&table, kind, &columns);
        let by_id = by_id(&students, &table)?;
        let by_group = matching::by_group(&students);
        Ok(Self { table, kind, columns, students, by_id, by_group })
    }

    /// What the assignment is worth, if it says so clearly.
    pub fn points(&self) -> Option<f64> {
        clear_number(&self.columns.points).filter(|&points| points > 0.0)
    }

    /// That of the column to be filled.
    pub fn heading(&self) -> String {
        self.table.headings.text(self.columns.score)
    }

    pub fn students(&self) -> &[Listed] {
        &self.students
    }

    /// Whether its statuses, groups and comments were passed over, as their headings are not known.
    pub fn is_in_another_language(&self) -> bool {
        matches!(self.kind, Kind::MoodleInAnotherLanguage)
    }

    /// The name of the layout of its system's downloads.
    fn system(&self) -> &'static str {
        if matches!(self.kind, Kind::Canvas) { CANVAS } else { MOODLE }
    }
}

fn by_headings(headings: &Row, _: &[Row]) -> Option<Kind> {
    Words::of(headings).map(Kind::Moodle).or(canvas::are_headings(headings).then_some(Kind::Canvas))
}

fn by_identifiers(headings: &Row, rows: &[Row]) -> Option<Kind> {
    moodle::identifiers(headings, rows).map(|_| Kind::MoodleInAnotherLanguage)
}

fn students(table: &Table, kind: Kind, columns: &Columns) -> Vec<Listed> {
    let statuses = if let Kind::Moodle(words) = kind { words.statuses(table) } else { Vec::new() };
    let student = |(index, row): (usize, &Row)| {
        let text = |column: Option<usize>| column.map(|it| row.text(it)).unwrap_or_default();
        Some(Listed {
            id: id_in(&row.text(columns.id))?,
            name: text(columns.name),
            entry: row.text(columns.score),
            status: statuses.get(index).copied().unwrap_or_default(),
            group: text(columns.group),
            row: index,
        })
    };
    table.rows.iter().enumerate().filter_map(student).collect()
}

fn by_id(students: &[Listed], table: &Table) -> Result<HashMap<String, usize>, GradebookError> {
    let line = |index: usize| table.rows[students[index].row].line;
    let mut by_id = HashMap::new();
    for (index, Listed { id, .. }) in students.iter().enumerate() {
        if let Some(first) = by_id.insert(id.clone(), index) {
            let (line, first_line) = (line(index), line(first));
            return Err(GradebookError::SameId { line, first_line, id: id.clone() });
        }
    }
    Ok(by_id)
}
