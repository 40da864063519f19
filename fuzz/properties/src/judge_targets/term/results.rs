//! What the folder of results must hold, by `docs/teachers.md`.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Cursor};
use std::path::Path;

use super::Term;
use super::download::{Attempt, Download, Layout, TEACHERS_SCORE, id, secret};
use super::work::{Merit, merit, unusable};
use super::world::{Snapshot, snapshot};

/// In both systems' gradebooks.
const SCORE_COLUMN: usize = 3;

/// A row's note names at most so many files for each reason.
const MOST_NAMED: usize = 5;

/// A row of a CSV file, by its headings.
type Row = BTreeMap<String, String>;

pub struct Results(Snapshot);

impl Results {
    pub fn read(folder: &Path) -> Self {
        Self(snapshot(folder))
    }

    fn file(&self, name: &str) -> &[u8] {
        self.0.get(Path::new(name)).unwrap_or_else(|| panic!("there is no {name}"))
    }

    fn rows(&self, name: &str) -> Vec<Row> {
        csv::Reader::from_reader(self.file(name)).deserialize().map(Result::unwrap).collect()
    }

    /// By the file's name.
    fn feedback(&self) -> BTreeMap<String, String> {
        let in_folder = |(path, bytes): (&std::path::PathBuf, &Vec<u8>)| {
            let name = path.strip_prefix("feedback").ok()?.to_str()?;
            Some((name.strip_suffix(".txt")?.into(), String::from_utf8(bytes.clone()).unwrap()))
        };
        self.0.iter().filter_map(in_folder).collect()
    }

    /// Only the reasons to review may differ, since they tell what happened on the way.
    pub fn check_it_is_like(&self, clean: &Self) {
        let grades = |results: &Self| {
            let mut rows = results.rows("grades.csv");
            rows.iter_mut().for_each(|row| drop(row.remove("review")));
            rows
        };
        assert_eq!(grades(self), grades(clean));
        assert_eq!(self.feedback(), clean.feedback());
        assert_eq!(unzipped(self.file("feedback.zip")), unzipped(clean.file("feedback.zip")));
        let gradebook = |it: &Self| {
            it.0.get(Path::new("gradebook.csv")).map(|it| it.escape_ascii().to_string())
        };
        assert_eq!(gradebook(self), gradebook(clean));
    }
}

/// The text of each file, or of the one inside it.
fn unzipped(archive: &[u8]) -> BTreeMap<String, String> {
    let mut zip = zip::ZipArchive::new(Cursor::new(archive)).unwrap();
    let mut texts = BTreeMap::new();
    for index in 0..zip.len() {
        let mut file = zip.by_index(index).unwrap();
        let name = String::from_utf8(file.name_raw().into()).unwrap();
        let mut bytes = Vec::new();
        io::copy(&mut file, &mut bytes).unwrap();
        let text = if name.ends_with(".zip") {
            unzipped(&bytes).into_values().collect()
        } else {
            String::from_utf8(bytes).unwrap()
        };
        texts.insert(name, text);
    }
    texts
}

/// What has happened so far. Each key is a student's index.
pub struct Expected<'a> {
    term: &'a Term,
    /// The last that each has handed in.
    pub work: BTreeMap<usize, Attempt<'a>>,
    /// The name of each one's row, as `files.csv` first gave it.
    pub rows: BTreeMap<usize, String>,
    pub decided: BTreeMap<usize, Option<usize>>,
}

impl<'a> Expected<'a> {
    pub fn new(term: &'a Term) -> Self {
        Self { term, work: BTreeMap::new(), rows: BTreeMap::new(), decided: BTreeMap::new() }
    }

    /// For a run on this download that went well.
    pub fn check(&mut self, results: &Results, download: &Download) {
        self.account_for_files(results, download);
        let grades = results.rows("grades.csv");
        let feedback = results.feedback();
        let uploads = unzipped(results.file("feedback.zip"));
        let names: BTreeSet<_> = self.rows.values().collect();
        for count in [names.len(), grades.len(), feedback.len(), uploads.len()] {
            assert_eq!(count, self.work.len(), "not one for each student: {grades:?}");
        }
        for (&student, name) in &self.rows {
            let row = grades.iter().find(|row| row["submission"] == *name).expect("a row");
            self.check_row(student, row);
            let text = &feedback[as_typed(name)];
            self.check_feedback(student, text);
            let is_theirs =
                |(name, upload): (&String, &String)| upload == text && self.goes_to(student, name);
            assert!(uploads.iter().any(is_theirs), "{name} gets none of {uploads:?}");
        }
        if self.term.gradebook().is_some() {
            self.check_gradebook(results.file("gradebook.csv"));
        }
    }

