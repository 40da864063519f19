//! A program's speed and the machine's load decide neither what it is given nor its verdict.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use predicates::str::contains;
use serde_json::Value;

use crate::system::{compile, signal_when};
use crate::{BINARY, firenet, json_of, shell, stdout};

/// Builds a right program that executes `each_board` before it answers board number `boards`, from
/// 0. It adds to `log` a line for each file: its boards, and the sum of their answers. `LOG` stands
/// for that path.
fn program(folder: &Path, each_board: &str) -> String {
    let each_board = each_board.replace("LOG", folder.join("log").to_str().unwrap());
    let source = format!(
        r#"#include "board.h"
        #include <time.h>
        /* `clock()` moves in steps of some milliseconds while a limit on processor time is set. */
        static double microseconds_used(void) {{
            struct timespec used;
            clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
            return used.tv_sec * 1e6 + used.tv_nsec / 1e3;
        }}
        static void compute(int microseconds) {{
            for (double end = microseconds_used() + microseconds; microseconds_used() < end;) {{}}
        }}
        int main(void) {{
            int boards = 0, sum = 0;
            for (; read_board(); boards++) {{
                {each_board}
                int most = answer();
                printf("%d\n", most);
                sum += most;
            }}
            fprintf(fopen("{}", "a"), "%d %d\n", boards, sum);
        }}"#,
        folder.join("log").display()
    );
    let path = folder.join("program.c");
    std::fs::write(&path, source).unwrap();
    compile(&path, folder).display().to_string()
}

struct Judged {
    line: Value,
    log: String,
}

fn judge(flags: &str, each_board: &str) -> Judged {
    let folder = tempfile::tempdir().unwrap();
    let program = program(folder.path(), each_board);
    Judged {
        line: json_of(&firenet(&format!("judge --json {flags} {program}")).assert()),
        log: std::fs::read_to_string(folder.path().join("log")).unwrap_or_default(),
    }
}

#[test]
fn a_slow_program_gets_the_files_of_a_quick_one_and_time_for_the_long_one() {
    let flags = "--jobs 1 --budget 0 --time-limit 0.1";
    let quick = judge(flags, "");
    // That is 0.22 s for the long file.
    let slow = judge(flags, "compute(200);");
    assert_eq!([&quick.line["verdict"], &slow.line["verdict"]], ["AC", "AC"]);
    assert_eq!(quick.log, slow.log);
    assert!(slow.log.lines().any(|line| line.starts_with("1100 ")), "{}", slow.log);
}

#[test]
fn a_program_that_slows_down_in_a_long_file_is_no_time_out() {
    let judged = judge("--budget 0 --time-limit 0.1", "if (boards > 1000) compute(5000);");
    assert_eq!(judged.line["verdict"], "AC");
    assert!(judged.log.lines().any(|line| line.starts_with("1100 ")), "{}", judged.log);
}

#[test]
#[ignore = "slow, so left to CI"]
fn a_program_that_hangs_in_a_long_file_is_one() {
    let hangs = "for (volatile int hangs = boards == 30; hangs;) {}";
    let folder = tempfile::tempdir().unwrap();
    let program = program(folder.path(), hangs);
    let ended = firenet(&format!("judge --time-limit 0.1 {program}")).assert();
    ended.stdout(contains("TLE (")).stdout(contains("it had 0.85 s for these 31 boards"));
}

#[test]
#[ignore = "slow, so left to CI"]
fn a_program_that_is_too_slow_for_the_long_file_is_still_tried_on_all_its_boards() {
    // Halving the long file ends at parts of 35 boards. The first two sleep for 1.1 s, well short of
    // a hang, and together take longer than their 69 boards are given. Later parts are quick.
    let sleeps = r#"static int is_slow;
        if (boards == 24) is_slow = system("[ $(grep -c '^3[45] ' LOG) -lt 2 ]") == 0;
        if (is_slow) usleep(100000);"#;
    let flags = "--jobs 1 --budget 0 --time-limit 0.1";
    let slow = judge(flags, sleeps);
    assert_eq!(slow.line["verdict"], "AC");
    assert!(slow.log.contains("\n35 ") && slow.log.contains("\n34 "), "{}", slow.log);
    assert_eq!(slow.line["boards_checked"], judge(flags, "").line["boards_checked"]);
}

