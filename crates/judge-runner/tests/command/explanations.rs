//! What `firenet judge` says after the verdict, and what it saves.

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::json;

use crate::judge::judge_script;
use crate::{BINARY, firenet, json_of, run, shell, stdout};

const OVERFLOW: &str = "fixtures/submissions/AC/row-without-room-for-nul.c";

#[test]
fn a_hazard_changes_only_the_strict_status() {
    let flags = "--json --strict --tests fixtures/sample.in";
    let line = json_of(&run(&format!("judge {flags} {OVERFLOW}"), "").code(1));
    assert_eq!(line["verdict"], "AC");
    assert_eq!(line["diagnosis"], json!(null));
    let hazard = &line["hazards"][0];
    assert_eq!(hazard["kind"], "out-of-bounds");
    assert_eq!(hazard["line"], 24);
    assert!(hazard["message"].as_str().unwrap().contains("city"), "{line}");
}

#[test]
fn a_check_that_did_not_run_finds_nothing_rather_than_none() {
    assert_eq!(judge_script("--budget 0", "exec $0")["hazards"], json!(null));
}

#[test]
fn a_made_up_fault_is_measured_and_not_named() {
    let script = "$0 | awk '{ print $1 - ($1 == 3) }'";
    let diagnosis = &judge_script("--budget 0", script)["diagnosis"];
    assert_eq!(diagnosis["too_high"], 0);
    assert_ne!(diagnosis["too_low"], 0);
    assert_eq!(diagnosis["too_low"], diagnosis["wrong"]);
    assert_eq!(diagnosis["same_as"], json!(null));
}

#[test]
fn lines_of_output_stay_apart_and_boards_before_the_fault_are_counted() {
    let script = "$0; echo 0";
    let ended = firenet("judge -- sh -c").args([script, BINARY]).assert();
    ended.stdout(contains("actual:\n    1\n    0\n"));
    assert_eq!(judge_script("", script)["boards_checked"], 5, "the sample has five");
}

/// The first execution is stopped early, on suspicion. Only a limit above 2 s shows that.
#[test]
#[ignore = "slow, so left to CI"]
fn a_hang_gets_a_long_limit_once() {
    let log = tempfile::NamedTempFile::new().unwrap();
    let script = format!("ulimit -t >> {}; while :; do :; done", log.path().display());
    let line = judge_script("--time-limit 3 --jobs 1", &script);
    assert_eq!([&line["verdict"], &line["counterexample"]["input"]], ["TLE", "1\n.\n0\n"]);
    let limits = std::fs::read_to_string(log).unwrap();
    let limits: Vec<u32> = limits.lines().map(|limit| limit.parse().unwrap()).collect();
    assert!(matches!(limits[..], [first, second] if first < second), "{limits:?}");
}

#[test]
fn a_saved_failure_repeats_and_replaces_only_an_earlier_one() {
    let folder = tempfile::tempdir().unwrap();
    let save = folder.path().join("the failure");
    let judge =
        || firenet("judge fixtures/submissions/WA/state-not-reset.c --save").arg(&save).assert();
    judge().code(1);
    let read = |name: &str| std::fs::read_to_string(save.join(name)).unwrap();
    assert_eq!(
        ["failure.in", "failure.ans", "failure.actual"].map(read),
        ["1\n.\n1\nX\n0\n", "1\n0\n", "1\n1\n"]
    );
    shell(&format!("sh '{}/rerun.sh'", save.display())).stdout("1\n1\n");
    judge().code(1);
    std::fs::write(save.join("failure.in"), "2\n..\n..\n0\n").unwrap();
    judge().code(2).stdout("").stderr(contains("will not overwrite"));
}

#[test]
fn what_cannot_be_judged_keeps_its_row() {
    let reason = "cannot read missing.c";
    let table = stdout(&firenet("judge --budget 0 missing.c").arg(BINARY).assert().code(2));
    let row = table.lines().nth(1).unwrap();
    assert!(
        row.starts_with("missing.c") && row.contains("not judged") && row.contains(reason),
        "{table}"
    );
    run("judge missing.c --junit -", "")
        .code(2)
        .stdout(contains("<testcase name=\"missing.c\"").and(contains(reason)));
}

#[test]
fn a_time_out_names_the_shape() {
    let script = r#"board=$(cat); case $board in "$($0 gen triangle --format poj2226)") while :; do :; done; esac
        echo "$board" | $0 --format poj2226"#;
    firenet("judge --format poj2226 --time-limit 0.2 --jobs 1 -- sh -c")
        .args([script, BINARY])
        .assert()
        .stdout(contains("50 × 50, with 1,225 walls").and(contains("the shape `triangle`")));
}

#[test]
fn a_smaller_board_with_another_verdict_is_not_hidden() {
    let script =
        r#"input=$(cat); case $input in 1*X*) exit 3; esac; echo "$input" | $0 | sed s/2/9/"#;
    let line = judge_script("--budget 0", script);
    assert!(
        line["counterexample"]["explanation"].as_str().unwrap().contains("another way"),
        "{line}"
    );
}
