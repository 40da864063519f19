//! The teacher, who downloads, grades, tries again after a mishap, and decides.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::download::{Attempt, Download, Layout, save, secret};
use super::results::{Expected, Results};
use super::work::{LIKE_CANVAS, LIKE_MOODLE};
use super::world::{self, Mishap, Ran};
use super::{Decision, Round, Term};

const NOT_DONE: u8 = 2;

pub struct Teacher<'a> {
    term: &'a Term,
    home: TempDir,
    attempts: Vec<Attempt<'a>>,
    downloads: Vec<Download>,
    expected: Expected<'a>,
    /// As the teacher last saved it.
    decisions_csv: Option<Vec<u8>>,
    /// The secrets of the programs whose verdicts must have been stored.
    finished: BTreeSet<String>,
}

impl<'a> Teacher<'a> {
    pub fn new(term: &'a Term) -> Self {
        let home = tempfile::tempdir().unwrap();
        if let Some(rows) = term.gradebook() {
            save(&home.path().join("export.csv"), &csv_of(rows));
        }
        Self {
            term,
            home,
            attempts: Vec::new(),
            downloads: Vec::new(),
            expected: Expected::new(term),
            decisions_csv: None,
            finished: BTreeSet::new(),
        }
    }

    pub fn go_through(&mut self, round: &'a Round) {
        for hand_in in &round.hand_ins {
            let attempt = Attempt { number: self.attempts.len(), hand_in };
            self.attempts.push(attempt);
            self.expected.work.insert(hand_in.student, attempt);
        }
        let is_new = |student| round.hand_ins.iter().any(|it| it.student == student);
        let download = self.download(&|student| round.has_everyone || is_new(student));
        self.downloads.push(download);
        let latest = self.downloads.len() - 1;
        for &mishap in &round.mishaps {
            self.grade(latest, Some(mishap));
        }
        self.grade(latest, None);
        let has_decided = round.decision.is_some_and(|decision| self.decide(decision));
        if has_decided || round.goes_back {
            self.grade(if round.goes_back { 0 } else { latest }, None);
        }
    }

    pub fn compare_with_one_clean_run(mut self) {
        let download = self.download(&|_| true);
        let clean = &self.home.path().join("clean");
        if let Some(csv) = &self.decisions_csv {
            save(&clean.join("decisions.csv"), csv);
        }
        let ran = self.run(&download, clean, None);
        assert!(ran.status < NOT_DONE, "{}", ran.said);
        let clean = Results::read(clean);
        self.expected.check(&clean, &download);
        Results::read(&self.out()).check_it_is_like(&clean);
    }

    fn out(&self) -> PathBuf {
        self.home.path().join("out")
    }

    fn download(&self, has_student: &dyn Fn(usize) -> bool) -> Download {
        let mut attempts = self.attempts.clone();
        attempts.retain(|Attempt { number, hand_in }| {
            let is_last = self.expected.work[&hand_in.student].number == *number;
            has_student(hand_in.student) && (is_last || self.term.layout.keeps_earlier_attempts())
        });
        let place = self.home.path().join(format!("download-{}", self.downloads.len()));
        self.term.download(&attempts, &place)
    }

    /// `download` is an index.
    fn grade(&mut self, download: usize, mishap: Option<Mishap>) {
        let (download, out) = (&self.downloads[download], &self.out());
        let Ran { status, said, mut judged } = self.run(download, out, mishap);
        assert_ne!(status, NOT_DONE, "{said}");
        let again = judged.iter().find(|secret| self.finished.contains(*secret));
        assert_eq!(again, None, "a finished result was lost");
        if let Some(csv) = &self.decisions_csv {
            assert!(fs::read(out.join("decisions.csv")).unwrap() == *csv, "the decisions changed");
        }
        if mishap.is_none() {
            assert!(status < NOT_DONE, "{said}");
            self.expected.check(&Results::read(out), download);
        } else if let Some(last) = judged.pop() {
            // Only the result of the student who was being judged may have been lost.
            let student = (0..).map(secret).find(|start| last.starts_with(start)).unwrap();
            judged.retain(|secret| !secret.starts_with(&student));
        }
        self.finished.extend(judged);
    }

    /// If `grade` asks for `--from`, it is given.
    fn run(&self, download: &Download, out: &Path, mishap: Option<Mishap>) -> Ran {
        let mut words =
            ["firenet", "grade", "--no-isolate", "--jobs=1"].map(OsString::from).to_vec();
        words.extend([download.path.clone().into(), "--out".into(), out.into()]);
        let export = self.home.path().join("export.csv");
        if export.exists() {
            words.extend(["--gradebook".into(), export.into()]);
        }
        if !self.names_the_layout(download) {
            let ran = world::run(&words, out, mishap);
            if ran.status != NOT_DONE || !ran.said.contains("`--from`") {
                return ran;
            }
            assert!(self.may_be_asked(download), "the layout is plain to see: {}", ran.said);
        }
        words.extend(["--from", self.term.layout.name()].map(OsString::from));
        world::run(&words, out, mishap)
    }

    /// Some names could be any of two layouts', unless enough students have a program whose name does
    /// not imitate Moodle's. The teacher knows to say it then.
    fn names_the_layout(&self, download: &Download) -> bool {
        let is_telling = |name: &str| name.ends_with(".c") && !name.contains(LIKE_MOODLE);
        let telling = download.files.iter().filter(|file| is_telling(&file.name));
        let students: BTreeSet<_> = telling.map(|file| file.student).collect();
        let enough = match self.term.layout {
            Layout::Pattern => 2,
            Layout::Canvas | Layout::Folders => 1,
            _ => 0,
        };
        self.term.names_the_layout || students.len() < enough
    }

    /// Three systems put words of their own in every name, so only an imitation leaves a doubt.
    fn may_be_asked(&self, download: &Download) -> bool {
        let imitates = |name: &str| name.contains(LIKE_MOODLE) || name.contains(LIKE_CANVAS);
        !matches!(self.term.layout.name(), "moodle" | "blackboard" | "brightspace")
            || download.files.iter().any(|file| imitates(&file.name))
    }

    /// Gives whether the student has a row to decide on.
    fn decide(&mut self, Decision { student, score }: Decision) -> bool {
        let Expected { rows, decided, .. } = &mut self.expected;
        if !rows.contains_key(&student) {
            return false;
        }
        decided.insert(student, score);
        let csv = decisions_csv(rows, decided);
        save(&self.out().join("decisions.csv"), &csv);
        self.decisions_csv = Some(csv);
        true
    }
}

fn decisions_csv(
    rows: &BTreeMap<usize, String>,
    decided: &BTreeMap<usize, Option<usize>>,
) -> Vec<u8> {
    let mut table = vec![["submission", "score", "comment"].map(String::from).to_vec()];
    for (student, score) in decided {
        let score = score.map(|score| score.to_string()).unwrap_or_default();
        table.push(vec![rows[student].clone(), score, secret(*student) + "comment"]);
    }
    csv_of(table)
}

fn csv_of(rows: Vec<Vec<String>>) -> Vec<u8> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    for row in rows {
        csv.write_record(row).unwrap();
    }
    csv.into_inner().unwrap()
}
