//! The rows of `grades.csv`, one for each student.

use std::io;

use firenet_classroom::record::{Credit, Record};
use serde::Serialize;

use super::gradebook::Matched;
use super::spreadsheet::{for_a_spreadsheet, without_formula};
use super::text::one_line;
use super::{decision, review};
use crate::class::{Class, Member};

/// Its fields are the columns. Scripts rely on them, so new ones go at the end.
#[derive(Clone, Serialize)]
pub struct Row {
    pub submission: String,
    pub verdict: String,
    pub boards_right: String,
    pub boards_tried: String,
    pub group: String,
    pub note: String,
    pub student: String,
    pub id: String,
    pub late: String,
    pub score: String,
    pub review: String,
}

/// One for each member. `groups` are those of the class.
pub fn rows(class: &Class, groups: &[Vec<usize>], gradebook: Option<&Matched>) -> Vec<Row> {
    let mut rows = Vec::new();
    for (index, mut reasons) in review::reasons(class).into_iter().enumerate() {
        let mut row = row(class, &class.members[index]);
        if let Some(book) = gradebook {
            row.id = book.ids_in_place_of_its_own(index).unwrap_or(row.id);
            reasons.extend(book.reasons_to_review(index, class));
        }
        rows.push(Row { review: one_line(&reasons.join("; ")), ..row });
    }
    for (members, number) in groups.iter().zip(1..) {
        members.iter().for_each(|&index| rows[index].group = format!("{number}"));
    }
    rows
}

/// It has no group and no reasons to review.
fn row(class: &Class, member: &Member) -> Row {
    let Record { submission, origin, measured, .. } = &member.record;
    let grade = class.grade(member);
    let (right, out_of) = match measured.credit {
        Credit::None => (None, None),
        Credit::Counted(boards) => (Some(boards.right), Some(boards.out_of)),
        Credit::Written { right, out_of, .. } => (right, out_of),
    };
    let mut note = decision::clauses(&member.decision, &grade);
    note.push(one_line(&measured.note.teacher));
    Row {
        submission: one_line(submission),
        verdict: one_line(&measured.verdict),
        boards_right: cell(right),
        boards_tried: cell(out_of),
        group: String::new(),
        note: note.join("; "),
        student: one_line(&origin.name),
        id: one_line(member.decision.id.as_ref().unwrap_or(&origin.id)),
        late: if grade.timing.is_late() { "yes" } else { "" }.to_owned(),
        score: cell(grade.score),
        review: String::new(),
    }
}

fn cell(number: Option<impl ToString>) -> String {
    number.map(|number| number.to_string()).unwrap_or_default()
}

pub fn csv(rows: &[Row]) -> io::Result<Vec<u8>> {
    for_a_spreadsheet(rows.iter().map(|row| Row {
        submission: without_formula(&row.submission),
        verdict: without_formula(&row.verdict),
        note: without_formula(&row.note),
        student: without_formula(&row.student),
        id: without_formula(&row.id),
        review: without_formula(&row.review),
        ..row.clone()
    }))
}
