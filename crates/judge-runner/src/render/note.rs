//! A result in one line.

use firenet_judge::counterexample::Counterexample;
use firenet_judge::pattern::Pattern;
use firenet_judge::score::Score;
use firenet_judge::tried::FailedTest;

use super::audience::Audience;
use super::counterexample::HIDDEN_TESTS;
use super::text::{counted, some_of, words_or_nothing};
use super::verdict::{self, Judged, NOT_EXHAUSTIVE};
use super::{download, observation, submission};
use crate::report::{HandedIn, Outcome, Report};

/// The teacher's note on a row: its result, and what of the work was not used.
pub fn whole(judged: &Judged, HandedIn { unread, alike, .. }: &HandedIn) -> String {
    let mut remarks = vec![match (&judged.report, &unread[..]) {
        (Ok(report), _) => of(report, Audience::Owner),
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

pub fn of(report: &Report, audience: Audience<'_>) -> String {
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
