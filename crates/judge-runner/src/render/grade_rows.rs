//! The rows of `grades.csv`, one for each student.

use std::io;

use firenet_classroom::roster::Student;
use firenet_judge::counterexample::Counterexample;
use firenet_judge::pattern::Pattern;
use firenet_judge::score::Score;
use firenet_judge::tried::FailedTest;
use serde::{Deserialize, Serialize};

use super::audience::Audience;
use super::counterexample::HIDDEN_TESTS;
use super::spreadsheet::{for_a_spreadsheet, without_formula};
use super::text::{counted, one_line, some_of, words_or_nothing};
use super::verdict::{self, Judged, NOT_EXHAUSTIVE, NOT_JUDGED};
use super::{download, observation, submission};
use crate::report::{HandedIn, Outcome, Report};

pub const LATE: &str = "yes";

const UNFINISHED: &str = "unfinished: grading was interrupted";
const FROM_EARLIER: &str = "from an earlier run, as regrading was interrupted: ";

/// Its fields are the columns. Scripts rely on them, so new ones go at the end.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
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

impl Row {
    /// `points` is what the assignment is worth.
    pub fn set_result(&mut self, judged: &Judged, handed_in: &HandedIn, points: f64) {
        let score = judged.report.as_ref().ok().and_then(|report| report.score);
        let cell = |number: Option<usize>| number.map(|it| it.to_string()).unwrap_or_default();
        self.verdict = judged.code().to_owned();
        self.boards_right = cell(score.map(|score| score.right));
        self.boards_tried = cell(score.map(|score| score.out_of));
        self.score = score.map(|score| points_for(score, points).to_string()).unwrap_or_default();
        self.note = one_line(&whole_note(judged, handed_in));
    }

    pub fn unfinished(student: &Student<'_>) -> Self {
        Self {
            submission: one_line(&student.submission),
            verdict: NOT_JUDGED.to_owned(),
            note: UNFINISHED.to_owned(),
            student: one_line(&student.identity.name),
            id: one_line(&student.identity.id),
            late: if student.identity.is_late { LATE } else { "" }.to_owned(),
            review: UNFINISHED.to_owned(),
            ..Self::default()
        }
    }
}

/// To two decimals.
pub fn points_for(score: Score, points: f64) -> f64 {
    if score.is_accepted { points } else { (points * score.percent() as f64).round() / 100.0 }
}

pub fn csv(rows: &[Row]) -> io::Result<Vec<u8>> {
    for_a_spreadsheet(rows.iter().map(|row| Row {
        submission: without_formula(&row.submission),
        note: without_formula(&row.note),
        student: without_formula(&row.student),
        id: without_formula(&row.id),
        review: without_formula(&row.review),
        ..row.clone()
    }))
}

/// After an interruption, keeps each row of the `earlier` CSV that has not been judged again.
pub fn keep_earlier(rows: &mut Vec<Row>, earlier: &[u8]) {
    for mut old in csv::Reader::from_reader(earlier).deserialize::<Row>().flatten() {
        if old.note != UNFINISHED && !old.note.starts_with(FROM_EARLIER) {
            old.note.insert_str(0, FROM_EARLIER);
        }
        // Groups are numbered afresh in each run.
        old.group.clear();
        if old.score.is_empty() && old.review.is_empty() {
            old.review = old.note.clone();
        }
        match rows.iter_mut().find(|row| without_formula(&row.submission) == old.submission) {
            Some(row) if row.note == UNFINISHED => *row = old,
            Some(_) => {}
            None => rows.push(old),
        }
    }
}

/// The teacher's note on a row: its result, and what of the work was not used.
fn whole_note(judged: &Judged, HandedIn { unread, alike, .. }: &HandedIn) -> String {
    let mut remarks = vec![match (&judged.report, &unread[..]) {
        (Ok(report), _) => note(report, Audience::Owner),
        (Err(_), [only]) if only.name == judged.name => return only.why.to_string(),
        (Err(why), _) => why.to_string(),
    }];
    if !alike.is_empty() {
        let entries = some_of(alike.iter().map(|entry| entry.to_string_lossy()));
        remarks.push(format!("its programs earn the same: {entries}"));
    }
    if !unread.is_empty() {
        remarks.push(format!("not used: {}", download::unread(unread)));
    }
    remarks.join("; ")
}

pub fn note(report: &Report, audience: Audience<'_>) -> String {
    let summary = match &report.outcome {
        Outcome::CompileError { .. } => {
            let hint = report.hints.first().map(|hint| submission::hint_for(hint, audience));
            hint.unwrap_or("does not compile".to_owned())
        }
        Outcome::Rejected(_, counterexample) => match report.mistake() {
            Some(mistake) => mistake.name.to_owned(),
            None if audience.may_see(&counterexample.failed.test) => symptom(counterexample),
            None => format!("fails on {HIDDEN_TESTS}"),
        },
        Outcome::Accepted(_) => match verdict::partly_tried(report) {
            Some(boards) => {
                format!("right on the {} tried, but {NOT_EXHAUSTIVE}", counted(boards, "board"))
            }
            None => "right on every board".to_owned(),
        },
    };
    let mut remarks = vec![summary];
    match report.score {
        None => remarks.push("its score could not be measured".to_owned()),
        Some(Score { not_reached: 0, .. }) => {}
        Some(Score { not_reached, .. }) => {
            remarks.push(format!("{} not reached after time-outs", counted(not_reached, "board")));
        }
    }
    if let Some(found) = report.hazard() {
        remarks.push(format!("hazard: {}", submission::what_it_does(&found.hazard)));
    }
    remarks.join("; ")
}

/// What went wrong and on what, to follow "it".
pub fn symptom(counterexample: &Counterexample) -> String {
    if let Some(observed) = observation::clause(counterexample) {
        return observed;
    }
    let FailedTest { test, failure, .. } = &counterexample.failed;
    let what = match &failure.mismatch {
        Some(it) if it.flaw.is_none() => format!(
            "prints {} instead of {}",
            words_or_nothing(&it.actual),
            words_or_nothing(&it.expected)
        ),
        _ => format!("gets {} ({})", failure.verdict.code(), failure.verdict.meaning()),
    };
    let on = match (counterexample.pattern, &test.boards[..]) {
        (Pattern::Sometimes { .. }, _) => "at times".to_owned(),
        (_, [board]) => format!("on a board of {} × {}", board.rows(), board.cols()),
        (_, boards) => format!("on a file of {}", counted(boards.len(), "board")),
    };
    format!("{what} {on}")
}
