//! Records from version 1 of the folder of results, which had only `grades.csv` and the feedback.

use firenet_text::regex;

use crate::decisions::Decision;
use crate::error::TableError;
use crate::record::{Credit, Measured, Origin, Record, Told};
use crate::table::{Row, Table, clear_number, digits, plain_heading};
use crate::timing::Timing;

/// A file of such a folder.
#[derive(Default)]
pub struct OldFile {
    pub bytes: Vec<u8>,
    /// Whether its checksum shows that someone has changed it.
    pub is_edited: bool,
}

pub struct OldRow {
    pub record: Record,
    /// The row's score, if it is the teacher's or may be.
    pub edited_score: Option<f64>,
    /// What the teacher put in place of the score, if that is no number.
    pub other_entry: Option<String>,
}

/// `feedback` gives that of a submission. `None` if `grades` has lost its headings.
pub fn rows(
    grades: &OldFile,
    feedback: &dyn Fn(&str) -> OldFile,
) -> Result<Option<Vec<OldRow>>, TableError> {
    let has_headings =
        |row: &Row, _: &[Row]| row.column_of("verdict").and(row.column_of("submission"));
    let Some((table, names)) = Table::parse(&grades.bytes, has_headings)? else { return Ok(None) };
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
    let old_row = |(row, feedback): &(&Row, OldFile)| {
        old_row(&|heading| cell(row, heading), grades.is_edited, feedback, points)
    };
    Ok(Some(students.iter().map(old_row).collect()))
}

fn old_row(
    cell: &dyn Fn(&str) -> String,
    is_edited: bool,
    feedback: &OldFile,
    points: Option<f64>,
) -> OldRow {
    let whole = |heading| digits(&cell(heading)).unwrap_or(cell(heading));
    let stated = score_in(feedback);
    let points = stated.map(|stated| stated.points).or(points);
    let in_the_row = clear_number(&cell("score"));
    // A checksum does not say which cells were edited, so a score counts as Firenet's only if the
    // feedback has it too.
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
        report: Told {
            teacher: String::new(),
            student: String::from_utf8_lossy(&feedback.bytes).into(),
        },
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

/// Only feedback that is as Firenet wrote it says what Firenet measured.
fn score_in(feedback: &OldFile) -> Option<Stated> {
    let text = str::from_utf8(&feedback.bytes).ok().filter(|_| !feedback.is_edited)?;
    let found = regex!(r"^Score: ([\d.]+) of ([\d.]+)\.\n").captures(text)?;
    Some(Stated { score: found[1].parse().ok()?, points: found[2].parse().ok()? })
}
