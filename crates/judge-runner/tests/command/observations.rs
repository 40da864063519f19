//! The plain things that `firenet judge` says first, and the causes that it tests before naming.

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::{Value, json};

use crate::judge::judge_script;
use crate::{BINARY, firenet, run};

fn counterexample(script: &str) -> Value {
    judge_script("--budget 0", script)["counterexample"].take()
}

/// In each script, `$0` is a right solver.
fn check(script: &str, kind: &str, start: &str) {
    let found = counterexample(script);
    assert_eq!(found["observation"], kind, "{found}");
    assert!(found["explanation"].as_str().unwrap().starts_with(start), "{found}");
}

#[test]
fn right_answers_in_the_wrong_dress() {
    let right = "It prints the right answers, ";
    check("$0 | tr -d '\\n'", "run-together", &format!("{right}but runs them together."));
    check("$0; echo 0", "one-answer-more", &format!("{right}and then one more."));
    for label in ["\"Enter n: \"", "\"Case \" NR \": \""] {
        let script = format!("$0 | awk '{{ print {label} $1 }}'");
        check(&script, "among-other-words", &format!("{right}but among other words."));
    }
}

#[test]
fn wrong_answers_are_not_called_right_for_a_number_that_fits_by_chance() {
    // On the smallest board, the label's number is the answer.
    let found = counterexample("$0 | awk '{ print \"Case \" NR \": 0\" }'");
    assert_eq!(found["observation"], json!(null), "{found}");
}

#[test]
fn another_label_or_another_number_is_not_taken_for_a_right_answer() {
    for (format, edit) in [
        ("zoj1654", "sed 'N; s/ :\\(.*\\)\\n/ \\1: /'"),
        ("zoj1654", "sed 's/ :/:/'"),
        ("firenet", "sed 's/^/Answer: -/'"),
        ("firenet", "sed 's/$/.5/'"),
    ] {
        let script = format!("$0 --format {format} | {edit}");
        let line = judge_script(&format!("--budget 0 --format {format}"), &script);
        assert_eq!(line["verdict"], "WA");
        assert_eq!(line["counterexample"]["observation"], json!(null), "{line}");
    }
}

#[test]
fn too_few_answers_or_always_the_same() {
    check("$0 | sed -n 1p", "count-of-answers", "It prints 1 answer for 2 boards.");
    check("$0 | sed 's/.*/0/'", "always-the-same-answer", "It prints 0 for every board tried.");
}

#[test]
fn an_endless_output_is_shown() {
    let ended = firenet("judge --budget 0 -- yes 4").assert();
    ended.stdout(contains("It prints the line `4` over and over.").and(contains("    4\n    4\n")));
}

#[test]
fn a_reading_fault_is_shown_by_other_spacing() {
    // It takes cells only if a space follows or precedes them, and any others for walls.
    let script = "sed -E '/ /!s/^[.X]{2,}$/&!/; /!/{s/[.]/X/g; s/!//}' | $0";
    let start = "It is right on the few boards tried if the input has spaces between the cells.";
    check(script, "right-with-other-spacing", start);
}

#[test]
fn only_a_board_that_is_right_alone_shows_that_something_carries_over() {
    let keeps_its_best = "$0 | awk '$1 > best { best = $1 } { print best + 0 }'";
    check(keeps_its_best, "only-after-another-board", "It is right on a board alone, but");
    // Here a later board spoils an earlier answer.
    let found = counterexample("$0 | tac");
    assert_eq!(found["pattern"], "after-other-boards");
    assert_eq!(found["observation"], json!(null), "{found}");
}

#[test]
fn the_least_size_that_fails_is_given() {
    // Only a board of size 4 holds 6.
    let ended = firenet("judge --budget 0 -- sh -c").args(["$0 | sed s/6/5/", BINARY]).assert();
    ended.stdout(contains("It failed only from size 4"));
}

#[test]
fn source_given_to_solve_earns_a_pointer_to_the_judge() {
    let source = "docs/examples/slip.c";
    run(source, "").code(1).stderr(contains(format!("`firenet judge {source}`")));
    run("fixtures/invalid/other-format.in", "").stderr(contains("firenet judge").not());
}
