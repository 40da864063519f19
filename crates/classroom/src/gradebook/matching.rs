//! Which of a gradebook's students a submission is by.

use std::collections::{BTreeSet, HashMap};

use unicode_normalization::UnicodeNormalization;

use super::{Gradebook, Listed};
use crate::error::GradebookError;
use crate::layout::{CANVAS, Identity, Label, MOODLE, is_of_a_system};
use crate::record::Origin;

/// What stands for a byte of an unknown encoding, in a download and in a gradebook.
const UNREADABLE: [char; 2] = ['%', char::REPLACEMENT_CHARACTER];

/// What is known of whose a submission is.
pub struct Claim<'a> {
    pub origin: &'a Origin,
    /// The teacher's word, which counts before the download's.
    pub decided_id: Option<&'a str>,
}

/// Students go by their indices in the gradebook.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Owners {
    Student(usize),
    Group(Vec<usize>),
    /// The gradebook has neither the id nor a group of that name.
    NotListed,
    /// It has the id, under another name. In Moodle a group's number may be some student's.
    OtherName(usize),
    /// The student who handed it in is not in the group that it is named for.
    NotInGroup(usize),
    /// Another submission is this student's too.
    Shared(usize),
}

impl Owners {
    /// Those who get the score.
    pub fn students(&self) -> &[usize] {
        match self {
            Self::Student(index) => std::slice::from_ref(index),
            Self::Group(members) => members,
            _ => &[],
        }
    }
}

impl Gradebook {
    /// For each submission. No student of the gradebook owns two.
    pub fn owners(&self, found: &[Claim<'_>]) -> Result<Vec<Owners>, GradebookError> {
        let mut owners =
            found.iter().map(|it| self.owners_of(it)).collect::<Result<Vec<_>, _>>()?;
        let mut claims = vec![0; self.students.len()];
        for &index in owners.iter().flat_map(Owners::students) {
            claims[index] += 1;
        }
        if owners.iter().all(|it| matches!(it, Owners::NotListed | Owners::OtherName(_))) {
            let claimed =
                |it: &Claim<'_>| named(&it.origin.name, it.decided_id.unwrap_or(&it.origin.id));
            return Err(GradebookError::Nobody {
                in_download: first_few(found.iter().map(claimed)),
                in_gradebook: first_few(self.students.iter().map(|it| named(&it.name, &it.id))),
                must_agree: what_must_agree(found.first().map_or("", |it| &it.origin.layout)),
            });
        }
        for owners in &mut owners {
            if let Some(&shared) = owners.students().iter().find(|&&index| claims[index] > 1) {
                *owners = Owners::Shared(shared);
            }
        }
        Ok(owners)
    }

    /// In Canvas a group's file has the id of a member, and in Moodle the group's own.
    fn owners_of(&self, claim: &Claim<'_>) -> Result<Owners, GradebookError> {
        if let Some(id) = claim.decided_id {
            return Ok(self.by_id.get(id).copied().map_or(Owners::NotListed, Owners::Student));
        }
        let Origin { layout, name, id, .. } = claim.origin;
        if is_of_a_system(layout) && layout != self.system() {
            return Err(GradebookError::OtherSystem(layout.clone()));
        }
        let is_from_moodle = self.system() == MOODLE && (layout == MOODLE || layout.is_empty());
        Ok(match (self.members_of(name), self.by_id.get(id).copied()) {
            (Some(members), Some(index)) if !is_from_moodle && !members.contains(&index) => {
                Owners::NotInGroup(index)
            }
            (Some(members), _) => Owners::Group(members.into()),
            (None, Some(index)) if is_from_moodle && !self.is_called(index, name) => {
                Owners::OtherName(index)
            }
            (None, Some(index)) => Owners::Student(index),
            (None, None) => Owners::NotListed,
        })
    }

    /// A download drops the punctuation of a name, so `C++` and `C#` cannot be told apart.
    fn members_of(&self, group: &str) -> Option<&[usize]> {
        let members = self.by_group.get(&letters(group))?;
        let name = |&index: &usize| &self.students[index].group;
        members.iter().all(|member| name(member) == name(&members[0])).then_some(members)
    }

    /// A download may put more before the name, such as the student's group.
    fn is_called(&self, index: usize, name: &str) -> bool {
        let student = &self.students[index];
        let row = &self.table.rows[student.row];
        let own = words(name);
        // Where marking is blind, the name is the word of the identifier.
        if own == words(&row.text(self.columns.id).replace(char::is_numeric, "")) {
            return true;
        }
        if student.name.is_empty() {
            return row.texts().any(|cell| words(&cell) == own);
        }
        let listed = words(&student.name);
        listed.is_subset(&own) || (name.contains(UNREADABLE) && own.is_subset(&listed))
    }

    /// Of several ways to read a file's name, those for which the gradebook speaks most. `None` if it
    /// speaks as much for two students.
    pub(crate) fn best_known<'a>(&self, mut labels: Vec<Label<'a>>) -> Option<Vec<Label<'a>>> {
        let evidence = |label: &Label<'_>| {
            let Identity { name, id, .. } = &label.identity;
            let listed = self.by_id.get(id).map(|&index| &self.students[index]);
            listed.map(|it| [&it.name, &it.group].iter().any(|it| letters(it) == letters(name)))
        };
        let most = labels.iter().map(evidence).max().flatten();
        labels.retain(|label| evidence(label) == most);
        let ids: BTreeSet<_> = labels.iter().map(|label| &label.identity.id).collect();
        (most.is_none() || ids.len() == 1).then_some(labels)
    }
}

pub(super) fn by_group(students: &[Listed]) -> HashMap<String, Vec<usize>> {
    let mut groups = HashMap::<_, Vec<_>>::new();
    for (index, student) in students.iter().enumerate() {
        groups.entry(letters(&student.group)).or_default().push(index);
    }
    groups.remove("");
    groups
}

/// Without punctuation, spaces or letter case. Accents go too, as macOS spells them otherwise.
fn letters(name: &str) -> String {
    name.nfd().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Those of a name, but for any with bytes of an unknown encoding.
fn words(name: &str) -> BTreeSet<String> {
    let words = name.split(|letter: char| letter.is_whitespace() || "-_".contains(letter));
    let readable = words.filter(|word| !word.contains(UNREADABLE));
    readable.map(letters).filter(|word| !word.is_empty()).collect()
}

fn what_must_agree(layout: &str) -> &'static str {
    match layout {
        CANVAS => "the ids must agree, and those of an anonymous download never do",
        MOODLE => "both number and name must agree, or a group's name with the column `Group`",
        _ => {
            "grade once without it and then give each student's `id` in decisions.csv, or give \
             `--from` a pattern with {id} to say where the ids are"
        }
    }
}

/// Either may be empty.
pub fn named(name: &str, id: &str) -> String {
    match (name, id) {
        (only, "") | ("", only) => only.to_owned(),
        _ => format!("{name} ({id})"),
    }
}

fn first_few(mut names: impl Iterator<Item = String>) -> String {
    match (names.next(), names.next(), names.next()) {
        (None, ..) => "nobody".to_owned(),
        (Some(only), None, _) => only,
        (Some(first), Some(second), None) => format!("{first} and {second}"),
        (Some(first), Some(second), Some(_)) => format!("{first}, {second} and more"),
    }
}
