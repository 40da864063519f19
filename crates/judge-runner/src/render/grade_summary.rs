//! What the teacher reads after grading: the table, the groups that fail in the same way, what was kept,
//! and the rows to look at.

use firenet_classroom::timing::Timing;

use super::decision::DECISIONS;
use super::grade_rows::Row;
use super::text::{counted, item, some_of, table as in_columns, wrapped};
use crate::class::{Class, Member, Standing};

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
pub fn group(class: &Class, members: &[usize], number: usize) -> Option<String> {
    let &[first, _, ..] = members else { return None };
    let measured = &class.members[first].record.measured;
    let example = measured.example.as_ref()?;
    let names = names(members.iter().map(|&index| &class.members[index]));
    let mut text = "\n".to_owned();
    text += &wrapped(&format!("Group {number}, {}: {names}", measured.verdict));
    if let Some(mistake) = &example.mistake {
        text += &wrapped(&format!("{}: {}", mistake.name, mistake.explanation));
    }
    text += &wrapped(&format!("The first of them {}.", example.symptom));
    Some(text + &example.input)
}

/// Paragraphs on the rows that this run did not judge, and on what is not known of some.
pub fn remarks(class: &Class) -> Vec<String> {
    let count = |standing| class.with(standing).count();
    let mut remarks = Vec::new();
    if count(Standing::Unchanged) > 0 {
        remarks.push(format!(
            "Judged {}. Took the stored results of {}, whose work and settings are unchanged.",
            counted(count(Standing::Judged), "submission"),
            count(Standing::Unchanged)
        ));
    }
    if count(Standing::NotInDownload) > 0 {
        let rows = counted(count(Standing::NotInDownload), "row");
        let names = names(class.with(Standing::NotInDownload));
        remarks.push(format!("Kept {rows}, not in this download: {names}"));
    }
    let (named, unnamed): (Vec<_>, Vec<_>) =
        class.members.iter().partition(|it| it.record.origin.name_for_feedback.is_some());
    if !named.is_empty() && !unnamed.is_empty() {
        remarks.push(format!(
            "Uploading feedback.zip will not reach these, as no download has given a name for \
             their file: {}",
            names(unnamed.into_iter())
        ));
    }
    if class.is_interrupted() {
        remarks.push(format!(
            "Interrupted with {} to go, so neither a gradebook nor feedback.zip was written. Grade \
             again to go on from here.",
            counted(count(Standing::NotReached), "submission")
        ));
    }
    let is_unknown = |member: &&Member| {
        class.grade(member).timing == Timing::Unknown && member.decision.score.is_none()
    };
    let unknown = names(class.members.iter().filter(is_unknown));
    if class.rule.penalty > 0.0 && !unknown.is_empty() {
        let or_due = if class.rule.due.is_none() { ", or `due` in firenet.toml" } else { "" };
        remarks.push(format!(
            "Taken to be on time, as nothing says otherwise (give `days_late` in \
             {DECISIONS}{or_due}): {unknown}"
        ));
    }
    remarks.iter().map(|remark| wrapped(remark)).collect()
}

fn names<'a>(members: impl Iterator<Item = &'a Member>) -> String {
    some_of(members.map(|member| &member.record.submission))
}
