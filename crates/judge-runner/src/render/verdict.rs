//! A verdict in words, for the person who wrote the submission.

use std::time::Duration;

use firenet_judge::{Coverage, Error, Examined, Extent, JunitCase, Report, Submission, Verdict};
use indicatif::HumanCount;

use super::counterexample::counterexample;
use super::style::{BAD, GOOD};
use super::text::{counted, one_line, quote_start, sentence, table, wrapped};
use super::{findings, submission};

/// The most lines of a compiler's words.
const COMPILER_LINES: usize = 30;

pub const NOT_JUDGED: &str = "not judged";

/// A submission with what became of it.
pub struct Judged {
    pub name: String,
    pub outcome: Result<Examined, Error>,
    pub took: Duration,
}

impl Judged {
    /// `None` if it could not be judged.
    pub fn verdict(&self) -> Option<Verdict> {
        match &self.outcome {
            Ok(examined) => Some(examined.report.verdict()),
            Err(Error::Compile(_)) => Some(Verdict::CompileError),
            Err(_) => None,
        }
    }

    pub fn code(&self) -> &'static str {
        self.verdict().map_or(NOT_JUDGED, Verdict::code)
    }

    pub fn has_hazard(&self) -> bool {
        self.outcome.as_ref().is_ok_and(|examined| examined.hazard().is_some())
    }
}

pub fn name(submission: &Submission) -> String {
    match submission {
        Submission::Path(path) => path.display().to_string(),
        Submission::Command(first, rest) => {
            Vec::from_iter([first].into_iter().chain(rest).map(|word| word.to_string_lossy()))
                .join(" ")
        }
    }
}

/// The verdict, and the board or what was tried.
pub fn first_part(name: &str, report: &Report) -> String {
    headline(name, report.verdict())
        + &match &report.counterexample {
            None => format!("{}{}", wrapped(&coverage(&report.coverage)), usage(report)),
            Some(found) => counterexample(found, report),
        }
}

pub fn whole(judged: &Judged) -> String {
    match &judged.outcome {
        Ok(examined) => first_part(&judged.name, &examined.report) + &findings::all(examined),
        Err(Error::Compile(refusal)) => {
            let hints: String =
                refusal.hints.iter().map(|hint| submission::hint(hint) + "\n").collect();
            headline(&judged.name, Verdict::CompileError)
                + &quote_start(&refusal.words, COMPILER_LINES)
                + &hints
        }
        Err(error) => {
            format!("{}: {NOT_JUDGED}\n{}\n", one_line(&judged.name), one_line(&error.to_string()))
        }
    }
}

/// A table with a row for each submission, and then the report on each that has more to say.
pub fn several(all: &[Judged]) -> String {
    let heading =
        ["submission", "verdict", "boards passed", "time", "memory", ""].map(String::from);
    let row = |judged: &Judged| {
        let [boards, time, memory, reason] = match &judged.outcome {
            Ok(Examined { report: Report { coverage, .. }, .. }) => {
                let extent = if coverage.is_exhaustive() { "all " } else { "" };
                let boards = format!("{extent}{}", HumanCount(coverage.boards() as u64));
                let time = format!("{:.2} s", coverage.slowest.as_secs_f64());
                [
                    boards,
                    time,
                    memory(coverage.memory),
                    if judged.has_hazard() { "hazard" } else { "" }.into(),
                ]
            }
            Err(Error::Compile(_)) => Default::default(),
            Err(error) => {
                [String::new(), String::new(), String::new(), one_line(&error.to_string())]
            }
        };
        [one_line(&judged.name), judged.code().to_owned(), boards, time, memory, reason]
    };
    let has_more = |judged: &&Judged| match &judged.outcome {
        Ok(examined) => examined.report.found().is_some() || findings::has_news(examined),
        Err(_) => judged.verdict().is_some(),
    };
    let reports: String =
        all.iter().filter(has_more).map(|judged| format!("\n{}", whole(judged))).collect();
    table([heading].into_iter().chain(all.iter().map(row))) + &reports
}

pub fn junit_case(judged: &Judged, is_strict: bool) -> JunitCase {
    let kind = match judged.verdict() {
        Some(Verdict::Accepted) => (is_strict && judged.has_hazard()).then_some("hazard"),
        _ => Some(judged.code()),
    };
    let failure = kind
        .map(|kind| (kind.to_owned(), anstream::adapter::strip_str(&whole(judged)).to_string()));
    JunitCase { name: judged.name.clone(), time: judged.took, failure }
}

fn headline(name: &str, verdict: Verdict) -> String {
    let style = if verdict == Verdict::Accepted { GOOD } else { BAD };
    format!("{}: {style}{}{style:#} ({})\n", one_line(name), verdict.code(), verdict.meaning())
}

/// What an accepted submission was tried on, and what it was not.
pub fn coverage(coverage: &Coverage) -> String {
    let Coverage { small, small_right, larger_sizes, .. } = coverage;
    let (files, all) = (counted(coverage.files, "file"), HumanCount(small.count as u64));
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
        let (cells, sizes) = (small.cells, counted(larger_sizes.len(), "size"));
        format!(
            "{share} boards with up to {cells} cells and 4 a side, and on {larger} of {sizes}, in {files}.\n\
             The statement allows too many boards to try them all."
        )
    };
    let rest = if coverage.extent == Extent::PartOfSweep {
        "\nThe time for the sweep (--budget) ran out before the rest."
    } else {
        ""
    };
    format!("It is right on {boards}{rest}")
}

fn usage(report: &Report) -> String {
    let (time, limit) = (report.coverage.slowest.as_secs_f64(), report.allowance.cpu.as_secs_f64());
    let (used, mib) = (memory(report.coverage.memory), report.allowance.memory >> 20);
    let whose = super::counterexample::whose(report);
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
