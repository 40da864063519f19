//! `firenet judge`, apart from the verdicts of the kept submissions.

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::{Value, json};

use crate::system::{
    assert_nothing_left, compile, processes_inside, signal_when, start_interruptible,
};
use crate::tools::say_left_out;
use crate::{BINARY, firenet, folder_of, json_of, output, root, run, stdout};

const GREEDY: &str = "fixtures/submissions/WA/least-degree-greedy.c";

/// Judges a shell script, in which `$0` is `firenet`.
pub fn judge_script(flags: &str, script: &str) -> Value {
    json_of(&firenet(&format!("judge --json {flags} -- sh -c")).args([script, BINARY]).assert())
}

#[test]
fn the_counterexample_is_the_same_for_any_number_of_jobs() {
    for source in [GREEDY, "fixtures/submissions/WA/room-for-300-boards.c"] {
        let folder = folder_of(&[]);
        let program = compile(&root().join(source), folder.path());
        let judge = |jobs| {
            let mut judge = firenet(&format!("judge --json --budget 0 --jobs {jobs}"));
            json_of(&judge.arg(&program).assert().code(1))
        };
        let with_one = judge(1);
        let with_many = judge(7);
        for key in ["verdict", "boards_checked", "exhaustive", "counterexample"] {
            assert_eq!(with_one[key], with_many[key]);
        }
        let input = with_one["counterexample"]["input"].as_str().unwrap();
        assert_eq!(output("--engine backtrack", input), with_one["counterexample"]["expected"]);
    }
}

#[test]
fn only_a_whole_sweep_is_called_exhaustive() {
    let whole = json_of(&firenet("judge --json --").arg(BINARY).assert());
    assert_eq!(whole["verdict"], "AC");
    assert_eq!(whole["boards_checked"], 66_066);
    assert_eq!(whole["exhaustive"], true);
    assert_eq!(whole["counterexample"], json!(null));

    let partial = firenet("judge --budget 0 --").arg(BINARY).assert();
    partial.success().stdout(contains(" of the 66,066").and(contains("--budget")));
}

#[test]
fn even_a_whole_sweep_is_not_exhaustive_where_boards_may_be_large() {
    let line = judge_script("--format uva12668 --budget 250", "exec $0 --format uva12668");
    assert_eq!(line["verdict"], "AC");
    assert_eq!(line["exhaustive"], false);
    assert!(line["boards_checked"].as_u64() > Some(66_066), "{line}");
}

#[test]
fn sibling_formats_are_judged_by_their_own_rules() {
    let pits_as_walls =
        judge_script("--format zoj1654 --budget 0", "tr '*' '#' | $0 --format zoj1654");
    let counterexample = &pits_as_walls["counterexample"];
    assert_eq!(
        [&counterexample["input"], &counterexample["expected"], &counterexample["actual"]],
        ["1\n1 3\no*o\n", "Case :1\n1\n", "Case :1\n2\n"]
    );

    let guards = |edit: &str| {
        let script = format!("$0 --format ceoi2002 | {edit}");
        judge_script("--format ceoi2002 --budget 0", &script)["verdict"].clone()
    };
    assert_eq!(guards("{ read count; echo $count; sort -r; }"), "AC");
    assert_eq!(guards("sed '3s/.*/1 1/'"), "WA");
    assert_eq!(guards("tr '\\n' ' '"), "PE");
}

#[test]
fn several_submissions_give_a_table_and_junit() {
    let report = tempfile::NamedTempFile::new().unwrap();
    let mut judge = firenet("judge --budget 0 fixtures/submissions/WA/state-not-reset.c");
    judge.args(["fixtures/submissions/WA/prints-escape-codes.c", BINARY]);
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
}

#[test]
fn json_holds_any_output_in_plain_ascii() {
    let line =
        stdout(&run("judge --json fixtures/submissions/WA/prints-escape-codes.c", "").code(1));
    assert!(line.trim_end().bytes().all(|byte| (b' '..=b'~').contains(&byte)), "{line}");
    let line: Value = serde_json::from_str(&line).unwrap();
    assert!(line["counterexample"]["actual"].as_str().unwrap().starts_with("\x1b[2J"));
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
fn a_program_that_never_reads_a_large_input_does_not_block_the_judge() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("large.in"), output("gen full --size 900", "")).unwrap();
    assert_eq!(
        judge_script(&format!("--tests {}", folder.path().display()), "echo 0")["verdict"],
        "AC"
    );
}

#[test]
fn a_command_finds_files_by_the_names_that_were_typed() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("my script; ls"), format!("exec '{BINARY}'")).unwrap();
    std::fs::create_dir(folder.path().join("firenet")).unwrap();
    firenet("judge --budget 0 --")
        .args([BINARY, "--format", "firenet"])
        .current_dir(folder.path())
        .assert()
        .success();
    firenet("judge --budget 0 -- sh")
        .arg("my script; ls")
        .current_dir(folder.path())
        .assert()
        .success();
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
}

/// There the judge's session, group and parent may all have the number 0.
#[test]
fn judging_works_in_a_container() {
    let contained = "unshare --map-root-user --pid --fork --mount-proc";
    if !crate::shell(&format!("{contained} true")).get_output().status.success() {
        return say_left_out("containers that `unshare` can make");
    }
    // The judge is not the first process, whose end would take any leftovers with it.
    let script = r#""$0" judge --budget 0 --jobs 2 -- sh -c "setsid sleep 200 & exec \"$0\"" &&
        ! grep -qsx sleep /proc/[0-9]*/comm"#;
    crate::shell(&format!(r#"{contained} sh -c '{script}' "$0""#))
        .success()
        .stdout(contains("AC (accepted)"));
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
    for command in ["judge --tests . -- true", "audit ."] {
        refusal(many_boards, command).stderr(contains("may have 2,000,000 boards\n"));
    }
}
