//! The students of a download under one layout. Each file is one student's, or is not used.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use firenet_text::extension::has_extension;

use crate::attempts;
use crate::download::Download;
use crate::entry::{Entry, Unread};
use crate::gradebook::Gradebook;
use crate::kinds::Kinds;
use crate::layout::{CANVAS, Identity, Label, Layout, MOODLE};
use crate::record::Origin;
use crate::timing::Timing;

const DOCUMENTS: [&str; 8] = ["pdf", "txt", "md", "html", "doc", "docx", "odt", "rtf"];

pub struct Roster<'a> {
    pub layout: Layout,
    /// In order of name.
    pub students: Vec<Student<'a>>,
    pub not_used: Vec<NotUsed<'a>>,
}

pub struct Student<'a> {
    /// The name of their row, which no other has.
    pub submission: String,
    pub identity: Identity,
    /// Those of the last attempt.
    pub files: Vec<OwnFile<'a>>,
    /// The names that the student gave to those of earlier attempts.
    pub(crate) earlier_files: BTreeSet<String>,
    /// If their names do not tell which is the last, all the attempts. Then `files` has those of all.
    pub(crate) unordered_attempts: Vec<String>,
    /// The teacher's folder or file that is just this student's work, if there is one.
    pub(crate) place: Option<PathBuf>,
    /// Whether the system puts a number into the name of a file that is handed in again.
    pub(crate) has_repeat_numbers: bool,
}

pub struct OwnFile<'a> {
    pub entry: &'a Entry,
    pub label: Label<'a>,
}

pub struct NotUsed<'a> {
    pub entry: &'a Entry,
    pub why: WhyNotUsed,
}

/// Each is a clause about the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
pub enum WhyNotUsed {
    #[error("does not fit the layout")]
    DoesNotFit,
    #[error("can be read as two different students'")]
    Unclear,
    #[error("a document beside the program of the same name")]
    Document,
    #[error("from an earlier attempt")]
    EarlierAttempt,
    #[error("a receipt")]
    Receipt,
    #[error("hidden, or left by a tool")]
    Skipped,
}

impl<'a> Roster<'a> {
    /// The layout applies to the top of the download or, if nothing there fits it, within a folder
    /// that holds everything. The gradebook settles a name that can be read in two ways.
    pub fn new(download: &'a Download, layout: Layout, gradebook: Option<&Gradebook>) -> Self {
        let mut roster = Self { layout, students: Vec::new(), not_used: Vec::new() };
        for root in download.roots() {
            roster.not_used.clear();
            for (submission, files) in roster.files_by_row(download, &root, gradebook) {
                roster.add_student(submission, files, download);
            }
            if !roster.students.is_empty() {
                break;
            }
        }
        roster.drop_documents_beside_programs();
        roster.students.sort_by_cached_key(|student| student.submission.to_lowercase());
        roster
    }

