//! The folder of a class's results: the grades, the feedback and the gradebook.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use firenet_classroom::gradebook::filling::WrittenScores;
use firenet_classroom::roster::{Roster, Student};
use firenet_problem::named_file::NamedFile;

use super::class::Finished;
use crate::own_folder::OwnFolder;
use crate::render::feedback::{self, Withheld};
use crate::render::grade_rows::{self, Row};
use crate::render::gradebook::Matched;
use crate::render::text::{counted, one_line, wrapped};
use crate::render::{download, grade_summary, review};
use crate::stop::{Stop, refuse};

const GRADES: &str = "grades.csv";
const FILES: &str = "files.csv";
const GRADEBOOK: &str = "gradebook.csv";
const WRITTEN_SCORES: &str = ".firenet-scores";
const FEEDBACK: &str = "feedback";

/// The longest name, in bytes, to which file systems let `.txt` be added.
const LONGEST_NAME: usize = 251;

pub struct Results<'a> {
    folder: OwnFolder,
    roster: &'a Roster<'a>,
    gradebook: Option<Matched>,
    /// What the assignment is worth.
    points: f64,
    /// The CSV of an earlier run, or nothing.
    earlier_grades: Vec<u8>,
    /// Those of earlier runs.
    written_scores: WrittenScores,
}

/// What the teacher is told.
pub struct Summary {
    /// The table and the groups.
    pub results: String,
    /// The paragraphs that must be seen even if standard output is for a program.
    pub remarks: Vec<String>,
}

impl<'a> Results<'a> {
    /// Refuses at once if any of the results could not be written.
    pub fn claim(
        path: &Path,
        roster: &'a Roster<'a>,
        gradebook: Option<Matched>,
        points: f64,
        inputs: &[PathBuf],
    ) -> Result<Self, Stop> {
        let mut names = feedback_paths(&roster.students);
        names.extend([GRADES, FILES].map(PathBuf::from));
        if gradebook.is_some() {
            names.extend([GRADEBOOK, WRITTEN_SCORES].map(PathBuf::from));
        }
        let folder = OwnFolder::claim(path.into(), &names, inputs)?;
        // A folder that cannot be written is better found before the work than after.
        folder.write(Vec::new())?;
        let earlier_grades = fs::read(path.join(GRADES)).unwrap_or_default();
        let written_scores = written_scores(&path.join(WRITTEN_SCORES))?;
        Ok(Self { folder, roster, gradebook, points, earlier_grades, written_scores })
    }

    pub fn write(&self, finished: &Finished, withheld: &Withheld<'_>) -> Result<Summary, Stop> {
        let Finished { class, indices, .. } = finished;
        let rejections: Vec<_> =
            class.iter().map(|judged| judged.report.as_ref().ok()?.rejection()).collect();
        let groups = firenet_judge::groups::groups(&rejections);
        let mut rows = self.rows(finished);
        for (members, number) in groups.iter().zip(1..) {
            members.iter().for_each(|&place| rows[indices[place]].group = format!("{number}"));
        }
        let mut files = self.feedback(finished, withheld);
        files.push(NamedFile::new(FILES, download::csv(self.roster)?));

        let mut remarks = download::remarks(self.roster);
        if class.len() < self.roster.students.len() {
            grade_rows::keep_earlier(&mut rows, &self.earlier_grades);
            remarks.push(self.interrupted_after(class.len()));
        } else {
            if let Some(book) = &self.gradebook {
                let mut written = self.written_scores.clone();
                let copy = book.filled(class, self.points, withheld.audience(), &mut written)?;
                files.push(NamedFile::new(GRADEBOOK, copy.csv));
                files.push(NamedFile::new(WRITTEN_SCORES, written.text()));
                remarks.extend(copy.remarks);
            }
            remarks.extend(self.left_over(&files));
        }
        files.insert(0, NamedFile::new(GRADES, grade_rows::csv(&rows)?));
        self.folder.write_beside_changes(files)?;

        let mut results = grade_summary::table(&rows);
        for (members, number) in groups.iter().zip(1..) {
            let members: Vec<_> = members.iter().map(|&place| &class[place]).collect();
            results.extend(grade_summary::group(&members, number));
        }
        let folder = one_line(&self.folder.path.to_string_lossy());
        results += &format!("\nThe grades and the feedback are in {folder}.\n");
        remarks.extend(grade_summary::to_review(&rows));
        Ok(Summary { results, remarks })
    }

    /// One for each student of the roster.
    fn rows(&self, Finished { class, indices, handed_in }: &Finished) -> Vec<Row> {
        let mut rows: Vec<_> = self.roster.students.iter().map(Row::unfinished).collect();
        let copies = review::copies(class, handed_in);
        for (place, &index) in indices.iter().enumerate() {
            let row = &mut rows[index];
            row.set_result(&class[place], &handed_in[place], self.points);
            let mut reasons = review::reasons(&class[place], &handed_in[place], row);
            reasons.extend(copies[place].clone());
            if let Some(book) = &self.gradebook {
                book.add_to_row(index, row);
                reasons.extend(book.reasons_to_review(index));
            }
            row.review = one_line(&reasons.join("; "));
        }
        rows
    }

    fn feedback(&self, finished: &Finished, withheld: &Withheld<'_>) -> Vec<NamedFile> {
        let paths = feedback_paths(&self.roster.students);
        let file = |(place, &index): (usize, &usize)| {
            let unread = &finished.handed_in[place].unread;
            let text = feedback::text(&finished.class[place], unread, self.points, withheld);
            NamedFile::new(&paths[index], text)
        };
        finished.indices.iter().enumerate().map(file).collect()
    }

    fn interrupted_after(&self, finished: usize) -> String {
        let all = counted(self.roster.students.len(), "submission");
        let no_gradebook = if self.gradebook.is_some() { "No gradebook was written." } else { "" };
        wrapped(&format!(
            "Interrupted after {finished} of {all}. The others keep their earlier rows, or are \
             marked as unfinished. {no_gradebook}"
        ))
    }

    /// Names the results that are there but are not among the `written`.
    fn left_over(&self, written: &[NamedFile]) -> Option<String> {
        let path = &self.folder.path;
        let feedback = path.join(FEEDBACK).read_dir().into_iter().flatten().flatten();
        let mut names: Vec<_> =
            feedback.map(|it| Path::new(FEEDBACK).join(it.file_name())).collect();
        names.extend(path.join(GRADEBOOK).exists().then(|| GRADEBOOK.into()));
        let written: HashSet<_> = written.iter().map(|file| &file.path).collect();
        names.retain(|name| !written.contains(name));
        names.sort();
        let list = Vec::from_iter(names.iter().map(|name| name.to_string_lossy())).join(", ");
        let remark = format!("Not from this run, and left as they were: {}", one_line(&list));
        (!names.is_empty()).then(|| wrapped(&remark))
    }
}

fn written_scores(path: &Path) -> Result<WrittenScores, Stop> {
    let Ok(text) = fs::read_to_string(path) else { return Ok(WrittenScores::default()) };
    match WrittenScores::parse(&text) {
        Some(scores) => Ok(scores),
        None => refuse!("{} is from a later version of Firenet", path.display()),
    }
}

fn feedback_paths(students: &[Student<'_>]) -> Vec<PathBuf> {
    let path = |(Student { submission, .. }, row): (&Student<'_>, usize)| {
        let name = format!("{submission}.txt");
        let fits = submission.len() <= LONGEST_NAME && Path::new(&name).iter().count() == 1;
        Path::new(FEEDBACK).join(if fits { name } else { format!("row {row}.txt") })
    };
    students.iter().zip(1..).map(path).collect()
}
