//! What a gradebook adds to the rows, what goes into it, and who gets no score there.

use std::io;

use firenet_classroom::error::GradebookError;
use firenet_classroom::gradebook::filling::{Filling, Mark, WrittenScores};
use firenet_classroom::gradebook::matching::{self, Claim, Owners};
use firenet_classroom::gradebook::{Gradebook, Listed};
use firenet_classroom::timing::Timing;
use quick_xml::escape::partial_escape;

use super::decision;
use super::spreadsheet::without_formula;
use super::text::{one_line, wrapped};
use crate::class::{Class, Member, Standing};

/// A gradebook, with whose each submission is. Submissions go by their indices in the class.
pub struct Matched {
    book: Gradebook,
    owners: Vec<Owners>,
    replaces_scores: bool,
}

pub struct FilledCopy {
    pub csv: Vec<u8>,
    /// A paragraph for each thing that the teacher should know.
    pub remarks: Vec<String>,
}

impl Matched {
    pub fn new(
        book: Gradebook,
        class: &Class,
        replaces_scores: bool,
    ) -> Result<Self, GradebookError> {
        let claims = class.members.iter().map(|Member { record, decision, .. }| Claim {
            origin: &record.origin,
            decided_id: decision.id.as_deref(),
        });
        Ok(Self { owners: book.owners(&Vec::from_iter(claims))?, book, replaces_scores })
    }

    fn students_of(&self, submission: usize) -> impl Iterator<Item = &Listed> {
        self.owners[submission].students().iter().map(|&index| &self.book.students()[index])
    }

    /// Moodle's download has no times, but its worksheet says how late each student's newest work is. Work
    /// that is stored already cannot have become later, though an extension can make it less late.
    pub fn add_lateness(&self, class: &mut Class) {
        for (index, Member { record, standing, .. }) in class.members.iter_mut().enumerate() {
            let stored = &mut record.origin.timing;
            if let Some(timing) = self.timing(index)
                && [Standing::Judged, Standing::Unchanged].contains(standing)
                && (*stored == Timing::Unknown || timing < *stored)
            {
                *stored = timing;
            }
        }
    }

    /// One member's extension is the group's.
    fn timing(&self, submission: usize) -> Option<Timing> {
        let timings = self.students_of(submission).map(|student| student.status.timing);
        timings.filter(|&timing| timing != Timing::Unknown).min()
    }

    /// A group's own number could be taken for some student's, so its row gets those of its members.
    pub fn ids_in_place_of_its_own(&self, submission: usize) -> Option<String> {
        let is_a_groups =
            matches!(self.owners[submission], Owners::Group(_) | Owners::OtherName(_));
        let ids = self.students_of(submission).map(|student| &*student.id);
        is_a_groups.then(|| Vec::from_iter(ids).join(" "))
    }

    pub fn reasons_to_review(&self, submission: usize, class: &Class) -> Vec<String> {
        let named = |index: usize| named(&self.book.students()[index]);
        let unmatched = match self.owners[submission] {
            Owners::Student(_) | Owners::Group(_) => None,
            Owners::NotListed => Some("it is not in the gradebook".to_owned()),
            Owners::OtherName(index) => Some(format!(
                "it is not in the gradebook, where its number is that of {}, and no group has its name",
                named(index)
            )),
            Owners::NotInGroup(index) => Some(format!(
                "it is left out of the gradebook, which does not have {} in this group",
                named(index)
            )),
            Owners::Shared(index) => Some(format!(
                "it is left out of the gradebook, as another submission is also by {}",
                named(index)
            )),
        };
        let is_draft = self.students_of(submission).any(|student| student.status.is_draft);
        let draft = is_draft.then(|| "it is a draft, which was never submitted".to_owned());
        let Member { record, decision, .. } = &class.members[submission];
        let is_later =
            self.timing(submission).is_some_and(|it| it.is_late() && it > record.origin.timing);
        let is_open =
            class.rule.penalty > 0.0 && decision.days_late.is_none() && decision.score.is_none();
        let later = (is_later && is_open).then(|| {
            "the worksheet has it later than this work was known to be; grade the newest download, or \
             give its `days_late`"
                .to_owned()
        });
        draft.into_iter().chain(later).chain(unmatched).collect()
    }

