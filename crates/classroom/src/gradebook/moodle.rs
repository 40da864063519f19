//! Moodle's offline grading worksheet.

use std::collections::HashSet;

use firenet_text::regex;

use super::columns::{Columns, not_for_points, the_only};
use crate::error::{GradebookError, NotForPoints};
use crate::table::{Row, Table};
use crate::timing::Timing;

/// A worksheet's headings in one language, and what its cells say.
pub struct Words {
    identifier: &'static str,
    name: &'static str,
    status: &'static str,
    group: &'static str,
    grade: &'static str,
    maximum: &'static str,
    scale: &'static str,
    can_be_changed: &'static str,
    last_graded: &'static str,
    comments: &'static str,
    /// In the status, in lower case.
    late: &'static [&'static str],
    /// How the word for a day begins, and those for an hour, a minute and a second.
    day: &'static str,
    less_than_a_day: [&'static str; 3],
    draft: &'static str,
    no_submission: &'static str,
    no: &'static str,
}

const LANGUAGES: [Words; 3] = [
    Words {
        identifier: "Identifier",
        name: "Full name",
        status: "Status",
        group: "Group",
        grade: "Grade",
        maximum: "Maximum Grade",
        scale: "Scale",
        can_be_changed: "Grade can be changed",
        last_graded: "Last modified (grade)",
        comments: "Feedback comments",
        late: &[" late"],
        day: "day",
        less_than_a_day: ["hour", "min", "sec"],
        draft: "draft",
        no_submission: "no submission",
        no: "no",
    },
    Words {
        identifier: "ID",
        name: "Vollständiger Name",
        status: "Status",
        group: "Gruppe",
        grade: "Bewertung",
        maximum: "Bestwertung",
        scale: "Skala",
        can_be_changed: "Bewertung kann geändert werden",
        last_graded: "Zuletzt geändert (Bewertung)",
        comments: "Feedback als Kommentar",
        late: &[" zu sp", " später"],
        day: "tag",
        less_than_a_day: ["stunde", "min", "sek"],
        draft: "entwurf",
        no_submission: "keine abgabe",
        no: "nein",
    },
    Words {
        identifier: "Identificador",
        name: "Nombre completo",
        status: "Estado",
        group: "Grupo",
        grade: "Calificación",
        maximum: "Calificación máxima",
        scale: "Escala",
        can_be_changed: "La calificación puede ser cambiada",
        last_graded: "Última modificación (calificación)",
        comments: "Comentarios de retroalimentación",
        late: &[" despu", " de retraso"],
        day: "d",
        less_than_a_day: ["hora", "min", "seg"],
        draft: "borrador",
        no_submission: "sin entrega",
        no: "no",
    },
];

/// What a worksheet says of a student's work.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Status {
    pub timing: Timing,
    pub is_draft: bool,
    /// Moodle would not take a score.
    pub is_locked: bool,
}

