//! What the teacher reads after grading: the table, the groups that fail in the same way, and the
//! rows to look at.

use super::audience::Audience;
use super::boards;
use super::grade_rows::{Row, symptom};
use super::text::{item, some_of, table as in_columns, wrapped};
use super::verdict::Judged;

/// A name of more characters loses its middle in the table.
const LONGEST_NAME: usize = 40;

pub fn table(rows: &[Row]) -> String {
    let heading = ["submission", "verdict", "score", "right", "of", "group", "note"];
    let cells = rows.iter().cloned().map(|row| {
        let Row { submission, verdict, score, boards_right, boards_tried, group, note, .. } = row;
        let late = if row.late.is_empty() { "" } else { " (late)" };
        [shortened(&submission) + late, verdict, score, boards_right, boards_tried, group, note]
    });
    in_columns([heading.map(String::from)].into_iter().chain(cells))
}

/// `None` if there is nothing to look at.
pub fn to_review(rows: &[Row]) -> Option<String> {
    let rows = rows.iter().filter(|row| !row.review.is_empty());
    let lines: String =
        rows.map(|row| item(&format!("{}: {}", shortened(&row.submission), row.review))).collect();
    (!lines.is_empty()).then(|| format!("To review:\n{lines}"))
}

fn shortened(name: &str) -> String {
    let letters: Vec<_> = name.chars().collect();
    if letters.len() <= LONGEST_NAME {
        return name.to_owned();
    }
    let kept = LONGEST_NAME / 2 - 1;
    let start = String::from_iter(&letters[..kept]);
    let end = String::from_iter(&letters[letters.len() - kept..]);
    format!("{start}…{end}")
}

/// `None` for a group of one, whose row says all that there is to say.
pub fn group(members: &[&Judged], number: usize) -> Option<String> {
    let [first, _, ..] = members else { return None };
    let report = first.report.as_ref().ok()?;
    let counterexample = report.counterexample()?;
    let names = some_of(members.iter().map(|judged| &judged.name));
    let mut text = "\n".to_owned();
    text += &wrapped(&format!("Group {number}, {}: {names}", first.code()));
    if let Some(mistake) = report.mistake() {
        text += &wrapped(&format!("{}: {}", mistake.name, mistake.explanation));
    }
    text += &wrapped(&format!("The first of them {}.", symptom(counterexample)));
    Some(
        text + &boards::input(
            &counterexample.failed.test,
            "The smallest input found",
            Audience::Owner,
        ),
    )
}
