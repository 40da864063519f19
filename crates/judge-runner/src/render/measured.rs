//! A judged submission, in the words that are stored of it.

use std::path::{MAIN_SEPARATOR, PathBuf};
use std::time::Duration;

use anstream::adapter::strip_str;
use firenet_classroom::digest;
use firenet_classroom::record::{Credit, Measured, Record, Told};
use firenet_classroom::work::UnreadFile;
use firenet_judge::way_of_failing::way_of_failing;
use firenet_problem::hidden::HiddenTests;

use super::audience::Audience;
use super::junit::JunitCase;
use super::text::{one_line, wrapped};
use super::verdict::{self, Judged, NOT_JUDGED};
use super::{boards, download, example, no_score, note, review};
use crate::report::{HandedIn, Report};

const UNFINISHED: &str = "unfinished: grading was interrupted";

/// What is the teacher's alone.
pub struct Withheld<'a> {
    pub tests: Option<HiddenTests<'a>>,
    /// Those that the students' files were read from, as they were typed.
    pub folders: Vec<PathBuf>,
}

impl Withheld<'_> {
    pub fn audience(&self) -> Audience<'_> {
        Audience::Student(self.tests.as_ref())
    }
}

/// It lacks the JSON, and what only the work itself can give.
pub fn of(judged: &Judged, handed_in: &HandedIn, withheld: &Withheld<'_>) -> Measured {
    let audience = withheld.audience();
    let report = judged.report.as_ref().ok();
    let note = Told {
        teacher: one_line(&note::whole(judged, handed_in)),
        student: report.map(|report| one_line(&note::of(report, audience))).unwrap_or_default(),
    };
    Measured {
        verdict: judged.code().into(),
        credit: judged.boards().map_or(Credit::None, Credit::Counted),
        is_settled: handed_in.is_settled,
        has_hazard: report.is_some_and(|report| report.hazard().is_some()),
        report: Told {
            teacher: strip_str(&verdict::whole(judged, Audience::Owner)).to_string(),
            student: for_the_student(judged, &handed_in.unread, withheld),
        },
        review: review::of_the_result(judged, handed_in, &note.teacher),
        note,
        milliseconds: report.map_or(0, |_| judged.took.as_millis() as u64),
        way_of_failing: report.and_then(way),
        example: report.and_then(|report| example::of(report, audience)),
        ..Measured::default()
    }
}

/// For a student who has not been reached yet.
pub fn unfinished() -> Measured {
    let note = Told { teacher: UNFINISHED.into(), student: String::new() };
    Measured { verdict: NOT_JUDGED.into(), note, ..Measured::default() }
}

pub fn junit_case(Record { submission, measured, .. }: &Record, is_strict: bool) -> JunitCase {
    let report = || measured.report.teacher.clone();
    JunitCase {
        name: submission.clone(),
        time: Duration::from_millis(measured.milliseconds),
        failure: verdict::junit_failure(
            &measured.verdict,
            is_strict && measured.has_hazard,
            report,
        ),
    }
}

fn way(report: &Report) -> Option<String> {
    let right = report.score.map(|score| score.right);
    Some(digest::of_parts([way_of_failing(report.counterexample()?, report.mistake(), right)]))
}

/// It has nothing about any other student.
fn for_the_student(judged: &Judged, unread: &[UnreadFile], withheld: &Withheld<'_>) -> String {
    let audience = withheld.audience();
    let mut text = match &judged.report {
        Ok(report) => with_a_verdict(judged, report, audience),
        Err(why) => {
            let reason = one_line(&no_score::for_the_student(why, audience));
            format!("{} was not judged: {reason}\n", one_line(&judged.name))
        }
    };
    if !unread.is_empty() {
        text += &format!("\n{}", wrapped(&format!("Not used: {}.", download::unread(unread))));
    }
    for folder in withheld.folders.iter().filter(|folder| folder.is_absolute()) {
        let folder = folder.to_string_lossy();
        let start = format!("{}{MAIN_SEPARATOR}", folder.trim_end_matches(MAIN_SEPARATOR));
        text = text.replace(&start, "");
    }
    text
}

fn with_a_verdict(judged: &Judged, report: &Report, audience: Audience<'_>) -> String {
    let mut text = verdict::whole(judged, audience);
    // The student has no `--save` to fetch an input that the report leaves out.
    if let Some(test) = report.test_to_show()
        && !boards::is_printed(test)
        && audience.may_see(test)
    {
        text += &format!("\nThe whole input:\n{}", firenet_text::printable::printable(&test.input));
    }
    strip_str(&text).to_string()
}
