//! A verdict in words and pictures, for the person who wrote the submission.

use std::time::Duration;

use firenet_judge::{Allowance, Coverage, JunitCase, Report, Verdict};
use indicatif::HumanCount;

use super::counterexample::counterexample;
use super::style::{BAD, GOOD};
use super::text::{counted, one_line, quote_start, table};

/// The most lines of a compiler's words.
const COMPILER_LINES: usize = 60;

/// A submission with its verdict.
pub struct Judged {
    pub name: String,
    /// Or the compiler's words.
    pub report: Result<Report, Vec<u8>>,
    pub took: Duration,
}

impl Judged {
    pub fn verdict(&self) -> Verdict {
        self.report.as_ref().map_or(Verdict::CompileError, Report::verdict)
    }
}

pub fn junit_case(judged: &Judged) -> JunitCase {
    let explanation = || anstream::adapter::strip_str(&report(judged)).to_string();
    let failure = (judged.verdict() != Verdict::Accepted)
        .then(|| (judged.verdict().code().to_owned(), explanation()));
    JunitCase { name: judged.name.clone(), time: judged.took, failure }
}

pub fn report(judged: &Judged) -> String {
    let verdict = judged.verdict();
    let style = if verdict == Verdict::Accepted { GOOD } else { BAD };
    let headline = format!(
        "{}: {style}{}{style:#} ({})\n",
        one_line(&judged.name),
        verdict.code(),
        verdict.meaning()
    );
    headline
        + &match &judged.report {
            Err(words) => quote_start(words, COMPILER_LINES),
            Ok(report @ Report { counterexample: None, .. }) => {
                format!("{}\n{}\n", coverage(report), usage(report))
            }
            Ok(report @ Report { counterexample: Some(found), .. }) => {
                counterexample(found, report)
            }
        }
}

/// A table with a row for each submission, and then the report on each that was rejected.
pub fn several(all: &[Judged]) -> String {
    let heading = ["submission", "verdict", "boards passed", "time", "memory"].map(String::from);
    let rows = all.iter().map(|judged| {
        let [boards, time, memory] = judged.report.as_ref().map_or_else(
            |_| Default::default(),
            |report| {
                let extent = if report.is_exhaustive() { "all " } else { "" };
                let boards = format!("{extent}{}", HumanCount(report.coverage.boards() as u64));
                [
                    boards,
                    format!("{:.2} s", report.coverage.slowest.as_secs_f64()),
                    memory(report.coverage.memory),
                ]
            },
        );
        [one_line(&judged.name), judged.verdict().code().to_owned(), boards, time, memory]
    });
    let rejected = all.iter().filter(|judged| judged.verdict() != Verdict::Accepted);
    let reports: String = rejected.map(|judged| format!("\n{}", report(judged))).collect();
    table([heading].into_iter().chain(rows)) + &reports
}

fn coverage(report: &Report) -> String {
    let Coverage { files, swept, planned, .. } = report.coverage;
    let (done, all) = (HumanCount(swept as u64), HumanCount(planned as u64));
    if report.is_exhaustive() {
        return format!("It is right on all {all} boards that the statement allows.");
    } else if planned == 0 {
        let (files, boards) =
            (counted(files, "file"), counted(report.coverage.boards(), "distinct board"));
        return format!("It is right on your {files}, with {boards}. No others were tried.");
    }
    let reason = if swept < planned {
        "The budget ran out before the rest; raise it with --budget."
    } else {
        "The statement allows too many boards to try them all."
    };
    let files = counted(files, "contest-sized file");
    format!("It is right on {files}, and on {done} of the {all} boards of the sweep.\n{reason}")
}

fn usage(report: &Report) -> String {
    let (Allowance { cpu, memory: allowed, .. }, slowest) =
        (report.limits, report.coverage.slowest.as_secs_f64());
    format!(
        "At most {slowest:.2} s and {} a file; the limits are {} s and {} MiB.",
        memory(report.coverage.memory),
        cpu.as_secs_f64(),
        allowed >> 20
    )
}

/// A program that is both small and quick is over before it can be measured.
fn memory(bytes: u64) -> String {
    if bytes == 0 {
        "a few MiB".to_owned()
    } else {
        format!("{:.1} MiB", bytes as f64 / f64::from(1 << 20))
    }
}
