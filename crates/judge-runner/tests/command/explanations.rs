//! What `firenet judge` says after the verdict, and what it saves.

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::json;

use crate::grade::fixture;
use crate::{BINARY, firenet, folder_of, json_of, run, shell, stdout, unchecked};

#[test]
fn a_hazard_changes_only_the_strict_status() {
    let source = b"char city[1];\nint main() { scanf(\"%*d %s\", city); puts(\"1\"); }";
    let folder = folder_of(&[("a.c", source), ("one.in", b"1\n.\n0\n")]);
    let line = json_of(
        &firenet("judge --json --strict --tests one.in a.c").current_dir(&folder).assert().code(1),
    );
    assert_eq!([&line["verdict"], &line["diagnosis"]], [&json!("AC"), &json!(null)]);
    let message = "writes past the end of city";
    let hazard = json!({"kind": "out-of-bounds", "file": "a.c", "line": 2, "message": message, "input": "1\n.\n0\n"});
    assert_eq!(line["hazards"], json!([hazard]));
}

#[test]
fn a_saved_failure_repeats_and_replaces_only_an_earlier_one() {
    let folder = tempfile::tempdir().unwrap();
    let save = folder.path().join("the failure");
    let source = folder.path().join("a.c");
    std::fs::write(
        &source,
        unchecked(
            &fixture("WA/state-not-reset.c").replace("printf(", "getenv(\"OWN\") || printf("),
        ),
    )
    .unwrap();
    let judge = || firenet("judge --save").args([&save, &source]).assert();
    judge().code(1);
    let read = |name: &str| std::fs::read_to_string(save.join(name)).unwrap();
    assert_eq!(
        ["failure.in", "failure.ans", "failure.actual"].map(read),
        ["1\n.\n1\nX\n0\n", "1\n0\n", "1\n1\n"]
    );
    // The script passes no more of the user's variables on than the judge did.
    shell(&format!("OWN=1 sh '{}/rerun.sh'", save.display())).stdout("1\n1\n");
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
