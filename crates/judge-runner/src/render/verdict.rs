//! A verdict in words, for the person who wrote the submission.

use std::time::Duration;

use firenet_judge::{Coverage, Error, Extent, Outcome, Report, Submission, Tested, Verdict};
use indicatif::HumanCount;

use super::counterexample::counterexample;
use super::junit::{JunitCase, JunitFailure};
use super::style::{BAD, GOOD};
use super::text::{counted, one_line, quote_start, sentence, table, wrapped};
use super::{causes, findings, submission};

/// The most lines of a compiler's words.
const COMPILER_LINES: usize = 30;

const NOT_JUDGED: &str = "not judged";

pub const NOT_EXHAUSTIVE: &str = "not exhaustive";

/// A submission with what became of it.
pub struct Judged {
    pub name: String,
    /// Or why it could not be judged.
    pub report: Result<Report, Error>,
    pub took: Duration,
}

impl Judged {
    pub fn code(&self) -> &'static str {
        self.report.as_ref().map_or(NOT_JUDGED, |report| report.verdict().code())
    }

    pub fn passes(&self, is_strict: bool) -> bool {
        self.report.as_ref().is_ok_and(|report| report.passes(is_strict))
    }
}

pub fn name(submission: &Submission) -> String {
    match submission {
        Submission::Path(path) => path.display().to_string(),
        Submission::Command { executable, arguments } => {
            let words = [executable].into_iter().chain(arguments);
            Vec::from_iter(words.map(|word| word.to_string_lossy())).join(" ")
        }
    }
}

/// What is known before any explaining: the verdict, and the board or what was tried.
pub fn first_part(name: &str, report: &Report) -> String {
    let details = match &report.outcome {
        Outcome::Accepted(tested) => wrapped(&coverage(&tested.coverage)) + &usage(tested),
        Outcome::Rejected(tested, found) => counterexample(found, tested, &report.hints),
        Outcome::CompileError { words } => {
            let words =
                if words.is_empty() { String::new() } else { quote_start(words, COMPILER_LINES) };
            words
                + &String::from_iter(report.hints.iter().map(|hint| submission::hint(hint) + "\n"))
        }
    };
    headline(name, report) + &details
}

pub fn whole(judged: &Judged) -> String {
    match &judged.report {
        Ok(report) => first_part(&judged.name, report) + &findings::all(report),
        Err(error) => {
            format!(
                "{}: {NOT_JUDGED}\n{}\n",
                one_line(&judged.name),
                one_line(&causes::error(error))
            )
        }
    }
}

/// A table with a row for each submission, and then the report on each that has more to say.
pub fn several(all: &[Judged]) -> String {
    let heading =
        ["submission", "verdict", "boards passed", "time", "memory", ""].map(String::from);
    let row = |judged: &Judged| {
        let report = judged.report.as_ref();
        let [boards, time, memory] =
            report.ok().and_then(Report::coverage).map(figures).unwrap_or_default();
        let remarks = report.map_or_else(|error| one_line(&causes::error(error)), remarks);
        [one_line(&judged.name), judged.code().to_owned(), boards, time, memory, remarks]
    };
    let has_more =
        |report: &Report| report.verdict() != Verdict::Accepted || findings::has_news(report);
    let with_more = all.iter().filter(|judged| judged.report.as_ref().is_ok_and(has_more));
    let reports: String = with_more.map(|judged| format!("\n{}", whole(judged))).collect();
    table([heading].into_iter().chain(all.iter().map(row))) + &reports
}

/// The boards, the time and the memory, for a table.
fn figures(coverage: &Coverage) -> [String; 3] {
    let all = if coverage.is_exhaustive() { "all " } else { "" };
    [
        format!("{all}{}", HumanCount(coverage.boards() as u64)),
        format!("{:.2} s", coverage.slowest.as_secs_f64()),
        memory(coverage.memory),
    ]
}

fn remarks(report: &Report) -> String {
    let partial = partly_tried(report).map(|_| NOT_EXHAUSTIVE);
    let hazard = report.hazard().map(|_| "hazard");
    Vec::from_iter(partial.into_iter().chain(hazard)).join("; ")
}

/// How many boards an accepted submission was tried on, if the statement allows others.
pub fn partly_tried(report: &Report) -> Option<usize> {
    match &report.outcome {
        Outcome::Accepted(Tested { coverage, .. }) if !coverage.is_exhaustive() => {
            Some(coverage.boards())
        }
        _ => None,
    }
}

pub fn junit_case(judged: &Judged, is_strict: bool) -> JunitCase {
    let failure = (!judged.passes(is_strict)).then(|| JunitFailure {
        kind: if judged.passes(false) { "hazard" } else { judged.code() },
        explanation: anstream::adapter::strip_str(&whole(judged)).to_string(),
    });
    JunitCase { name: judged.name.clone(), time: judged.took, failure }
}

fn headline(name: &str, report: &Report) -> String {
    let verdict = report.verdict();
    let style = if verdict == Verdict::Accepted { GOOD } else { BAD };
    let extent = partly_tried(report)
        .map(|boards| format!(", but {NOT_EXHAUSTIVE}: {} tried", counted(boards, "board")));
    format!(
        "{}: {style}{}{style:#} ({}){}\n",
        one_line(name),
        verdict.code(),
        verdict.meaning(),
        extent.unwrap_or_default()
    )
}

/// What an accepted submission was tried on, and what it was not.
fn coverage(coverage: &Coverage) -> String {
    let Coverage { small, small_right, larger_sizes, .. } = coverage;
    let files = counted(coverage.files, "file");
    let all = HumanCount(small.count as u64);
    if coverage.extent == Extent::UsersFiles {
        let boards = counted(coverage.boards(), "distinct board");
        return format!("It is right on your {files}, with {boards}. No others were tried.");
    }
    let share = match *small_right == small.count {
        true => format!("all {all}"),
        false => format!("all that were tried: {} of the {all}", HumanCount(*small_right as u64)),
    };
    let boards = if coverage.all_are_small {
        format!(
            "{share} boards that the statement allows.\nThey came in {files}, in many orders but not in every one."
        )
    } else {
        let larger = counted(coverage.boards() - small_right, "larger board");
        let cells = small.cells;
        let sizes = counted(larger_sizes.len(), "size");
        format!(
            "{share} boards with up to {cells} cells and 4 a side, and on {larger} of {sizes}, in {files}.\n\
             The statement allows too many boards to try them all."
        )
    };
    let mut text = format!("It is right on {boards}");
    if coverage.was_too_slow {
        text += "\nIt was too slow to be tried on all the boards of some files.";
    }
    if coverage.extent == Extent::Start {
        text += "\nThe time for the sweep (--budget) ran out before the rest.";
    }
    text
}

fn usage(tested: &Tested) -> String {
    let time = tested.coverage.slowest.as_secs_f64();
    let used = memory(tested.coverage.memory);
    let limit = tested.limits.cpu.as_secs_f64();
    let mib = tested.limits.memory >> 20;
    let whose = super::counterexample::whose(tested);
    sentence(&format!(
        "at most {time:.2} s and {used} a file; the limits are {limit} s and {mib} MiB ({whose})"
    ))
}

/// A program that is both small and quick is over before it can be measured.
fn memory(bytes: u64) -> String {
    match bytes {
        0 => "a few MiB".to_owned(),
        _ => format!("{:.1} MiB", bytes as f64 / f64::from(1 << 20)),
    }
}
