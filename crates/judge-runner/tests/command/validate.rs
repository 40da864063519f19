//! `firenet validate`.

use predicates::prelude::*;
use predicates::str::contains;

use crate::{root, run};

#[test]
fn of_the_ways_to_type_the_sample_only_the_exact_one_is_valid() {
    run("validate fixtures/sample.in", "")
        .success()
        .stdout("fixtures/sample.in: valid, 5 boards\n");
    let files = ["as-typed", "invalid"].map(|folder| {
        firenet_problem::test_files::input_files(&root().join("fixtures").join(folder)).unwrap()
    });
    assert!(files.iter().all(|folder| !folder.is_empty()));
    for path in files.concat() {
        run("validate", std::fs::read(path).unwrap())
            .code(1)
            .stdout(contains("invalid"))
            .stderr(contains("-->"));
    }
}

#[test]
fn every_kind_of_breach_is_counted_and_a_few_are_shown() {
    let run = run("validate", "1 \r\nx\r\n".repeat(10)).code(1);
    run.stdout(
        "<stdin>: invalid: character (10), line-end (20), no-terminator (1), stray-space (10)\n",
    )
    .stderr(contains("error:").count(10));
}

#[test]
#[cfg(target_os = "linux")]
fn a_flood_of_breaches_is_counted_in_little_memory() {
    for (before, end, after) in [(r"1\n.\n0\n", r"\n", ""), (r"1\n.\r", r"\r", r"0\n")] {
        let flood = format!("head -c 500000 /dev/zero | tr '\\0' '{end}'");
        let input = format!("printf '{before}'; {flood}; printf '{after}'");
        crate::shell(&format!("ulimit -v 60000; {{ {input}; }} | $0 validate"))
            .code(1)
            .stdout(contains("blank-line (500000)"));
    }
}

#[test]
fn kattis_statuses() {
    run("validate --kattis", "1\n.\n0\n").code(42);
    run("validate --kattis", "1\n.\n").code(43);
    run("validate --kattis", "").code(43);
    run("validate --kattis missing fixtures/sample.in", "")
        .code(2)
        .stdout(contains("sample.in: valid").and(contains("missing").not()));
}
