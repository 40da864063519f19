//! Output files are written whole, and never over a user's own.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::contains;
use tempfile::TempDir;

use crate::shell;
use crate::system::{signal_when, start_interruptible};

const JUDGE: &str = "$0 judge --budget 0 --tests tests";

fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let setup = "mkdir tests; echo 'int main() {}' > a.c; cp a.c b.c; cp a.c source.xml; echo mine > notes
        for name in tests/1.in board.svg; do printf '1\\n.\\n0\\n' > $name; done; echo 1 > tests/1.ans
        echo '<svg xmlns=\"http://www.w3.org/2000/svg\"></svg>' > logo.svg; echo '<project/>' > pom.xml
        printf '<?xml version=\"1.0\" encoding=\"UTF-8\"?>\\n<testsuites name=\"pytest\"/>' > others.xml
        ln -s a.c soft.xml; ln b.c hard.xml; ln tests/1.ans answer.xml; ln -s board.svg soft.svg";
    inside(&folder, setup).success();
    folder
}

fn inside(folder: &TempDir, script: &str) -> Assert {
    shell(&format!("cd '{}' && {script}", folder.path().display()))
}

fn contents(folder: &Path) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let paths = [folder, &folder.join("tests")].map(|folder| folder.read_dir().unwrap());
    let paths = paths.into_iter().flatten().map(|entry| entry.unwrap().path());
    paths.map(|path| (path.clone(), std::fs::read(path).ok())).collect()
}

#[test]
fn no_spelling_or_link_leads_to_a_users_file() {
    let folder = folder();
    let before = contents(folder.path());
    let reports = "a.c ./tests/../b.c soft.xml hard.xml tests/1.in tests/1.ans answer.xml notes \
        pom.xml others.xml";
    let judgings = reports.split(' ').map(|report| format!("{JUDGE} --junit {report} b.c"));
    let others = [
        "$0 judge --junit *.c",
        "$0 judge --junit source.xml .",
        "$0 judge --junit source.xml -- sh source.xml",
        "$0 show --svg board.svg < board.svg",
        "$0 show --svg soft.svg board.svg",
        "$0 show --svg /dev/stdin < board.svg",
        "$0 show --svg a.c board.svg",
        "$0 show --svg logo.svg board.svg",
    ];
    for script in judgings.chain(others.map(String::from)) {
        inside(&folder, &script).code(2).stdout("").stderr(contains("will not overwrite"));
        assert_eq!(contents(folder.path()), before, "{script}");
    }
}

#[test]
fn an_earlier_report_is_replaced_and_keeps_its_links() {
    let folder = folder();
    for (command, name) in [
        (format!("{JUDGE} --junit OUT -- echo 1"), "report.xml"),
        ("$0 show board.svg --svg OUT".to_owned(), "picture.svg"),
    ] {
        let [bare, named, link] = ["bare", name, "link"].map(|out| command.replace("OUT", out));
        let script = format!(
            "rm -f bare link; {bare} && {bare} && {named} && echo stale >> {name} && {named} && ! grep stale {name} &&
             ln -s {name} link && : > {name} && {link} && test -L link && test -s {name}"
        );
        inside(&folder, &script).success();
    }
}

#[test]
fn a_failed_write_leaves_the_earlier_report_and_no_draft() {
    let folder = folder();
    inside(&folder, "$0 show board.svg --svg picture.svg").success();
    let before = contents(folder.path());
    inside(&folder, "trap '' XFSZ; ulimit -f 1; $0 show board.svg --proof --svg picture.svg")
        .code(2)
        .stderr(contains("cannot write"));
    assert_eq!(contents(folder.path()), before);
}

#[test]
fn a_package_or_a_folder_of_tests_that_cannot_be_finished_leaves_nothing() {
    let folder = folder();
    let before = contents(folder.path());
    for command in [
        "package new/firenet",
        "package firenet.zip",
        "package .",
        "gen suite --dir new --format poj2226",
        "gen empty --format poj2226 --size 99 --count 2 --dir .",
    ] {
        let limited = format!("trap '' XFSZ; ulimit -f 4; $0 {command}");
        inside(&folder, &limited).code(2).stderr(contains("cannot write"));
        assert_eq!(contents(folder.path()), before, "{command}");
    }
    inside(&folder, "$0 package new/firenet && $0 gen empty --dir . && test -s 1.in").success();
    inside(&folder, "cd new && $0 gen empty --dir no/../../beside && test -s ../beside/1.in")
        .success();
}

#[test]
fn ctrl_c_leaves_no_file_half_written() {
    // Neither could be finished: one is a file without end, the other 40,000 large files.
    for arguments in [
        "gen random --count 9000000000000 --dir new/tests",
        "gen random --format abc274g --count 20000 --answers --dir .",
    ] {
        let folder = tempfile::tempdir().unwrap();
        let mut writing = start_interruptible(&Vec::from_iter(arguments.split(' ')), folder.path());
        let entries = || walkdir::WalkDir::new(&folder).min_depth(1).into_iter().flatten();
        signal_when(&mut writing, "INT", || entries().any(|it| it.file_type().is_file()));
        assert_eq!(writing.wait().unwrap().code(), Some(130));
        assert_eq!(entries().count(), 0);
    }
}

#[test]
fn a_dash_is_standard_output() {
    let folder = folder();
    let xml = crate::stdout(&inside(&folder, &format!("{JUDGE} --junit - -- echo 2")).code(1));
    assert!(roxmltree::Document::parse(&xml).unwrap().root_element().has_tag_name("testsuites"));
    assert!(!folder.path().join("-").exists());
    inside(&folder, &format!("{JUDGE} --junit - --json -- echo 1")).code(2).stdout("");
}

#[test]
fn a_picture_of_many_boards_takes_the_memory_of_one() {
    shell("ulimit -v 50000; $0 gen full --size 200 --count 30 | $0 show --svg - | tail -n 1")
        .stdout("</svg>\n")
        .stderr("");
}

#[test]
fn help_and_usage_errors_are_output_like_any_other() {
    for arguments in ["--help", "--version", "judge --help", "help gen"] {
        shell(&format!("$0 {arguments} > /dev/full")).code(2).stderr(contains("cannot write"));
    }
    for arguments in ["--format \x1b]0;x\x07", "--\x1b]0;x\x07", "gen \x1b]0;x\x07"] {
        let mut command = crate::firenet(arguments);
        let is_escaped = contains("\\x1b]0;x\\x07").and(contains("\x1b]").not());
        command.env("CLICOLOR_FORCE", "1").assert().code(2).stderr(is_escaped);
    }
}
