//! `decisions.csv`: what the teacher has decided about single students.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use crate::error::DecisionsError;
use crate::table::{Row, Table, clear_number, digits, plain_heading};

pub const COLUMNS: [&str; 7] =
    ["submission", "score", "comment", "entry", "files", "days_late", "id"];

const MOST_SCORE: f64 = 1e6;

/// One row. The default decides nothing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Decision {
    /// Where its row starts, from 1.
    #[serde(skip)]
    pub line: usize,
    pub score: Option<f64>,
    /// For the student. It may be empty.
    pub comment: String,
    /// As `--entry` takes it.
    pub entry: Option<String>,
    /// As `--files` takes them.
    pub files: Option<String>,
    pub days_late: Option<u32>,
    /// The student's, in the gradebook.
    pub id: Option<String>,
}

impl Decision {
    /// Then it may not suit other work than it was made for.
    pub fn bears_on_the_score(&self) -> bool {
        let Self { score, entry, files, days_late, .. } = self;
        score.is_some() || entry.is_some() || files.is_some() || days_late.is_some()
    }
}

/// Gives the decision about each of the `submissions` that has one.
pub fn parse(
    saved: &[u8],
    submissions: &BTreeSet<&str>,
) -> Result<BTreeMap<String, Decision>, DecisionsError> {
    let has_headings = |row: &Row, _: &[Row]| row.column_of(COLUMNS[0]);
    let (table, _) = Table::parse(saved, has_headings)?.ok_or(DecisionsError::NoHeadings)?;
    table.check_no_row_is_above()?;
    let columns = columns(&table)?;
    let mut by_spelling = BTreeMap::<_, Vec<_>>::new();
    for &submission in submissions {
        by_spelling.entry(spelling(submission)).or_default().push(submission);
    }
    let mut decisions = BTreeMap::<String, Decision>::new();
    for row in &table.rows {
        let line = row.line;
        if row.cells.iter().any(|cell| str::from_utf8(cell).is_err()) {
            return Err(DecisionsError::Encoding { line });
        }
        let cell = |heading| columns.get(heading).map(|&it| row.own_text(it)).unwrap_or_default();
        let name = cell("submission");
        // Two rows' names may differ only by a space at the end.
        let as_written = row.own_text_with_spaces(columns["submission"]);
        let submission = match by_spelling.get(&spelling(&name)).map(Vec::as_slice) {
            _ if submissions.contains(&*as_written) => as_written,
            _ if submissions.contains(&*name) => name,
            Some(&[only]) => only.to_owned(),
            _ => return Err(DecisionsError::Nobody { line, like: like(&name, submissions), name }),
        };
        if let Some(first) = decisions.insert(submission.clone(), decision(line, &cell)?) {
            return Err(DecisionsError::Twice { line, first_line: first.line, submission });
        }
    }
    Ok(decisions)
}

/// The index of each column that is there.
fn columns(table: &Table) -> Result<BTreeMap<&'static str, usize>, DecisionsError> {
    let line = table.headings.line;
    let mut columns = BTreeMap::new();
    for (index, heading) in table.headings.texts().enumerate() {
        let is_empty =
            heading.is_empty() && table.rows.iter().all(|row| row.text(index).is_empty());
        // Any other might be a misspelt `score`.
        if is_empty || heading.starts_with('#') {
            continue;
        }
        let plain = plain_heading(&heading);
        let known = COLUMNS.into_iter().find(|&known| known == plain);
        if known.is_none_or(|known| columns.insert(known, index).is_some()) {
            return Err(DecisionsError::Heading { line, heading, known: &COLUMNS });
        }
    }
    Ok(columns)
}

fn decision(
    line: usize,
    cell: &dyn Fn(&'static str) -> String,
) -> Result<Decision, DecisionsError> {
    let given = |column| Some(cell(column)).filter(|text| !text.is_empty());
    let wrong =
        |column, expected| DecisionsError::Cell { line, column, text: cell(column), expected };
    let score = |text: String| {
        let score = clear_number(&text).filter(|score| (0.0..=MOST_SCORE).contains(score));
        score.map(f64::abs).ok_or(wrong("score", "points, such as 15 or 7.5"))
    };
    let days = |text: String| {
        let days = digits(&text).and_then(|digits| digits.parse().ok());
        days.ok_or(wrong("days_late", "a whole number, or 0 for work that counts as on time"))
    };
    let id =
        |text: String| digits(&text).ok_or(wrong("id", "the student's number in the gradebook"));
    Ok(Decision {
        line,
        score: given("score").map(score).transpose()?,
        comment: cell("comment").replace("\r\n", "\n").replace('\r', "\n"),
        entry: given("entry"),
        files: given("files"),
        days_late: given("days_late").map(days).transpose()?,
        id: given("id").map(id).transpose()?,
    })
}

/// What is left of a name after a spreadsheet or a typist, who may change its letter case, its spaces,
/// the way its accents are encoded, and the zeros around a number.
fn spelling(name: &str) -> String {
    match digits(name) {
        Some(digits) => digits.trim_start_matches('0').to_owned(),
        None => Vec::from_iter(name.split_whitespace()).join(" ").to_lowercase().nfc().collect(),
    }
}

/// A row that may have been meant.
fn like(name: &str, submissions: &BTreeSet<&str>) -> Option<String> {
    let name = spelling(name);
    let has_it = |submission: &&&str| !name.is_empty() && spelling(submission).contains(&name);
    submissions.iter().find(has_it).map(|&submission| submission.into())
}