impl Words {
    /// The language whose headings these are.
    pub fn of(headings: &Row) -> Option<&'static Self> {
        let has = |heading| headings.column_of(heading).is_some();
        LANGUAGES.iter().find(|words| has(words.identifier) && has(words.grade))
    }

    pub fn columns(
        &self,
        table: &mut Table,
        named: Option<&str>,
    ) -> Result<Columns, GradebookError> {
        let Self { identifier, name, status, group, grade, maximum, scale, .. } = *self;
        let of_others = [identifier, name, status, group, maximum, scale];
        let Self { can_be_changed, last_graded, comments, .. } = *self;
        let not_for_scores = [&of_others[..], &[can_be_changed, last_graded, comments]].concat();
        // These are all that the importer looks for.
        table.headings.restore_case(&[identifier, grade, last_graded, comments]);

        let headings = &table.headings;
        let score = named_column(headings, named.unwrap_or(grade))?;
        if headings.column_of(scale).is_some() && headings.column_of(maximum).is_none() {
            return Err(not_for_points(table, score, NotForPoints::Scale));
        }
        if not_for_scores.iter().any(|heading| headings.columns_of(heading).contains(&score)) {
            return Err(not_for_points(table, score, NotForPoints::ReadOnly));
        }
        let maxima = headings.column_of(maximum).into_iter();
        let mut maxima =
            maxima.flat_map(|column| table.rows.iter().map(move |row| row.text(column)));
        Ok(Columns {
            id: headings.column_of(identifier).ok_or(GradebookError::Unknown)?,
            name: headings.column_of(name),
            score,
            group: headings.column_of(group),
            // A comment speaks of the grade, and of no column that the teacher added.
            comments: headings
                .column_of(comments)
                .filter(|_| headings.column_of(grade) == Some(score)),
            points: maxima.find(|cell| !cell.is_empty()).unwrap_or_default(),
        })
    }

    pub fn statuses(&self, table: &Table) -> Vec<Status> {
        let status = table.headings.column_of(self.status);
        let can_be_changed = table.headings.column_of(self.can_be_changed);
        let of_row = |row: &Row| {
            let cell = |column: Option<usize>| column.map(|it| row.text(it).to_lowercase());
            let status = cell(status).filter(|status| !status.is_empty());
            Status {
                timing: status.as_ref().map_or(Timing::Unknown, |status| self.timing(status)),
                is_draft: status.is_some_and(|status| status.starts_with(self.draft)),
                is_locked: cell(can_be_changed).is_some_and(|cell| cell == self.no),
            }
        };
        table.rows.iter().map(of_row).collect()
    }

    /// From a status in lower case, such as `submitted for grading - 2 days 3 hours late - graded`.
    fn timing(&self, status: &str) -> Timing {
        // Any work was handed in after the worksheet was made.
        if status.starts_with(self.no_submission) {
            return Timing::Unknown;
        }
        let says_late =
            |part: &&str| self.late.iter().any(|late| format!(" {part}").contains(late));
        let Some(part) = status.split(" - ").find(says_late) else { return Timing::ON_TIME };
        let mut days = 0;
        let mut has_begun_another = false;
        for amount in regex!(r"(\d+) (\S+)").captures_iter(part) {
            let unit = &amount[2];
            match amount[1].parse::<u16>() {
                Ok(count) if unit.starts_with(self.day) => days = count.into(),
                Ok(_) if self.less_than_a_day.iter().any(|it| unit.starts_with(it)) => {
                    has_begun_another = true;
                }
                _ => return Timing::Late,
            }
        }
        match days + u32::from(has_begun_another) {
            0 => Timing::Late,
            days => Timing::DaysLate(days),
        }
    }
}

/// In any other language, the teacher names the column for the scores, and only that is written.
pub fn columns_in_any_language(
    table: &Table,
    named: Option<&str>,
) -> Result<Columns, GradebookError> {
    let id = identifiers(&table.headings, &table.rows).ok_or(GradebookError::Unknown)?;
    let Some(named) = named else {
        return Err(GradebookError::WhichColumn(table.headings.texts().collect()));
    };
    let score = named_column(&table.headings, named)?;
    if score == id {
        return Err(not_for_points(table, score, NotForPoints::ReadOnly));
    }
    Ok(Columns { id, name: None, score, group: None, comments: None, points: String::new() })
}

/// The column in which every student has the same word and a number of their own, as in `Participant 12`.
pub fn identifiers(headings: &Row, rows: &[Row]) -> Option<usize> {
    let word = |cell: &str| Some(regex!(r"^(\D+)\d+$").captures(cell)?[1].to_owned());
    (0..headings.cells.len()).find(|&column| {
        let first = rows.first().and_then(|row| word(&row.text(column)));
        let mut seen = HashSet::new();
        let is_another = |cell: String| word(&cell) == first && seen.insert(cell);
        first.is_some()
            && word(&headings.text(column)) != first
            && headings.cells.len() > 2
            && rows.iter().map(|row| row.text(column)).all(is_another)
    })
}

fn named_column(headings: &Row, heading: &str) -> Result<usize, GradebookError> {
    the_only(&headings.columns_of(heading), 0..headings.cells.len(), headings)
}
