//! What the teacher decided and what lateness cost, beside what was measured.

use std::io;

use firenet_classroom::decisions::{COLUMNS, Decision};
use firenet_classroom::scoring::Grade;
use firenet_classroom::timing::Timing;

use super::spreadsheet::{for_a_spreadsheet, without_formula};
use super::text::{counted, one_line};

pub const DECISIONS: &str = "decisions.csv";

/// A score that the teacher edited in version 1 of the folder.
pub struct EditedCell<'a> {
    pub submission: &'a str,
    pub score: Option<f64>,
    /// What stood there, if that is no number.
    pub other_entry: Option<&'a str>,
}

/// The file as the teacher first gets it.
pub fn csv<'a>(cells: impl Iterator<Item = EditedCell<'a>>) -> io::Result<Vec<u8>> {
    let row = |EditedCell { submission, score, .. }: EditedCell<'_>| {
        let mut cells = COLUMNS.map(|_| String::new());
        cells[0] = without_formula(submission);
        cells[1] = score.map(|score| score.to_string()).unwrap_or_default();
        cells
    };
    for_a_spreadsheet([COLUMNS.map(String::from)].into_iter().chain(cells.map(row)))
}

/// For a row's note and a gradebook's comment.
pub fn clauses(decision: &Decision, grade: &Grade) -> Vec<String> {
    let mut clauses = Vec::new();
    if let Some(score) = decision.score {
        let measured = grade.measured.map(|it| format!(", measured {it}")).unwrap_or_default();
        clauses.push(format!("decided {score}{measured}"));
    }
    match (grade.timing, grade.measured) {
        (Timing::DaysLate(days @ 1..), Some(measured)) if grade.penalty > 0.0 => {
            clauses.push(format!("{} late: {} off {measured}", days_of(days), grade.penalty));
        }
        (Timing::DaysLate(days @ 1..), _) => clauses.push(format!("{} late", days_of(days))),
        _ if decision.days_late.is_some() => clauses.push("counted as on time".into()),
        _ => {}
    }
    clauses.extend(decision.entry.iter().map(|entry| format!("entry {entry}")));
    clauses.extend(decision.files.iter().map(|files| format!("files {files}")));
    if !decision.comment.is_empty() {
        clauses.push(format!("comment: {}", decision.comment.replace('\n', " ")));
    }
    clauses.iter().map(|clause| one_line(clause)).collect()
}

/// For the student's feedback, but for the comment. `has_penalty` is whether a late day costs anything.
pub fn sentences(decision: &Decision, grade: &Grade, has_penalty: bool) -> Vec<String> {
    let mut sentences = Vec::new();
    match (decision.score, grade.measured) {
        (None, _) => {}
        (Some(_), None) => sentences.push("Your teacher decided this score.".into()),
        (Some(_), Some(measured)) => sentences.push(format!(
            "Your teacher decided this score. The report below is of what Firenet measured, which \
             is {measured}."
        )),
    }
    match (grade.timing, grade.measured) {
        (Timing::DaysLate(days), Some(measured)) if grade.penalty > 0.0 => sentences.push(format!(
            "The program earns {measured}, and {} comes off that for being {} late.",
            grade.penalty,
            days_of(days)
        )),
        (Timing::DaysLate(days @ 1..), _) => {
            sentences.push(format!("It was {} late.", days_of(days)))
        }
        (Timing::Late, Some(_)) if has_penalty && decision.score.is_none() => {
            sentences.push("It was late, and this score is before the penalty for that.".into());
        }
        _ if decision.days_late.is_some() => sentences.push("It counts as on time.".into()),
        _ => {}
    }
    let entry = |entry| format!("Your teacher named {entry} as the start of the program.");
    sentences.extend(decision.entry.iter().map(entry));
    let files =
        |files| format!("Your teacher named {files} as the files that it reads and writes.");
    sentences.extend(decision.files.iter().map(files));
    sentences.iter().map(|sentence| one_line(sentence)).collect()
}

fn days_of(days: u32) -> String {
    counted(days as usize, "day")
}
