//! `firenet package`. `cargo xtask package` gives its packages to the real tools.

use std::collections::BTreeMap;
use std::io::Read;

use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::contains;
use tempfile::TempDir;

use crate::{firenet, folder_of, output};

fn package(folder: &TempDir, arguments: &str) -> Assert {
    firenet(&format!("package {arguments}")).current_dir(folder).assert()
}

/// The text of each file, by its name.
fn unzipped(folder: &TempDir, name: &str) -> BTreeMap<String, String> {
    let file = std::fs::File::open(folder.path().join(name)).unwrap();
    let mut archive = zip::ZipArchive::new(file).unwrap();
    let mut files = BTreeMap::new();
    for index in 0..archive.len() {
        let mut entry = archive.by_index(index).unwrap();
        let mut text = String::new();
        entry.read_to_string(&mut text).unwrap();
        files.insert(String::from_utf8(entry.name_raw().into()).unwrap(), text);
    }
    files
}

#[test]
fn a_zip_has_what_domjudge_reads() {
    let folder = folder_of(&[]);
    package(&folder, "net.zip").success().stderr(contains("warning").not());
    let files = unzipped(&folder, "net.zip");
    assert_eq!(files["domjudge-problem.ini"], "timelimit = 1\n");
    assert!(files["problem.yaml"].contains("memory: 256\n"));
    let page = &files["problem.html"];
    assert!(
        page.contains("<h1>Fire Net</h1>") && page.contains("<code>X</code> is a wall"),
        "{page}"
    );
    assert!(page.contains(&format!("<pre>{}</pre>", files["data/sample/1.in"])), "{page}");
    package(&folder, "net.zip").code(2).stderr(contains("exists already"));

    package(&folder, "other.zip --seed 2 --time-limit 0.5 --memory-limit 128")
        .success()
        .stderr(contains("DOMjudge cannot start Java"));
    let other = unzipped(&folder, "other.zip");
    assert_eq!(other["domjudge-problem.ini"], "timelimit = 0.5\n");
    assert!(other["problem.yaml"].contains("memory: 128\n"));
    let uuid =
        |files: &BTreeMap<String, String>| files["problem.yaml"].lines().nth(1).map(String::from);
    assert_ne!(uuid(&files), uuid(&other));
}

#[test]
fn the_newer_format_has_a_time_limit_that_both_it_and_domjudge_take() {
    let folder = folder_of(&[]);
    package(&folder, "net.zip --spec 2025-09 --time-limit 1.5").success();
    let files = unzipped(&folder, "net.zip");
    assert!(files["problem.yaml"].ends_with("  time_limit: 1.5\n  time_resolution: 1.5\n"));
    assert_eq!(files["domjudge-problem.ini"], "timelimit = 1.5\n");
    package(&folder, "net --spec 2025-09").success();
    assert!(!folder.path().join("net/domjudge-problem.ini").exists(), "BAPCtools would fail it");
}

#[test]
fn the_setters_own_tests_are_mended_where_that_is_safe_and_called_weak() {
    let folder = folder_of(&[
        ("tests/first one.in", b"1\r\n2 2\r\noo\r\noo\r\n"),
        ("tests/first one.ans", b"Case :1\n3\n"),
        ("large.in", format!("1\n1 51\n{}\n", "o".repeat(51)).as_bytes()),
    ]);
    package(&folder, "p.zip --format zoj1654 --tests tests --spec 2025-09")
        .success()
        .stderr(contains("one.in is respelled").and(contains("one.ans has wrong answers")))
        .stderr(contains("these tests are weak"));
    let files = unzipped(&folder, "p.zip");
    assert_eq!(files["data/secret/01-first-one.in"], "1\n2 2\noo\noo\n");
    assert_eq!(files["data/secret/01-first-one.ans"], "Case :1\n2\n");
    assert!(files["statement/problem.en.tex"].starts_with("\\problemname{Place the Robots}"));
    assert!(files["problem.yaml"].starts_with("problem_format_version: 2025-09\nname: Place the"));
    let submissions = files.keys().filter(|name| name.starts_with("submissions"));
    assert_eq!(Vec::from_iter(submissions), ["submissions/accepted/matching.c"]);

    let refused = package(&folder, "q --format zoj1654 --tests large.in").code(2);
    refused.stderr(contains("large.in breaks the statement"));
    assert!(!folder.path().join("q").exists());
}

#[test]
fn strong_tests_of_the_setters_keep_the_wrong_submissions() {
    let folder = folder_of(&[]);
    firenet("gen suite --dir tests").current_dir(&folder).assert().success();
    package(&folder, "p --tests tests").success().stderr(contains("warning").not());
    assert!(folder.path().join("p/submissions/wrong_answer/seen-not-reset.c").exists());
}

#[test]
fn formats_shows_the_limits() {
    let words =
        Vec::from_iter(output("formats", "").split_whitespace().map(String::from)).join(" ");
    assert!(words.contains("boj1760 2 s, 128 MiB 5 s, 272 MiB 8 s, 288 MiB"), "{words}");
    assert!(words.contains("zoj1002 2 s, 64 MiB"), "{words}");
}
