//! The files that are made from what is stored: the grades, the feedback, the report and the gradebook.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use firenet_classroom::gradebook::filling::WrittenScores;
use firenet_classroom::record::{self, Record};
use firenet_classroom::roster::Roster;
use firenet_problem::named_file::NamedFile;

use crate::class::Class;
use crate::own_folder::{FolderKind, OwnFolder};
use crate::render::grade_rows;
use crate::render::gradebook::Matched;
use crate::render::text::{one_line, wrapped};
use crate::render::{class_report, download, feedback, grade_summary};
use crate::stop::{Stop, refuse};

pub const GRADES: &str = "grades.csv";
const FILES: &str = "files.csv";
const REPORT: &str = "report.html";
pub const FEEDBACK_ZIP: &str = "feedback.zip";
const GRADEBOOK: &str = "gradebook.csv";
pub const OF_THE_CLASS: [&str; 5] = [GRADES, FILES, REPORT, FEEDBACK_ZIP, GRADEBOOK];
const WRITTEN_SCORES: &str = ".firenet-scores";
pub const FEEDBACK: &str = "feedback";

const RESULTS: FolderKind = FolderKind {
    version: record::VERSION,
    advice: "put scores and comments into decisions.csv, and then rename or remove that file",
};

/// The longest name, in bytes, to which file systems let `.txt` be added.
const LONGEST_NAME: usize = 251;

pub struct Results {
    folder: OwnFolder,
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

impl Results {
    /// Refuses at once if any of the results could not be written.
    pub fn claim(
        path: &Path,
        class: &Class,
        has_gradebook: bool,
        inputs: &[PathBuf],
    ) -> Result<Self, Stop> {
        let mut names = Vec::from_iter([GRADES, FILES, REPORT, FEEDBACK_ZIP].map(PathBuf::from));
        names.extend(class.members.iter().map(|member| feedback_path(&member.record)));
        if has_gradebook {
            names.extend([GRADEBOOK, WRITTEN_SCORES].map(PathBuf::from));
        }
        let folder = OwnFolder::claim(path.into(), RESULTS, &names, inputs)?;
        // A folder that cannot be written is better found before the work than after.
        folder.write(Vec::new())?;
        Ok(Self { folder, written_scores: written_scores(&path.join(WRITTEN_SCORES))? })
    }

    pub fn write(
        mut self,
        class: &Class,
        roster: &Roster<'_>,
        gradebook: Option<&Matched>,
    ) -> Result<Summary, Stop> {
        let groups = class.groups();
        let rows = grade_rows::rows(class, &groups, gradebook);
        let mut files = vec![
            NamedFile::new(GRADES, grade_rows::csv(&rows)?),
            NamedFile::new(FILES, download::csv(roster, class)?),
            NamedFile::new(REPORT, class_report::html(class, &rows, &groups)),
        ];
        let mut to_upload = Vec::new();
        for member in &class.members {
            let Some(text) = feedback::text(member, &class.rule) else { continue };
            let path = feedback_path(&member.record);
            to_upload.push(feedback::for_upload(&member.record.origin, &path, &text)?);
            files.push(NamedFile::new(path, text));
        }

        let mut remarks = download::remarks(roster);
        remarks.extend(grade_summary::remarks(class));
        // What is uploaded must be whole.
        if !class.is_interrupted() {
            files.push(NamedFile::new(FEEDBACK_ZIP, crate::zipping::zipped(&to_upload)?));
            if let Some(book) = gradebook {
                let copy = book.filled(class, &mut self.written_scores)?;
                // The list comes first, so that no score of ours is ever imported without being in it.
                files.push(NamedFile::new(WRITTEN_SCORES, self.written_scores.text()));
                files.push(NamedFile::new(GRADEBOOK, copy.csv));
                remarks.extend(copy.remarks);
            }
            remarks.extend(self.left_over(&files));
        }
        self.folder.write_beside_changes(files)?;

        let mut results = grade_summary::table(&rows);
        for (members, number) in groups.iter().zip(1..) {
            results.extend(grade_summary::group(class, members, number));
        }
        let folder = one_line(&self.folder.path.to_string_lossy());
        results += &format!("\nThe grades, the feedback and {REPORT} are in {folder}.\n");
        remarks.extend(grade_summary::to_review(&rows));
        Ok(Summary { results, remarks })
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

fn feedback_path(record: &Record) -> PathBuf {
    let name = format!("{}.txt", record.submission);
    let fits = record.submission.len() <= LONGEST_NAME
        && Path::new(&name).iter().count() == 1
        && !name.contains(char::is_control);
    Path::new(FEEDBACK).join(if fits { name } else { record.file_stem() + ".txt" })
}
