//! Records from version 1 of the folder of results, which had only `grades.csv` and the feedback.

use firenet_text::regex;

use crate::decisions::Decision;
use crate::error::TableError;
use crate::record::{Credit, Measured, Origin, Record, Told};
use crate::table::{Row, Table, clear_number, digits, plain_heading};
use crate::timing::Timing;

pub struct OldRow {
    pub record: Record,
    /// The row's score, if it is the teacher's or may be.
    pub edited_score: Option<f64>,
    /// What the teacher put in place of the score, if that is no number.
    pub other_entry: Option<String>,
}

/// `is_edited` is what the checksum of `grades` shows, and `feedback` gives that of a submission. `None` if
/// `grades` has lost its headings.
pub fn rows(
    grades: &[u8],
    is_edited: bool,
    feedback: &dyn Fn(&str) -> String,
) -> Result<Option<Vec<OldRow>>, TableError> {
    let has_headings =
        |row: &Row, _: &[Row]| row.column_of("verdict").and(row.column_of("submission"));
    let Some((table, names)) = Table::parse(grades, has_headings)? else { return Ok(None) };
    table.check_no_row_is_above()?;
    let cell = |row: &Row, heading: &str| {
        let column = table.headings.texts().position(|it| plain_heading(&it) == heading);
        column.map(|column| row.own_text(column)).unwrap_or_default()
    };
    // The teacher may have added rows, such as one with the mean.
    let is_a_students =
        |row: &&Row| !row.text(names).is_empty() && !cell(row, "verdict").is_empty();
    let students = table.rows.iter().filter(is_a_students);
    let students = Vec::from_iter(students.map(|row| (row, feedback(&row.own_text(names)))));
    let points = students.iter().find_map(|(_, feedback)| Some(score_in(feedback)?.points));
    let old_row = |(row, feedback): &(&Row, String)| {
        old_row(&|heading| cell(row, heading), is_edited, feedback, points)
    };
    Ok(Some(students.iter().map(old_row).collect()))
}

fn old_row(
    cell: &dyn Fn(&str) -> String,
    is_edited: bool,
    feedback: &str,
    points: Option<f64>,
) -> OldRow {
    let whole = |heading| digits(&cell(heading)).unwrap_or(cell(heading));
    let stated = score_in(feedback);
    let points = stated.map(|stated| stated.points).or(points);
    let in_the_row = clear_number(&cell("score"));
    // A checksum does not say which cells were edited, so a score counts as Firenet's only if the
    // feedback's sum gives it.
    let is_firenets = |&score: &f64| !is_edited || stated.is_some_and(|it| it.score == score);
    let edited_score = in_the_row.filter(|score| !is_firenets(score));
    let score = if edited_score.is_some() { stated.map(|it| it.score) } else { in_the_row };
    let is_emptied = is_edited && stated.is_some();
    let other_entry = Some(cell("score"))
        .filter(|entry| in_the_row.is_none() && (is_emptied || !entry.is_empty()));
    let measured = Measured {
        verdict: cell("verdict"),
        credit: Credit::Written {
            right: whole("boards_right").parse().ok(),
            out_of: whole("boards_tried").parse().ok(),
            score,
            points,
        },
        note: Told { teacher: cell("note"), student: String::new() },
        report: Told { teacher: String::new(), student: feedback.into() },
        way_of_failing: Some(cell("group")).filter(|group| !group.is_empty()),
        ..Measured::default()
    };
    let timing = if cell("late").is_empty() { Timing::Unknown } else { Timing::Late };
    let origin = Origin { name: cell("student"), id: whole("id"), timing, ..Origin::default() };
    let mut record = Record::new(cell("submission"), origin, measured);
    if let Some(points) = points {
        record.note(&Decision { score: edited_score, ..Decision::default() }, points);
    }
    OldRow { record, edited_score, other_entry }
}

#[derive(Clone, Copy)]
struct Stated {
    score: f64,
    points: f64,
}

/// The score is worked out from the sum below it, as a teacher may have changed its first line to match.
fn score_in(feedback: &str) -> Option<Stated> {
    let start = regex!(r"(?m)^Score: \S+ of ([\d.]+)\.\s+(AC earns|A program that does not)?");
    let start = start.captures(feedback)?;
    let points: f64 = start[1].parse().ok()?;
    let sum = regex!(r"For right answers: .* is (\d+)%\s+For those beyond a guess: .* is (\d+)%");
    let score = match start.get(2).map(|words| words.as_str()) {
        Some("AC earns") => points,
        Some(_) => 0.0,
        None => {
            let parts = sum.captures(feedback)?;
            let percent = parts[1].parse::<f64>().ok()? + parts[2].parse::<f64>().ok()?;
            (points * percent).round() / 100.0
        }
    };
    Some(Stated { score, points })
}
