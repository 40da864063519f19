//! `cargo xtask fuzz judge`: programs made from those in `fuzz/programs` go through the binary.
//!
//! One that is only spelt differently must be accepted. One with an edit of `--repair` must get the
//! verdict that running it plainly gives.

mod plainly;
mod programs;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Instant, SystemTime};

use anyhow::{Result, bail};
use firenet_board::generate::Generator;
use firenet_parser::{Format, Reader};
use firenet_problem::small::SmallBoards;
use firenet_problem::test::Test;
use serde_json::Value;
use xshell::cmd;

use super::libfuzzer::Length;
use crate::project;
use plainly::{PlainProgram, Seen};
use programs::Program;

pub const NAME: &str = "judge";

/// Of every so many programs, one is only spelt differently.
const RESPELT_ONE_IN: u32 = 4;

/// Gives whether there was no finding.
pub fn run(length: Length) -> Result<bool> {
    let judge = Judge::new()?;
    let mut random = Generator::new(match length {
        Length::Seconds(_) => SystemTime::UNIX_EPOCH.elapsed()?.as_secs(),
        Length::Cases(_) => 1,
    });
    let start = Instant::now();
    let goes_on = |number: &u32| match length {
        Length::Seconds(seconds) => start.elapsed().as_secs() < seconds.into(),
        Length::Cases(cases) => *number < cases,
    };
    let mut tally = BTreeMap::<String, usize>::new();
    let mut has_passed = true;
    for number in (0..).take_while(goes_on) {
        let is_edited = number % RESPELT_ONE_IN > 0;
        let program = Program::draw(&mut random, is_edited)?;
        let folder = tempfile::tempdir()?;
        let report = judge.report_on(&program.save_in(folder.path())?)?;
        let verdict = report["verdict"].as_str().unwrap_or("no verdict");
        let finding = if is_edited {
            judge.disagreement(&program, &report)?
        } else {
            (verdict != "AC").then(|| "it is a right program".to_owned())
        };
        if let Some(finding) = finding {
            let saved = program.save_in(&findings_folder()?)?;
            println!("{}: {verdict}, but {finding}", saved.display());
            has_passed = false;
        }
        let kind = if is_edited { "edited" } else { "respelt" };
        *tally.entry(format!("{kind} {}: {verdict}", program.extension())).or_default() += 1;
    }
    for (kind, count) in tally {
        println!("{count:6} {kind}");
    }
    Ok(has_passed)
}

/// Gives whether the judge's verdict on a source agrees with running it plainly.
pub fn replay(source: &Path) -> Result<bool> {
    let judge = Judge::new()?;
    let report = judge.report_on(source)?;
    let finding = judge.disagreement(&Program::read(source)?, &report)?;
    let verdict = report["verdict"].as_str().unwrap_or("no verdict");
    match &finding {
        Some(finding) => println!("{verdict}, but {finding}"),
        None => println!("{verdict}, and running it plainly agrees"),
    }
    Ok(finding.is_none())
}

fn findings_folder() -> Result<PathBuf> {
    let all = project::root().join("fuzz/artifacts").join(NAME);
    std::fs::create_dir_all(&all)?;
    Ok(tempfile::Builder::new().prefix("finding-").tempdir_in(all)?.keep())
}

struct Judge {
    binary: PathBuf,
    every_board: Test,
}

impl Judge {
    fn new() -> Result<Self> {
        let boards = SmallBoards::of(Format::FIRENET).boards().collect();
        let every_board = Test::new(Format::FIRENET, boards);
        Ok(Self { binary: project::release_binary()?, every_board })
    }

    /// It is null if there is no verdict.
    fn report_on(&self, source: &Path) -> Result<Value> {
        let shell = project::shell()?;
        let binary = &self.binary;
        let json = cmd!(shell, "{binary} judge --json {source}").ignore_status().read()?;
        Ok(serde_json::from_str(&json).unwrap_or_default())
    }

    /// An accepted program is run plainly on every board, and a rejected one on its counterexample.
    fn disagreement(&self, program: &Program, report: &Value) -> Result<Option<String>> {
        let Some(verdict) = report["verdict"].as_str() else {
            return Ok(Some("it can be judged".to_owned()));
        };
        let Some(plain) = PlainProgram::build(program)? else {
            return Ok((verdict != "CE").then(|| "it does not compile".to_owned()));
        };
        let seen = match (verdict, report["counterexample"]["input"].as_str()) {
            ("CE", _) => return Ok(Some("it compiles".to_owned())),
            ("AC", _) => plain.try_for(plainly::TIME_FOR_EVERY_BOARD, &self.every_board)?,
            (_, Some(input)) => {
                let boards = Reader::new(input.as_bytes(), Format::FIRENET);
                let test = Test::new(Format::FIRENET, boards.collect::<Result<_, _>>()?);
                plain.try_for(plainly::TIME_FOR_A_FILE, &test)?
            }
            (_, None) => bail!("a rejection has no counterexample: {report}"),
        };
        let agrees = match verdict {
            // It may be quick enough for a contest's file, and not for one of every board.
            "AC" => seen == Seen::Right || seen == Seen::RightUntilStopped,
            "WA" | "PE" => seen == Seen::Wrong,
            "RE" => seen == Seen::Crash,
            // Which limit a runaway meets first depends on the limits.
            _ => seen != Seen::Right && seen != Seen::Wrong,
        };
        // What is undefined may well differ between two builds.
        let has_a_hazard = report["hazards"].as_array().is_some_and(|found| !found.is_empty());
        Ok((!agrees && !has_a_hazard).then(|| format!("run plainly it gives {seen:?}")))
    }
}
