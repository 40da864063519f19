//! A verdict in words, for the person who wrote the submission.

use std::time::Duration;

use firenet_classroom::record::Boards;
use firenet_judge::score::Score;
use firenet_judge::trial::{Coverage, Extent};
use firenet_problem::verdict::Verdict;
use firenet_toolchains::building::Submission;
use firenet_toolchains::remarks::Hint;
use indicatif::HumanCount;

use super::audience::Audience;
use super::comparison::named;
use super::counterexample::counterexample;
use super::junit::{JunitCase, JunitFailure};
use super::text::{counted, one_line, quote_start, sentence, table, wrapped};
use super::{explanation, submission};
use crate::report::{NotJudged, Outcome, Report, Tested};

/// The most lines of a compiler's output that are shown.
const COMPILER_LINES: usize = 30;

pub const NOT_JUDGED: &str = "not judged";

pub const NOT_EXHAUSTIVE: &str = "not exhaustive";

/// A submission with what became of it.
pub struct Judged {
    pub name: String,
    /// Or why it could not be judged.
    pub report: Result<Report, NotJudged>,
    pub took: Duration,
}

impl Judged {
    pub fn without_a_verdict(name: String, why: NotJudged) -> Self {
        Self { name, report: Err(why), took: Duration::ZERO }
    }