    pub fn filled(&self, class: &Class, written: &mut WrittenScores) -> io::Result<FilledCopy> {
        let mut marks = Vec::new();
        for (member, owners) in class.members.iter().zip(&self.owners) {
            let grade = class.grade(member);
            if grade.score.is_none() && member.decision.comment.is_empty() {
                continue;
            }
            let measured = &member.record.measured;
            let mut clauses = decision::clauses(&member.decision, &grade);
            clauses.extend(Some(measured.note.student.clone()).filter(|note| !note.is_empty()));
            // A note may quote what the program printed.
            let note = without_formula(&partial_escape(clauses.join("; ")));
            marks.extend(owners.students().iter().map(|&student| Mark {
                student,
                score: grade.score,
                points: class.rule.points,
                verdict: partial_escape(&measured.verdict).into(),
                note: note.clone(),
            }));
        }
        let filled = self.book.filled(&marks, written, self.replaces_scores)?;
        let mut remarks = self.without_a_mark(&marks);
        remarks.extend(self.not_simply_filled(&marks, &filled.fillings));
        if self.book.is_in_another_language() {
            remarks.push(wrapped(
                "The worksheet's language is not one that Firenet knows, so it gets no comments, and \
                 its groups, late work and drafts were not read. Check that it is for points, and not for a \
                 scale.",
            ));
        }
        Ok(FilledCopy { csv: filled.csv, remarks })
    }

    fn without_a_mark(&self, marks: &[Mark]) -> Vec<String> {
        let mut students: Vec<_> = self.book.students().iter().map(Some).collect();
        for mark in marks.iter().filter(|mark| mark.score.is_some()) {
            students[mark.student] = None;
        }
        let with_work = self.owners.iter().flat_map(|owners| match owners {
            Owners::Shared(index) | Owners::NotInGroup(index) => std::slice::from_ref(index),
            _ => owners.students(),
        });
        let with_work =
            with_work.filter_map(|&index| students[index].take()).map(with_entry).collect();
        let without_work = students.into_iter().flatten().map(with_entry).collect();
        let lists = [
            list("Given no score, as no work in the download is known to be theirs", without_work),
            list("Given no score, as their work needs review", with_work),
        ];
        lists.into_iter().flatten().collect()
    }

    fn not_simply_filled(&self, marks: &[Mark], fillings: &[Filling]) -> Vec<String> {
        let described = |Mark { student, score, .. }: &Mark| {
            let student = &self.book.students()[*student];
            let entry = if student.entry.is_empty() { "nothing" } else { &student.entry };
            let score = score.map_or("nothing".to_owned(), |score| score.to_string());
            format!("{} had {} and earns {score}", named(student), one_line(entry))
        };
        let headings = [
            (Filling::Replaced, "Given a score in place of another"),
            (
                Filling::KeptScore,
                "Kept, as Firenet did not write these scores (`--replace-scores` replaces them)",
            ),
            (Filling::KeptEntry, "Kept, as these entries are not scores"),
            (Filling::Locked, "Kept, as these grades are locked"),
        ];
        let paragraph = |(filling, heading)| {
            let such = marks.iter().zip(fillings).filter(|(_, own)| **own == filling);
            list(heading, such.map(|(mark, _)| described(mark)).collect())
        };
        headings.into_iter().filter_map(paragraph).collect()
    }
}

fn named(Listed { name, id, .. }: &Listed) -> String {
    one_line(&matching::named(name, id))
}

fn with_entry(student: &Listed) -> String {
    match &*student.entry {
        "" => named(student),
        entry => format!("{}, who keeps {}", named(student), one_line(entry)),
    }
}

fn list(heading: &str, items: Vec<String>) -> Option<String> {
    (!items.is_empty()).then(|| wrapped(&format!("{heading}: {}", items.join("; "))))
}