    /// Each file is listed once. It is in its own student's row if it is of their last attempt, and
    /// otherwise has a reason.
    fn account_for_files(&mut self, results: &Results, download: &Download) {
        let listed = results.rows("files.csv");
        assert_eq!(listed.len(), download.files.len(), "{listed:?}");
        for file in &download.files {
            let row = listed.iter().find(|row| as_typed(&row["file"]) == file.name);
            let row = row.unwrap_or_else(|| panic!("{} is not among {listed:?}", file.name));
            if file.attempt == Some(self.work[&file.student].number) {
                let name = self.rows.entry(file.student).or_insert(row["submission"].clone());
                assert!(row["submission"] == *name && !name.is_empty(), "{row:?}");
            } else {
                assert!(row["submission"].is_empty() && !row["not_used"].is_empty(), "{row:?}");
            }
        }
    }

    fn merit(&self, student: usize) -> Option<Merit> {
        merit(&self.work.get(&student)?.hand_in.files)
    }

    /// Empty if there is none.
    fn score(&self, student: usize) -> String {
        let decided = self.decided.get(&student).copied().flatten();
        let score = decided.or(self.merit(student).map(Merit::score));
        score.map(|score| score.to_string()).unwrap_or_default()
    }

    fn check_row(&self, student: usize, row: &Row) {
        let hand_in = self.work[&student].hand_in;
        assert_eq!(row["score"], self.score(student), "{row:?}");
        match self.merit(student) {
            Some(merit) => assert_eq!(row["verdict"], merit.verdict(), "{row:?}"),
            None => assert_eq!(row["verdict"], "not judged", "{row:?}"),
        }
        assert!(!row["score"].is_empty() || !row["review"].is_empty(), "{row:?}");
        let is_late = hand_in.is_late && self.term.layout == Layout::Canvas;
        assert_eq!(row["late"] == "yes", is_late, "{row:?}");
        let unusable = unusable(&hand_in.files);
        let are_named = unusable.iter().all(|extension| row["note"].contains(extension));
        assert!(are_named || unusable.len() > MOST_NAMED, "a file is not named in {row:?}");
        self.check_secrets(student, &format!("{row:?}"));
    }

    fn check_feedback(&self, student: usize, text: &str) {
        self.check_secrets(student, text);
        let score = self.score(student);
        assert!(score.is_empty() || text.starts_with(&format!("Score: {score} of 100.")), "{text}");
        let is_rejected = self.merit(student).is_some_and(|merit| merit != Merit::Right);
        assert!(!is_rejected || text.contains(&self.work[&student].secret()), "{text}");
    }

    /// The text has the teacher's comment on this student, and nothing of any other's.
    fn check_secrets(&self, student: usize, text: &str) {
        let has_comment = text.contains(&(secret(student) + "comment"));
        assert_eq!(has_comment, self.decided.contains_key(&student), "{text}");
        let mut others = (0..self.term.students.len()).filter(|&other| other != student);
        assert!(others.all(|other| !text.contains(&secret(other))), "{text}");
    }

    /// Whether the system would give a file of this name to this student.
    fn goes_to(&self, student: usize, name: &str) -> bool {
        match self.term.layout {
            Layout::Canvas => name.contains(&format!("_{}_", id(student))),
            Layout::Moodle | Layout::FlatMoodle | Layout::MoodleGroups => {
                name.contains(&format!("{}_assignsubmission_file", as_typed(&self.rows[&student])))
            }
            _ => name == format!("{}.txt", as_typed(&self.rows[&student])),
        }
    }

    fn check_gradebook(&self, csv: &[u8]) {
        let rows = Vec::from_iter(csv::Reader::from_reader(csv).into_records().map(Result::unwrap));
        let students = &self.term.students;
        for (index, row) in rows[rows.len() - students.len()..].iter().enumerate() {
            let own = students[index].has_a_score.then(|| TEACHERS_SCORE.into());
            let written = row[SCORE_COLUMN].trim_end_matches(".00");
            assert_eq!(written, own.unwrap_or(self.score(index)), "{row:?}");
        }
    }
}

/// Without the apostrophe that keeps a spreadsheet from taking a cell for a formula.
fn as_typed(cell: &str) -> &str {
    cell.strip_prefix('\'').unwrap_or(cell)
}