    pub fn code(&self) -> &'static str {
        match &self.report {
            Ok(report) => report.verdict().code(),
            Err(NotJudged::NothingNew) => "no submission",
            Err(_) => NOT_JUDGED,
        }
    }

    /// `None` if it has no score.
    pub fn boards(&self) -> Option<Boards> {
        let Score { is_accepted, right, out_of, by_guessing, not_reached, has_pairs } =
            self.report.as_ref().ok()?.score?;
        Some(Boards { is_accepted, right, out_of, by_guessing, not_reached, has_pairs })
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
pub fn first_part(name: &str, report: &Report, audience: Audience<'_>) -> String {
    let details = match &report.outcome {
        Outcome::Accepted(tested) => {
            wrapped(&coverage(&tested.coverage, audience)) + &usage(tested)
        }
        Outcome::Rejected(tested, smallest) => {
            counterexample(smallest, tested, &report.hints, audience)
        }
        Outcome::CompileError { compiler_output } => {
            compile_error(compiler_output, &report.hints, audience)
        }
    };
    headline(name, report) + &details
}

fn compile_error(compiler_output: &[u8], hints: &[Hint], audience: Audience<'_>) -> String {
    let mut text = String::new();
    if !compiler_output.is_empty() {
        text += &quote_start(compiler_output, COMPILER_LINES);
    }
    text.extend(hints.iter().map(|hint| submission::hint_for(hint, audience) + "\n"));
    text
}

pub fn whole(judged: &Judged, audience: Audience<'_>) -> String {
    match &judged.report {
        Ok(report) => {
            first_part(&judged.name, report, audience) + &explanation::all(report, audience)
        }
        Err(error) => {
            let reason = one_line(&error.to_string());
            format!("{}: {NOT_JUDGED}\n{reason}\n", one_line(&judged.name))
        }
    }
}

/// A table with a row for each submission, and then the report on each that has more to say.
pub fn several(all: &[Judged]) -> String {
    let heading =
        ["submission", "verdict", "boards passed", "time", "memory", ""].map(String::from);
    let mut text = table([heading].into_iter().chain(all.iter().map(row)));
    for judged in all {
        let Ok(report) = &judged.report else { continue };
        if report.verdict() != Verdict::Accepted || explanation::says_more(report) {
            text += &format!("\n{}", whole(judged, Audience::Owner));
        }
    }
    text
}

fn row(judged: &Judged) -> [String; 6] {
    let report = judged.report.as_ref();
    let coverage = report.ok().and_then(Report::coverage);
    let figure = |of: fn(&Coverage) -> String| coverage.map(of).unwrap_or_default();
    [
        one_line(&judged.name),
        judged.code().to_owned(),
        figure(boards_passed),
        figure(|coverage| format!("{:.2} s", coverage.slowest.as_secs_f64())),
        figure(|coverage| memory(coverage.memory)),
        report.map_or_else(|error| one_line(&error.to_string()), remarks),
    ]
}

fn boards_passed(coverage: &Coverage) -> String {
    let all = if coverage.is_exhaustive() { "all " } else { "" };
    format!("{all}{}", HumanCount(coverage.boards() as u64))
}

fn remarks(report: &Report) -> String {
    let mut remarks = Vec::new();
    if partly_tried(report).is_some() {
        remarks.push(NOT_EXHAUSTIVE);
    }
    if report.hazard().is_some() {
        remarks.push("hazard");
    }
    remarks.join("; ")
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
    let has_hazard = judged.report.as_ref().is_ok_and(|report| report.hazard().is_some());
    let report = || whole(judged, Audience::Owner);
    let failure = junit_failure(judged.code(), is_strict && has_hazard, report);
    JunitCase { name: judged.name.clone(), time: judged.took, failure }
}

/// What decides the exit status: `None` if the submission passes. `code` is its verdict's.
pub fn junit_failure(
    code: &str,
    fails_for_a_hazard: bool,
    report: impl FnOnce() -> String,
) -> Option<JunitFailure> {
    let is_accepted = code == Verdict::Accepted.code();
    (!is_accepted || fails_for_a_hazard).then(|| JunitFailure {
        kind: if is_accepted { "hazard" } else { code }.into(),
        explanation: anstream::adapter::strip_str(&report()).to_string(),
    })
}

fn headline(name: &str, report: &Report) -> String {
    let extent = match partly_tried(report) {
        Some(boards) => format!(", but {NOT_EXHAUSTIVE}: {} tried", counted(boards, "board")),
        None => String::new(),
    };
    format!("{}: {}{extent}\n", one_line(name), named(report.verdict()))
}

/// What an accepted submission was tried on, and what it was not.
fn coverage(coverage: &Coverage, audience: Audience<'_>) -> String {
    let Coverage { small, small_right, larger_sizes, .. } = coverage;
    let all = HumanCount(small.count as u64);
    if coverage.extent == Extent::UsersFiles {
        let files = counted(coverage.files, "file");
        let boards = counted(coverage.boards(), "distinct board");
        return format!("It is right on your {files}, with {boards}. No others were tried.");
    }
    let share = if *small_right == small.count {
        format!("all {all}")
    } else {
        format!("all that were tried: {} of the {all}", HumanCount(*small_right as u64))
    };
    let boards = if coverage.all_are_small {
        format!(
            "{share} boards that the statement allows.\n\
             They came in many orders, but not in every one."
        )
    } else {
        let larger = counted(coverage.boards() - small_right, "larger board");
        let cells = small.cells;
        let sizes = counted(larger_sizes.len(), "size");
        format!(
            "{share} boards with up to {cells} cells and 4 a side, and on {larger} of {sizes}.\n\
             The statement allows too many boards to try them all."
        )
    };
    let mut text = format!("It is right on {boards}");
    if coverage.extent == Extent::PartOfPlan {
        let flag = audience.advice(" (--budget)");
        text += &format!("\nThe time for the sweep{flag} ran out before the rest.");
    }
    text
}

fn usage(tested: &Tested) -> String {
    let time = tested.coverage.slowest.as_secs_f64();
    let used = memory(tested.coverage.memory);
    let limit = tested.limits.cpu.as_secs_f64();
    let mib = tested.limits.memory >> 20;
    let whose = submission::whose_limits(tested);
    let used = format!(
        "at most {time:.2} s and {used} a file; the limits are {limit} s and {mib} MiB ({whose})"
    );
    sentence(&used) + &submission::on_top(tested)
}

/// A program that is both small and quick is over before it can be measured.
fn memory(bytes: u64) -> String {
    match bytes {
        0 => "a few MiB".to_owned(),
        _ => format!("{:.1} MiB", bytes as f64 / f64::from(1 << 20)),
    }
}
