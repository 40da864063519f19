//! `firenet judge`, apart from the verdicts of the kept submissions.

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::Value;

use crate::system::{assert_nothing_left, processes_inside, signal_when, start_interruptible};
use crate::{BINARY, firenet, folder_of, json_of, run, stdout};

const GREEDY: &str = "fixtures/submissions/WA/least-degree-greedy.c";

/// Judges a shell script, in which `$0` is `firenet`.
pub fn judge_script(flags: &str, script: &str) -> Value {
    json_of(&firenet(&format!("judge --json {flags} -- sh -c")).args([script, BINARY]).assert())
}

#[test]
fn several_submissions_give_a_table_and_junit() {
    let report = tempfile::NamedTempFile::new().unwrap();
    let folder = folder_of(&[("a.sh", b"echo 0"), ("b.sh", br#"printf '\377\302\233"<a>]]>&\0'"#)]);
    let mut judge = firenet("judge --budget 0 --run-with sh=sh a.sh b.sh");
    judge.arg(BINARY).current_dir(&folder);
    let table = stdout(&judge.arg("--junit").arg(report.path()).assert().code(1));
    let verdicts = table.lines().take(4).filter_map(|row| row.split_whitespace().nth(1));
    assert_eq!(Vec::from_iter(verdicts), ["verdict", "WA", "WA", "AC"]);
    let xml = std::fs::read_to_string(report).unwrap();
    let xml = roxmltree::Document::parse(&xml).unwrap();
    let named = |name| xml.descendants().filter(move |node| node.has_tag_name(name));
    assert_eq!(named("testcase").count(), 3);
    assert_eq!(named("failure").count(), 2);
    let escaped = r#"\xff\u{9b}"<a>]]>&\x00"#;
    assert!(named("failure").any(|failure| failure.text().unwrap().contains(escaped)));

    // These are those of `junit-10.xsd`, by which Jenkins's xUnit plugin validates.
    for element in xml.descendants().filter(roxmltree::Node::is_element) {
        let allowed = match element.tag_name().name() {
            "testsuites" => "name time tests failures errors",
            "testsuite" => "name time tests failures errors skipped",
            "testcase" => "name time classname",
            "failure" => "type message",
            other => panic!("{other}"),
        };
        assert!(element.attributes().all(|it| allowed.split(' ').any(|name| name == it.name())));
    }
}

#[test]
fn the_users_tests_are_run_and_checked() {
    let folder = folder_of(&[
        ("2.in", b"1\n.\n1\nX\n0\n"),
        ("2.out", b"1\n7\n"),
        ("10.in", b"1\r\n.\r\n0\r\n"),
        ("10.ans", "\u{feff}1\r\n".as_bytes()),
        ("x.in", b"0\n"),
    ]);
    let flags = format!("--tests {}", folder.path().display());
    let ended = firenet(&format!("judge {flags} --"))
        .arg(BINARY)
        .assert()
        .success()
        .stdout(contains("your 3 files"));
    let warned = contains("2.out disagrees with the solver on board 2: expected 0, but found 7");
    ended.stderr(warned.and(contains("no .ans or .out file")).and(contains("warning").count(2)));
    assert_eq!(judge_script(&flags, "tr '\\r' '?' | $0")["counterexample"]["pattern"], "spelling");

    std::fs::write(folder.path().join("x.in"), "1 1\n#\n").unwrap();
    firenet(&format!("judge {flags} -- true"))
        .assert()
        .code(2)
        .stderr(contains("x.in:1:3").and(contains("--format abc274g")));
    firenet("judge --tests crates/board -- true").assert().code(2).stderr(contains("no .in files"));
}

#[test]
fn what_cannot_be_judged_exits_2() {
    firenet(&format!("judge {GREEDY}"))
        .env("PATH", "/nowhere")
        .assert()
        .code(2)
        .stderr(contains("C needs `gcc`"));
    run("judge missing.cpp", "").code(2).stderr(contains("cannot read missing.cpp"));
    run("judge README.md", "").code(2).stderr(contains("neither an executable nor source"));
    run("judge -- no-such-program", "").code(2).stderr(contains("cannot run no-such-program"));
    run("judge --time-limit 0 -- true", "").code(2);
    for malformed in ["sh", "=sh", "lang=", "lang=sh 'open", "a/b=sh"] {
        let refused = firenet("judge a.lang --run-with").arg(malformed).assert().code(2);
        refused.stderr(contains("expected EXTENSION=COMMAND"));
    }
}

#[test]
fn ctrl_c_leaves_nothing_behind() {
    let temporary = tempfile::tempdir().unwrap();
    let script = "touch litter; setsid sleep 200 & sleep 200; :";
    let arguments = ["judge", "--jobs", "2", "--time-limit", "100", "--", "sh", "-c", script];
    let mut judge = start_interruptible(&arguments, temporary.path());
    // Each of the two jobs has a shell and two sleepers.
    signal_when(&mut judge, "INT", || processes_inside(temporary.path()) >= 6);
    assert_eq!(judge.wait().unwrap().code(), Some(130));
    assert_nothing_left(temporary.path());
}

#[test]
fn tests_that_exceed_the_limits_are_refused_in_bounded_memory() {
    let folder = tempfile::tempdir().unwrap();
    let refusal = |write: &str, command: &str| {
        let here = folder.path().display();
        crate::shell(&format!("cd '{here}'; {write}; ulimit -v 500000; $0 {command}")).code(2)
    };
    let many_bytes = "truncate -s 2G a.in";
    refusal(many_bytes, "judge --tests . -- true").stderr(contains("may have 1024 MiB in all\n"));
    refusal(many_bytes, "audit .").stderr(contains("may have 64 MiB in all\n"));
    let many_boards = "yes '1\n.' | head -n 4000002 > a.in";
    refusal(many_boards, "judge --tests . -- true").stderr(contains("may have 2,000,000 boards\n"));
}