#[test]
fn the_sweep_comes_in_few_files_but_nobody_is_rejected_for_their_length() {
    let lengths = |judged: &Judged| -> Vec<usize> {
        assert_eq!(judged.line["exhaustive"], true, "{}", judged.line);
        judged.log.lines().map(|line| line.split(' ').next().unwrap().parse().unwrap()).collect()
    };
    let right = lengths(&judge("", ""));
    assert!(right.len() < 100, "{right:?}");
    assert_eq!(right.iter().filter(|&&length| length > 1100).count(), 4);
    for fault in ["abort();", "puts(\"0\");"] {
        let with_room_for_4096 = judge("", &format!("if (boards == 4096) {fault}"));
        assert!(lengths(&with_room_for_4096).contains(&4096));
    }
    assert_eq!(judge("", "if (boards == 4095) abort();").line["verdict"], "RE");
}

#[test]
fn a_wrong_answer_in_a_very_long_file_counts_if_it_was_by_chance() {
    let only_once = r#"if (boards == 5000 && fopen("LOG.once", "wx")) puts("0");"#;
    let judged = judge("--jobs 1", only_once);
    assert_eq!(judged.line["verdict"], "WA");
    assert_eq!(judged.line["counterexample"]["pattern"], "sometimes");
}

#[test]
#[ignore = "slow, so left to CI"]
fn time_in_which_the_judge_is_suspended_is_not_charged() {
    let folder = tempfile::tempdir().unwrap();
    let program = program(folder.path(), "");
    let budget = Duration::from_secs(5);
    let mut judge = Command::new(BINARY);
    judge.args(["judge", "--json", "--budget", &budget.as_secs().to_string(), &program]);
    let mut judge = judge.stdout(Stdio::piped()).spawn().unwrap();
    let files = || std::fs::read_to_string(folder.path().join("log")).unwrap_or_default();
    // By then the sweep has begun.
    signal_when(&mut judge, "STOP", || files().lines().count() >= 30);
    std::thread::sleep(budget);
    shell(&format!("kill -CONT {}", judge.id())).success();
    let line: Value = serde_json::from_slice(&judge.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!(line["exhaustive"], true, "{line}");
}

#[test]
fn sleep_spends_the_budget_and_the_first_line_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let program = program(folder.path(), "if (!boards) usleep(50000);");
    let report =
        stdout(&firenet(&format!("judge --budget 1 --jobs 8 {program}")).assert().success());
    assert!(
        report.lines().next().unwrap().contains("AC (accepted), but not exhaustive"),
        "{report}"
    );
    assert!(report.contains("(--budget) ran out"), "{report}");
}

/// The compiler of the checking builds is kept busy for longer than the first execution takes.
#[test]
fn a_time_out_is_confirmed_with_no_compiler_running() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path().display();
    let compiler = format!(
        "#!/bin/sh
        case \"$*\" in *sanitize*) echo begin >> {here}/log; sleep 1; echo end >> {here}/log; esac
        PATH=${{PATH#*:}} exec gcc \"$@\""
    );
    let source = format!(
        r#"#include <stdio.h>
        int main() {{ FILE *log = fopen("{here}/log", "a"); fputs("spin\n", log); fclose(log); for (;;) {{}} }}"#
    );
    std::fs::write(folder.path().join("gcc"), compiler).unwrap();
    std::fs::write(folder.path().join("a.c"), source).unwrap();
    shell(&format!("chmod +x {here}/gcc")).success();
    firenet(&format!("judge --no-isolate --jobs 1 --time-limit 0.1 {here}/a.c"))
        .env("PATH", format!("{here}:{}", std::env::var("PATH").unwrap()))
        .assert()
        .stdout(contains("TLE ("));
    let log = std::fs::read_to_string(folder.path().join("log")).unwrap();
    let before_the_second = log.split("spin\n").take(2).collect::<String>();
    assert_eq!(
        before_the_second.matches("begin").count(),
        before_the_second.matches("end").count()
    );
    assert!(log.contains("begin"), "{log}");
}
