//! The folder of a class's results: the grades, the feedback and the gradebook.

use std::path::{Path, PathBuf};

use firenet_classroom::gradebook::Gradebook;
use firenet_classroom::roster::{Roster, Student};
use firenet_problem::named_file::NamedFile;

use super::class::Finished;
use crate::own_folder::OwnFolder;
use crate::render::feedback::{self, Withheld};
use crate::render::grade_rows::{self, Row};
use crate::render::text::{counted, one_line, wrapped};
use crate::render::{grade_summary, gradebook};
use crate::stop::Stop;

const GRADES: &str = "grades.csv";
const GRADEBOOK: &str = "gradebook.csv";
const FEEDBACK: &str = "feedback";

/// The longest name, in bytes, to which file systems let `.txt` be added.
const LONGEST_NAME: usize = 251;

pub struct Results<'a> {
    folder: OwnFolder,
    students: &'a [Student],
    gradebook: Option<Gradebook>,
    /// What the assignment is worth.
    points: f64,
    /// The CSV of an earlier run, or nothing.
    earlier_grades: Vec<u8>,
}

/// What the teacher is told.
pub struct Summary {
    /// All of it.
    pub text: String,
    /// The paragraphs that must be seen even if standard output is for a program.
    pub remarks: Vec<String>,
}

impl<'a> Results<'a> {
    /// Refuses at once if any of the results could not be written.
    pub fn claim(
        path: &Path,
        roster: &'a Roster,
        gradebook: Option<Gradebook>,
        points: f64,
        inputs: &[PathBuf],
    ) -> Result<Self, Stop> {
        let students = &roster.students;
        let mut names = feedback_paths(students);
        names.push(GRADES.into());
        names.extend(gradebook.is_some().then(|| GRADEBOOK.into()));
        let folder = OwnFolder::claim(path.into(), &names, inputs)?;
        // A folder that cannot be written is better found before the work than after.
        folder.write(Vec::new())?;
        let earlier_grades = std::fs::read(path.join(GRADES)).unwrap_or_default();
        Ok(Self { folder, students, gradebook, points, earlier_grades })
    }

    pub fn write(&self, finished: &Finished, withheld: &Withheld<'_>) -> Result<Summary, Stop> {
        let Finished { class, indices } = finished;
        let rejections: Vec<_> =
            class.iter().map(|judged| judged.report.as_ref().ok()?.rejection()).collect();
        let groups = firenet_judge::groups::groups(&rejections);
        let feedback_paths = feedback_paths(self.students);
        let mut rows: Vec<_> = self.students.iter().map(Row::unfinished).collect();
        let mut files = Vec::new();
        for (place, (judged, &index)) in class.iter().zip(indices).enumerate() {
            let group = groups.iter().position(|members| members.contains(&place)).map(|it| it + 1);
            rows[index] =
                Row::new(&self.students[index], judged, group, self.points, withheld.audience());
            let text = feedback::text(judged, self.points, withheld);
            files.push(NamedFile::new(&feedback_paths[index], text));
        }

        let mut remarks = Vec::new();
        if class.len() < self.students.len() {
            grade_rows::keep_earlier(&mut rows, &self.earlier_grades);
            remarks.push(self.interrupted_after(class.len()));
        } else {
            if let Some(book) = &self.gradebook {
                let marks = gradebook::marks(&rows, self.points);
                files.push(NamedFile::new(GRADEBOOK, book.filled(&marks)?));
                remarks.extend(gradebook::remarks(book, &rows));
            }
            remarks.extend(self.left_over(&files));
        }
        files.insert(0, NamedFile::new(GRADES, grade_rows::csv(&rows)?));
        self.folder.write_beside_changes(files)?;

        let mut text = grade_summary::table(&rows);
        for (members, number) in groups.iter().zip(1..) {
            let members: Vec<_> = members.iter().map(|&place| &class[place]).collect();
            text.extend(grade_summary::group(&members, number));
        }
        text.extend(remarks.iter().map(|remark| format!("\n{remark}")));
        let folder = one_line(&self.folder.path.to_string_lossy());
        text += &format!("\nThe grades and the feedback are in {folder}.\n");
        Ok(Summary { text, remarks })
    }

    fn interrupted_after(&self, finished: usize) -> String {
        let all = counted(self.students.len(), "submission");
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
        names.retain(|name| written.iter().all(|file| file.path != *name));
        names.sort();
        let list = Vec::from_iter(names.iter().map(|name| name.to_string_lossy())).join(", ");
        let remark = format!("Not from this run, and left as they were: {}", one_line(&list));
        (!names.is_empty()).then(|| wrapped(&remark))
    }
}

fn feedback_paths(students: &[Student]) -> Vec<PathBuf> {
    let path = |(student, row): (&Student, usize)| {
        let fits = student.submission.len() <= LONGEST_NAME;
        let mut name = if fits { student.submission.clone() } else { format!("row {row}").into() };
        name.push(".txt");
        Path::new(FEEDBACK).join(name)
    };
    students.iter().zip(1..).map(path).collect()
}
