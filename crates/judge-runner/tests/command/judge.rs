//! `firenet judge`, apart from the verdicts of the kept submissions.

use std::path::Path;
use std::process::Stdio;

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::{Value, json};

use crate::{BINARY, firenet, output, root, run, stdout};

const GREEDY: &str = "fixtures/submissions/WA/least-degree-greedy.c";

/// The processes whose working directory is, or was, below a folder.
fn processes_in(folder: &Path) -> usize {
    let directories = Path::new("/proc")
        .read_dir()
        .unwrap()
        .flatten()
        .filter_map(|entry| entry.path().join("cwd").read_link().ok());
    directories.filter(|directory| directory.starts_with(folder)).count()
}

pub fn assert_nothing_left(temporary: &Path) {
    assert_eq!(
        (processes_in(temporary), temporary.read_dir().unwrap().count()),
        (0, 0),
        "processes and files left"
    );
}

/// Judges a shell script, in which `$0` is `firenet`.
pub fn judge_script(flags: &str, script: &str) -> Value {
    let run = firenet(&format!("judge --json {flags} -- sh -c")).args([script, BINARY]).assert();
    serde_json::from_str(&stdout(&run)).unwrap_or_else(|_| panic!("{run}"))
}

#[test]
fn the_counterexample_is_the_same_for_any_number_of_jobs() {
    for submission in
        [&format!("--budget 0 {GREEDY}"), "fixtures/submissions/WA/room-for-300-boards.c"]
    {
        let [one, many] = [1, 7].map(|jobs| {
            let line: Value = serde_json::from_str(&stdout(
                &run(&format!("judge --json --jobs {jobs} {submission}"), "").code(1),
            ))
            .unwrap();
            ["verdict", "boards_checked", "exhaustive", "counterexample"]
                .map(|key| line[key].clone())
        });
        assert_eq!(one, many);
        let counterexample = &one[3];
        assert_eq!(
            output("--engine backtrack", counterexample["input"].as_str().unwrap()),
            counterexample["expected"]
        );
    }
}

#[test]
fn only_a_whole_sweep_is_called_exhaustive() {
    let whole = judge_script("--budget 250", "exec $0");
    assert_eq!(
        [
            &whole["verdict"],
            &whole["boards_checked"],
            &whole["exhaustive"],
            &whole["counterexample"]
        ],
        [&json!("AC"), &json!(66_066), &json!(true), &json!(null)]
    );
    firenet("judge --budget 0 --")
        .arg(BINARY)
        .assert()
        .success()
        .stdout(contains(" of the 66,066").and(contains("--budget")));
    let larger = judge_script("--format uva12668 --budget 250", "exec $0 --format uva12668");
    assert!(
        larger["verdict"] == "AC"
            && larger["exhaustive"] == false
            && larger["boards_checked"].as_u64() > Some(66_066),
        "{larger}"
    );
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
        judge_script("--format ceoi2002 --budget 0", &format!("$0 --format ceoi2002 | {edit}"))["verdict"].clone()
    };
    assert_eq!(guards("{ read count; echo $count; sort -r; }"), "AC");
    assert_eq!(guards("sed '3s/.*/1 1/'"), "WA");
    assert_eq!(guards("tr '\\n' ' '"), "PE");
}

#[test]
fn several_submissions_give_a_table_and_junit() {
    let report = tempfile::NamedTempFile::new().unwrap();
    let mut command = firenet(
        "judge --budget 0 fixtures/submissions/WA/state-not-reset.c fixtures/submissions/WA/prints-escape-codes.c",
    );
    let table = stdout(
        &command.args([Path::new(BINARY), "--junit".as_ref(), report.path()]).assert().code(1),
    );
    assert_eq!(
        table.lines().take(4).filter_map(|row| row.split_whitespace().nth(1)).collect::<Vec<_>>(),
        ["verdict", "WA", "WA", "AC"]
    );
    let xml = std::fs::read_to_string(report).unwrap();
    let xml = roxmltree::Document::parse(&xml).unwrap();
    let named = |name| xml.descendants().filter(move |node| node.has_tag_name(name));
    assert_eq!((named("testcase").count(), named("failure").count()), (3, 2));
    assert!(
        named("failure")
            .any(|failure| failure.text().unwrap().contains(r#"\xff\u{9b}"<a>]]>&\x00"#))
    );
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
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("2.in", "1\n.\n1\nX\n0\n"),
        ("2.out", "1\n7\n"),
        ("10.in", "1\r\n.\r\n0\r\n"),
        ("10.ans", "\u{feff}1\r\n"),
        ("x.in", "0\n"),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let flags = format!("--tests {}", folder.path().display());
    let run = firenet(&format!("judge {flags} --"))
        .arg(BINARY)
        .assert()
        .success()
        .stdout(contains("your 3 files"));
    let warned = contains("2.out disagrees with the solver on board 2: expected 0, but found 7");
    run.stderr(warned.and(contains("no .ans or .out file")).and(contains("warning").count(2)));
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
        return crate::say_left_out("judging in a container: `unshare` cannot make one");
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
    let mut judge = crate::interruptible();
    judge.args([
        "judge",
        "--jobs",
        "2",
        "--time-limit",
        "100",
        "--",
        "sh",
        "-c",
        "touch litter; setsid sleep 200 & sleep 200; :",
    ]);
    let mut judge = judge
        .current_dir(root())
        .env("TMPDIR", temporary.path())
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    while processes_in(temporary.path()) < 6 && judge.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    crate::shell(&format!("kill -INT {}", judge.id())).success();
    assert_eq!(judge.wait().unwrap().code(), Some(130));
    assert_nothing_left(temporary.path());
}

#[test]
fn tests_past_the_limits_are_refused_in_bounded_memory() {
    let folder = tempfile::tempdir().unwrap();
    for write in ["truncate -s 2G a.in", "yes '1\n.' | head -n 4000002 > a.in"] {
        let script = format!(
            "cd '{}'; {write}; ulimit -v 500000; $0 judge --tests . -- true",
            folder.path().display()
        );
        crate::shell(&script).code(2).stderr(contains("is too large: tests may have"));
    }
}
