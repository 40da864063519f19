//! How each system names what was handed in, and how it lists the class.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::work::{Named, tarred, written, zipped};
use super::{HandIn, Term};

/// The score that the teacher has typed into the gradebook.
pub const TEACHERS_SCORE: &str = "7";

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Layout {
    Canvas,
    Moodle,
    FlatMoodle,
    /// Each student is the one member of a group, whose number is the next student's.
    MoodleGroups,
    Blackboard,
    Brightspace,
    Folders,
    Zips,
    /// Its names could be Canvas's.
    Pattern,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Packing {
    Folder,
    Zip,
    /// Its names are in Latin-1, and nothing says so.
    OldTarball,
}

/// A hand-in, with its place among all those of the term.
#[derive(Clone, Copy)]
pub struct Attempt<'a> {
    pub number: usize,
    pub hand_in: &'a HandIn,
}

pub struct Download {
    pub path: PathBuf,
    pub files: Vec<Downloaded>,
}

pub struct Downloaded {
    /// As `files.csv` spells it.
    pub name: String,
    pub student: usize,
    /// `None` for a receipt.
    pub attempt: Option<usize>,
}

impl Layout {
    pub const ALL: [Self; 9] = [
        Self::Canvas,
        Self::Moodle,
        Self::FlatMoodle,
        Self::MoodleGroups,
        Self::Blackboard,
        Self::Brightspace,
        Self::Folders,
        Self::Zips,
        Self::Pattern,
    ];

    /// As `--from` takes it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Canvas => "canvas",
            Self::Moodle | Self::FlatMoodle | Self::MoodleGroups => "moodle",
            Self::Blackboard => "blackboard",
            Self::Brightspace => "brightspace",
            Self::Folders | Self::Zips => "folder",
            Self::Pattern => "lab_3_{id}_{file}",
        }
    }

    pub fn has_ids(self) -> bool {
        self.name() != "folder"
    }

    pub fn keeps_earlier_attempts(self) -> bool {
        matches!(self, Self::Blackboard | Self::Brightspace)
    }
}

impl Packing {
    pub const ALL: [Self; 3] = [Self::Folder, Self::Zip, Self::OldTarball];
}

/// What only this student's files and comments hold.
pub fn secret(student: usize) -> String {
    format!("secret{student}x")
}

pub fn id(student: usize) -> usize {
    101 + student
}

impl Attempt<'_> {
    pub fn secret(&self) -> String {
        format!("{}{}", secret(self.hand_in.student), self.number)
    }
}

impl Term {
    /// Writes these attempts at `place`, with the extension of the packing.
    pub(super) fn download(&self, attempts: &[Attempt<'_>], place: &Path) -> Download {
        let mut files = Vec::new();
        let mut contents = Vec::new();
        for attempt in attempts {
            let student = attempt.hand_in.student;
            let mut add = |(name, bytes): Named, attempt| {
                files.push(Downloaded { name: self.spelt(&name), student, attempt });
                contents.push((name, bytes));
            };
            for file in self.files_of(attempt) {
                add(file, Some(attempt.number));
            }
            if self.layout == Layout::Blackboard {
                let start = self.start_of_name(attempt, 0);
                add((format!("{}.txt", start.trim_end_matches('_')), Vec::new()), None);
            }
        }
        Download { path: self.pack(&contents, place), files }
    }

    fn files_of(&self, attempt: &Attempt<'_>) -> Vec<Named> {
        let own = written(&attempt.hand_in.files, &attempt.secret());
        if self.layout == Layout::Zips {
            return vec![(self.start_of_name(attempt, 0) + ".zip", zipped(&own))];
        }
        let renamed = |(index, (name, bytes)): (usize, Named)| {
            (self.start_of_name(attempt, index) + &name, bytes)
        };
        own.into_iter().enumerate().map(renamed).collect()
    }

    /// `index` is the file's place in the attempt.
    fn start_of_name(&self, attempt: &Attempt<'_>, index: usize) -> String {
        let Attempt { number, hand_in: &HandIn { student, is_late, .. } } = *attempt;
        let name = &self.students[student].name;
        let letters = name.replace(|it: char| !it.is_alphanumeric(), "").to_lowercase();
        let next_id = id((student + 1) % self.students.len());
        let id = id(student);
        let late = if is_late { "LATE_" } else { "" };
        let upload = 5000 + 10 * number + index;
        let day = 1 + number;
        match self.layout {
            Layout::Canvas => format!("{letters}_{late}{id}_{upload}_"),
            Layout::Moodle => format!("{name}_{id}_assignsubmission_file/"),
            Layout::FlatMoodle => format!("{name}_{id}_assignsubmission_file_"),
            Layout::MoodleGroups => format!("Team {student}_{next_id}_assignsubmission_file/"),
            Layout::Blackboard => format!("Lab_{letters}{id}_attempt_2027-03-{day:02}-10-00-00_"),
            Layout::Brightspace => format!("{id}-7 - {name} - Mar {day}, 2027 900 AM/"),
            Layout::Folders => format!("{name}/"),
            Layout::Zips => name.clone(),
            Layout::Pattern => format!("lab_3_{id}_"),
        }
    }

    fn spelt(&self, name: &str) -> String {
        if self.packing != Packing::OldTarball {
            return name.into();
        }
        name.replace('é', "%E9").replace('è', "%E8")
    }

    fn pack(&self, files: &[Named], place: &Path) -> PathBuf {
        let in_latin_1 = |name: &str| name.chars().map(|letter| letter as u8).collect();
        let (path, bytes) = match self.packing {
            Packing::Zip => (place.with_extension("zip"), zipped(files)),
            Packing::OldTarball => (place.with_extension("tar"), tarred(files, in_latin_1)),
            Packing::Folder => {
                for (name, bytes) in files {
                    save(&place.join(name), bytes);
                }
                return place.into();
            }
        };
        save(&path, &bytes);
        path
    }

    /// The rows of the system's export, with a row for each student last. `None` if the teacher has none.
    pub(super) fn gradebook(&self) -> Option<Vec<Vec<String>>> {
        let is_canvas = self.layout == Layout::Canvas;
        if !self.has_gradebook || !(is_canvas || self.layout.name() == "moodle") {
            return None;
        }
        let row = |cells: &[&str]| Vec::from_iter(cells.iter().copied().map(String::from));
        let mut rows = if is_canvas {
            vec![
                row(&["Student", "ID", "Section", "Fire Net (8)"]),
                row(&["Points Possible", "", "", "100"]),
            ]
        } else {
            vec![row(&[
                "Identifier",
                "Full name",
                "Group",
                "Grade",
                "Maximum Grade",
                "Feedback comments",
            ])]
        };
        for (index, student) in self.students.iter().enumerate() {
            let score = if student.has_a_score { TEACHERS_SCORE } else { "" };
            let group = (self.layout == Layout::MoodleGroups).then(|| format!("Team {index}"));
            let group = &group.unwrap_or_default();
            let (name, id) = (&student.name, id(index));
            rows.push(if is_canvas {
                row(&[name, &id.to_string(), "", score])
            } else {
                row(&[&format!("Participant {id}"), name, group, score, "100", ""])
            });
        }
        Some(rows)
    }
}

pub fn save(path: &Path, bytes: &[u8]) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
}
