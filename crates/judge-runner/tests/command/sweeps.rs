//! With no `--budget`, AC in the main format means every board.

use std::process::Command;
use std::time::Duration;

use serde_json::Value;

use crate::grade::{fixture, grades};
use crate::submissions::{Fixture, have_the_judge_build};
use crate::system::{can_isolate, signal_when};
use crate::tools::is_installed;
use crate::{BINARY, firenet, folder_of, shell};

/// Grades one program, and gives its verdict and its note.
fn graded(name: &str, source: &str) -> [String; 2] {
    let home = folder_of(&[(&format!("class/{name}"), source.as_bytes())]);
    let confinement = if can_isolate() { "" } else { "--no-isolate" };
    firenet(&format!("grade class --out out {confinement}")).current_dir(&home).output().unwrap();
    let row = grades(home.path()).remove(name).unwrap();
    [row.verdict, row.note]
}

#[test]
#[ignore = "slow, so left to CI"]
fn the_fixtures_that_need_the_sweep_get_their_verdicts() {
    have_the_judge_build(Fixture::needs_the_sweep);
}

#[test]
#[ignore = "slow, so left to CI"]
fn slow_greedy_programs_that_are_rarely_wrong_are_rejected() {
    for (tool, name) in
        [("javac", "greedy-ends-with-exit.java"), ("python3", "greedy-from-every-cell.py")]
    {
        if is_installed(tool) {
            assert_eq!(graded(name, &fixture(&format!("slow/{name}")))[0], "WA");
        }
    }
}

#[test]
#[ignore = "slow, so left to CI"]
fn time_in_which_the_judge_is_suspended_is_not_charged() {
    let folder = folder_of(&[]);
    let log = folder.path().join("log");
    let script = format!("echo >> {}; exec {BINARY}", log.display());
    let budget = Duration::from_secs(5);
    let mut judge = Command::new(BINARY);
    judge.args([
        "judge",
        "--json",
        "--budget",
        &budget.as_secs().to_string(),
        "--",
        "sh",
        "-c",
        &script,
    ]);
    let mut judge = judge.stdout(std::process::Stdio::piped()).spawn().unwrap();
    // By then the sweep has begun.
    signal_when(&mut judge, "STOP", || log.metadata().is_ok_and(|file| file.len() >= 30));
    std::thread::sleep(budget);
    shell(&format!("kill -CONT {}", judge.id())).success();
    let line: Value = serde_json::from_slice(&judge.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!(line["exhaustive"], true, "{line}");
}
