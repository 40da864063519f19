//! What goes into the teacher's gradebook, and who could not be matched with it.

use firenet_classroom::gradebook::{Gradebook, Mark};
use quick_xml::escape::partial_escape;

use super::grade_rows::{Row, without_formula};
use super::text::{one_line, wrapped};

/// One for each student who has a score. `points` is what the assignment is worth.
pub fn marks(rows: &[Row], points: f64) -> Vec<Mark<'_>> {
    let mut marks = Vec::new();
    for Row { id, score, verdict, note, .. } in rows.iter().filter(|row| !row.score.is_empty()) {
        let comment = format!("{verdict}, {score} of {points}: {note}");
        // Moodle shows a comment as HTML, and a note may quote what the program printed.
        marks.push(Mark { id, score, comment: without_formula(&partial_escape(&comment)) });
    }
    marks
}

/// A paragraph for each thing that the teacher should look at.
pub fn remarks(gradebook: &Gradebook, rows: &[Row]) -> Vec<String> {
    let listed = gradebook.students();
    let mut not_handed_in = Vec::new();
    let mut left_alone = Vec::new();
    let mut replaced = Vec::new();
    for student in &listed {
        let Some(row) = rows.iter().find(|row| row.id == student.id) else {
            not_handed_in.push(one_line(&format!("{} ({})", student.name, student.id)));
            continue;
        };
        let with_entry = format!("{} (had {})", row.submission, one_line(&student.entry));
        if row.score.is_empty() {
            left_alone.push(row.submission.clone());
        } else if !student.takes_a_score() {
            left_alone.push(with_entry);
        } else if student.score().is_some_and(|earlier| row.score.parse() != Ok(earlier)) {
            replaced.push(with_entry);
        }
    }
    let not_listed = rows.iter().filter(|row| listed.iter().all(|student| student.id != row.id));
    let not_listed = not_listed.map(|row| row.submission.clone()).collect();
    let lists = [
        ("In the gradebook but not in the download, and left as they were", not_handed_in),
        ("In the download but not in the gradebook", not_listed),
        ("Given no score in the gradebook", left_alone),
        ("Given a score in place of another", replaced),
    ];
    let lists = lists.into_iter().filter(|(_, names)| !names.is_empty());
    let lists = lists.map(|(heading, names)| format!("{heading}: {}", names.join("; ")));
    let column = gradebook.column_chosen_by_place().map(|heading| {
        format!("The scores are in the column `{}`; `--column` names another.", one_line(heading))
    });
    column.into_iter().chain(lists).map(|paragraph| wrapped(&paragraph)).collect()
}
