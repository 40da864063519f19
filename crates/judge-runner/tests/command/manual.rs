//! What the manual promises to scripts: its flags, JSON keys and CSV columns.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::{BINARY, firenet, folder_of, json_of, output, root};

fn page(name: &str) -> String {
    std::fs::read_to_string(root().join("docs").join(name)).unwrap()
}

/// The words in backticks in each row of the table under a heading such as `| Key | Value |`: those
/// in the first cell, and those in the rest.
fn table(page: &str, heading: &str) -> Vec<[Vec<String>; 2]> {
    let (_, below) = page.split_once(heading).expect(heading);
    let quoted = |text: &str| text.split('`').skip(1).step_by(2).map(String::from).collect();
    let rows = below.lines().skip(2).take_while(|line| line.starts_with('|'));
    rows.map(|row| <[&str; 2]>::from(row[1..].split_once('|').unwrap()).map(quoted)).collect()
}

fn keys(object: &Value) -> BTreeSet<String> {
    object.as_object().unwrap().keys().cloned().collect()
}

#[test]
fn every_flag_in_the_manual_exists() {
    let commands = "solve show check validate gen judge audit compare package init grade";
    let help: String = commands.split(' ').map(|it| output(&format!("{it} --help"), "")).collect();
    let mut flags = 0;
    for name in ["commands", "input", "judging", "languages", "setters", "students", "teachers"] {
        let page = page(&format!("{name}.md"));
        for after_dashes in page.split("`--").skip(1) {
            let flag = after_dashes.split([' ', '`']).next().unwrap();
            assert!(help.contains(&format!(" --{flag}")), "{name}: --{flag}");
            flags += 1;
        }
    }
    assert!(flags > 50, "{flags}");
}

#[test]
fn a_verdict_has_the_keys_that_the_manual_lists() {
    let handout = folder_of(&[("firenet.toml", b"")]);
    let mut judge = firenet("judge --json --budget 0 --");
    let line = json_of(&judge.args([BINARY, "--ways"]).current_dir(&handout).assert());
    let rows = table(&page("judging.md"), "| Key | Value |");
    assert_eq!(keys(&line), rows.iter().flat_map(|[names, _]| names.clone()).collect());

    for object in ["counterexample", "diagnosis"] {
        let [_, listed] = rows.iter().find(|[names, _]| names[0] == object).unwrap();
        let listed = listed.iter().filter(|word| *word != "null").cloned();
        assert_eq!(keys(&line[object]), listed.collect());
    }
    // That is a check that did not run, and `[]` one that found nothing.
    assert_eq!(line["hazards"], Value::Null);
}

#[test]
fn the_grades_have_the_columns_that_the_manual_lists() {
    let home = folder_of(&[("class/essay.txt", b"")]);
    firenet("grade class --out out --no-isolate").current_dir(&home).assert().code(1);
    let mut grades = csv::Reader::from_path(home.path().join("out/grades.csv")).unwrap();
    let rows = table(&page("teachers.md"), "| Column | Holds |");
    let listed: Vec<_> = rows.into_iter().flat_map(|[names, _]| names).collect();
    assert_eq!(*grades.headers().unwrap(), listed);
}
