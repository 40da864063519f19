//! What the teacher decided and what lateness cost, beside what was measured.

use std::io;

use firenet_classroom::decisions::{COLUMNS, Decision};
use firenet_classroom::scoring::Grade;
use firenet_classroom::timing::Timing;

use super::spreadsheet::{for_a_spreadsheet, without_formula};
use super::text::{counted, one_line};

pub const DECISIONS: &str = "decisions.csv";

/// The file as the teacher first gets it. Each of the `scores` comes with its submission.
pub fn csv<'a>(scores: impl Iterator<Item = (&'a str, f64)>) -> io::Result<Vec<u8>> {
    let row = |(submission, score): (&str, f64)| {
        let mut cells = COLUMNS.map(|_| String::new());
        cells[0] = without_formula(submission);
        cells[1] = score.to_string();
        cells
    };
    for_a_spreadsheet([COLUMNS.map(String::from)].into_iter().chain(scores.map(row)))
}

/// For a row's note and a gradebook's comment.
pub fn clauses(decision: &Decision, grade: &Grade) -> Vec<String> {
    let mut clauses = Vec::new();
    if let Some(score) = decision.score {
        let measured = grade.measured.map_or("no score".to_owned(), |it| it.to_string());
        clauses.push(format!("decided {score}, measured {measured}"));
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
        (Some(_), None) => {
            sentences.push("Your teacher decided this score. Firenet measured none.".into())
        }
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
