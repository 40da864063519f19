//! The rows of `grades.csv`, one for each student.

use std::io;

use firenet_classroom::roster::Student;
use firenet_judge::counterexample::Counterexample;
use firenet_judge::pattern::Pattern;
use firenet_judge::score::Score;
use firenet_judge::tried::FailedTest;
use firenet_text::printable::printable;
use firenet_toolchains::error::ToolchainError;
use serde::{Deserialize, Serialize};

use super::audience::Audience;
use super::counterexample::HIDDEN_TESTS;
use super::text::{counted, one_line, words_or_nothing};
use super::verdict::{self, Judged, NOT_EXHAUSTIVE, NOT_JUDGED};
use super::{observation, submission};
use crate::report::{NotJudged, Outcome, Report};

/// Has Excel read the names as UTF-8.
const BYTE_ORDER_MARK: &str = "\u{feff}";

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
}

pub fn name_of(student: &Student) -> String {
    printable(student.submission.as_encoded_bytes())
}

impl Row {
    /// `points` is what the assignment is worth. The gradebook may show the note to the `audience`.
    pub fn new(
        student: &Student,
        judged: &Judged,
        group: Option<usize>,
        points: f64,
        audience: Audience<'_>,
    ) -> Self {
        let score = judged.report.as_ref().ok().and_then(|report| report.score);
        let cell = |number: Option<usize>| number.map(|it| it.to_string()).unwrap_or_default();
        Self {
            verdict: judged.code().to_owned(),
            boards_right: cell(score.map(|score| score.right)),
            boards_tried: cell(score.map(|score| score.out_of)),
            group: cell(group),
            note: one_line(&judged.report.as_ref().map_or_else(reason, |it| note(it, audience))),
            score: score.map(|score| points_for(score, points)).unwrap_or_default(),
            ..Self::unfinished(student)
        }
    }

    pub fn unfinished(student: &Student) -> Self {
        Self {
            submission: one_line(&name_of(student)),
            verdict: NOT_JUDGED.to_owned(),
            note: UNFINISHED.to_owned(),
            student: one_line(&printable(student.identity.name.as_encoded_bytes())),
            id: one_line(&student.identity.id),
            late: if student.identity.is_late { "yes" } else { "" }.to_owned(),
            ..Self::default()
        }
    }
}

/// To two decimals, with no zeros at the end.
pub fn points_for(score: Score, points: f64) -> String {
    if score.is_accepted {
        return points.to_string();
    }
    ((points * score.percent() as f64).round() / 100.0).to_string()
}

pub fn csv(rows: &[Row]) -> io::Result<Vec<u8>> {
    let mut csv = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::from(BYTE_ORDER_MARK));
    for row in rows {
        csv.serialize(Row {
            submission: without_formula(&row.submission),
            note: without_formula(&row.note),
            student: without_formula(&row.student),
            id: without_formula(&row.id),
            ..row.clone()
        })?;
    }
    csv.into_inner().map_err(|error| error.into_error())
}

/// After an interruption, keeps each row of the `earlier` CSV that has not been judged again.
pub fn keep_earlier(rows: &mut Vec<Row>, earlier: &[u8]) {
    for mut old in csv::Reader::from_reader(earlier).deserialize::<Row>().flatten() {
        if old.note != UNFINISHED && !old.note.starts_with(FROM_EARLIER) {
            old.note.insert_str(0, FROM_EARLIER);
        }
        // Groups are numbered afresh in each run.
        old.group.clear();
        match rows.iter_mut().find(|row| without_formula(&row.submission) == old.submission) {
            Some(row) if row.note == UNFINISHED => *row = old,
            Some(_) => {}
            None => rows.push(old),
        }
    }
}

pub fn note(report: &Report, audience: Audience<'_>) -> String {
    let summary = match &report.outcome {
        Outcome::CompileError { .. } => {
            report.hints.first().map_or("does not compile".to_owned(), submission::hint)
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

/// Why a submission was not judged, in words that suit a class. They name no temporary folder.
pub fn reason(why: &NotJudged) -> String {
    let NotJudged::Toolchain(error) = why else { return why.to_string() };
    match error {
        ToolchainError::UnknownKind { path, .. } => {
            let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
            if ["rar", "7z", "tar", "gz", "tgz"].iter().any(|archive| extension == *archive) {
                "an archive other than zip, which must be unpacked first".to_owned()
            } else {
                "not source code, or its name does not end as such".to_owned()
            }
        }
        ToolchainError::NoSource { .. } => {
            "none of its files is source code, by its name".to_owned()
        }
        ToolchainError::SeveralPrograms { entries, .. } => format!(
            "it is not clear which program is meant, {} or {}; --entry or --starter can say",
            entries[0].display(),
            entries[1].display()
        ),
        ToolchainError::SubmissionTooLarge { most_mib, most_files, .. } => {
            format!("too large: a submission may have {most_mib} MiB and {most_files} files")
        }
        other => other.to_string(),
    }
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

/// Puts an apostrophe before anything that a spreadsheet would take for a formula. Where a
/// spreadsheet parts cells by semicolons, one may also begin after each of those.
pub fn without_formula(cell: &str) -> String {
    const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
    let mut safe = String::new();
    for part in cell.split_inclusive(';') {
        if part.trim_start_matches([' ', '"']).starts_with(FORMULA_STARTS) {
            safe.push('\'');
        }
        safe += part;
    }
    safe
}