    fn files_by_row(
        &mut self,
        download: &'a Download,
        root: &str,
        gradebook: Option<&Gradebook>,
    ) -> BTreeMap<String, Vec<OwnFile<'a>>> {
        let mut rows = BTreeMap::<_, Vec<_>>::new();
        for entry in &download.entries {
            let labels = self.layout.labels(entry.name.strip_prefix(root).unwrap_or_default());
            match label_for(entry, labels, gradebook) {
                Ok(label) => {
                    rows.entry(label.submission.clone()).or_default().push(OwnFile { entry, label })
                }
                Err(why) => self.not_used.push(NotUsed { entry, why }),
            }
        }
        rows
    }

    fn add_student(&mut self, submission: String, all: Vec<OwnFile<'a>>, download: &Download) {
        let attempts: BTreeSet<_> = all.iter().map(|file| file.label.attempt).collect();
        let last = attempts::last(&attempts, self.layout.order);
        let mut identity = Identity { is_late: false, ..all[0].label.identity.clone() };
        let is_earlier = |file: &OwnFile<'_>| last.is_some_and(|last| last != file.label.attempt);
        // Work that is typed in, rather than attached, is in the receipt.
        let has_attached = all.iter().any(|file| !is_earlier(file) && !file.label.is_receipt);
        let mut files = Vec::new();
        let mut earlier_files = BTreeSet::new();
        for file in all {
            let entry = file.entry;
            if is_earlier(&file) {
                self.not_used.push(NotUsed { entry, why: WhyNotUsed::EarlierAttempt });
                earlier_files.extend((!file.label.is_receipt).then_some(file.label.own_name));
            } else if file.label.is_receipt && has_attached {
                self.not_used.push(NotUsed { entry, why: WhyNotUsed::Receipt });
            } else {
                identity.is_late |= file.label.identity.is_late;
                files.push(file);
            }
        }
        let unordered = attempts.into_iter().filter(|_| last.is_none());
        self.students.push(Student {
            place: place_of(&files).filter(|_| download.is_a_folder()),
            submission,
            identity,
            files,
            earlier_files,
            unordered_attempts: unordered.map(String::from).collect(),
            has_repeat_numbers: self.layout.name == CANVAS,
        });
    }

    /// As `ann.pdf` is beside `ann.c`, or beside a folder `ann`.
    fn drop_documents_beside_programs(&mut self) {
        let is_a_document = |student: &Student<'_>| {
            student.is_one_file() && has_extension(student.submission.as_ref(), &DOCUMENTS)
        };
        let others = self.students.iter().filter(|student| !is_a_document(student));
        let names: BTreeSet<_> = others.map(|student| student.identity.name.clone()).collect();
        let is_beside = |student: &mut Student<'_>| {
            is_a_document(student) && names.contains(&student.identity.name)
        };
        for Student { files, .. } in self.students.extract_if(.., is_beside) {
            let not_used =
                |file: &OwnFile<'a>| NotUsed { entry: file.entry, why: WhyNotUsed::Document };
            self.not_used.extend(files.iter().map(not_used));
        }
    }

    /// What the download, which is at this path, says of one of its students.
    pub fn origin(&self, student: &Student<'_>, download: &Path, kinds: &dyn Kinds) -> Origin {
        Origin {
            download: download.to_string_lossy().into(),
            layout: self.layout.name.clone(),
            name: student.identity.name.clone(),
            id: student.identity.id.clone(),
            timing: self.timing(student),
            upload: student.files.iter().filter_map(|file| file.label.upload).max(),
            name_for_feedback: self.name_for_feedback(student, kinds),
        }
    }

    fn timing(&self, student: &Student<'_>) -> Timing {
        if self.layout.marks_late_work() {
            return if student.identity.is_late { Timing::Late } else { Timing::ON_TIME };
        }
        let last = student.files.first().filter(|_| student.unordered_attempts.is_empty());
        let time = last.and_then(|file| (self.layout.order)(file.label.attempt)?.time());
        time.map_or(Timing::Unknown, Timing::At)
    }

    /// Moodle takes any file that is named as the student's are. Canvas takes only the name of one that
    /// was handed in, and shows it under that name, so that of a source suits text best.
    fn name_for_feedback(&self, student: &Student<'_>, kinds: &dyn Kinds) -> Option<String> {
        let labels = student.files.iter().map(|file| &file.label);
        let mut attached = labels.filter(|label| label.path != label.own_name);
        match &*self.layout.name {
            MOODLE => {
                let start = attached.find_map(|label| label.path.strip_suffix(&label.own_name))?;
                Some(format!("{start}feedback.txt"))
            }
            CANVAS => {
                let label = attached.min_by_key(|label| !kinds.is_code(label.own_name.as_ref()))?;
                Some(label.path.into())
            }
            _ => None,
        }
    }

    /// Whether two rows have one id.
    pub(crate) fn has_a_shared_id(&self) -> bool {
        let mut seen = BTreeSet::new();
        let mut ids = self.students.iter().map(|student| &student.identity.id);
        ids.any(|id| !id.is_empty() && !seen.insert(id))
    }
}

impl Student<'_> {
    /// Whether the row is named for a file, as with `ann.c` and `ann.zip`.
    pub(crate) fn is_one_file(&self) -> bool {
        !self.files.is_empty() && self.files.iter().all(OwnFile::is_the_row)
    }

    /// Otherwise some bytes of the row's name are spelt as in `%94`.
    pub fn is_encoding_known(&self) -> bool {
        !self.submission.contains('%') || self.files.iter().all(|file| file.entry.is_encoding_known)
    }
}

impl OwnFile<'_> {
    fn is_the_row(&self) -> bool {
        !self.label.is_in_own_folder && self.label.own_name == self.label.submission
    }
}

fn label_for<'a>(
    entry: &Entry,
    mut labels: Vec<Label<'a>>,
    gradebook: Option<&Gradebook>,
) -> Result<Label<'a>, WhyNotUsed> {
    if entry.content == Err(Unread::Skipped) {
        // It makes no row by its own name, though it may lie in a student's folder.
        let is_inside = |label: &Label<'_>| label.is_in_own_folder && !label.own_name.is_empty();
        return labels.into_iter().find(is_inside).ok_or(WhyNotUsed::Skipped);
    }
    if let Some(gradebook) = gradebook.filter(|_| labels.len() > 1) {
        labels = gradebook.best_known(labels).ok_or(WhyNotUsed::Unclear)?;
    }
    labels.into_iter().next().ok_or(WhyNotUsed::DoesNotFit)
}

fn place_of(files: &[OwnFile<'_>]) -> Option<PathBuf> {
    let mut places = BTreeSet::new();
    for file in files {
        let Ok(path) = &file.entry.content else { continue };
        let depth = Path::new(&file.label.own_name).iter().count();
        if file.label.is_in_own_folder {
            places.insert(path.ancestors().nth(depth)?);
        } else if file.is_the_row() {
            places.insert(path);
        } else {
            return None;
        }
    }
    places.pop_first().filter(|_| places.is_empty()).map(PathBuf::from)
}
