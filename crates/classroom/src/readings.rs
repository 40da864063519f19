//! The layout of a download whose teacher named none. It is taken only if no other could be meant.

use std::collections::BTreeSet;

use crate::download::Download;
use crate::gradebook::Gradebook;
use crate::kinds::Kinds;
use crate::layout::{FOLDER, Layout};
use crate::roster::{Roster, Student, WhyNotUsed};
use crate::work::Work;

/// Otherwise gives the readings between which the teacher must choose.
pub fn the_only_reading<'a>(
    download: &'a Download,
    gradebook: Option<&Gradebook>,
    kinds: &dyn Kinds,
) -> Result<Roster<'a>, Vec<Roster<'a>>> {
    let read = |layout| Roster::new(download, layout, gradebook);
    let read_as = |text: &str| read(Layout::parse(text).expect("a valid layout"));
    let mut readings: Vec<_> = Layout::of_systems().map(read).collect();
    readings.retain(|roster| !roster.students.is_empty());
    let fitting: Vec<_> = (0..readings.len()).filter(|&it| fits(&readings[it], kinds)).collect();
    if let [only] = fitting[..] {
        return Ok(readings.swap_remove(only));
    }

    // Any download can be read as a plain folder, so that is taken only if no name is a system's.
    let plain = read_as(FOLDER);
    let deeper = folder_around_a_class(&plain, kinds);
    if readings.is_empty() && deeper.is_none() {
        return Ok(plain);
    }
    readings.push(plain);
    readings.extend(deeper.map(|depth| read_as(&("*/".repeat(depth) + "{student}"))));
    Err(readings)
}

/// Whether a system's layout leaves out no work, and could not be a teacher's own way to name files.
fn fits(roster: &Roster<'_>, kinds: &dyn Kinds) -> bool {
    let leaves_out_work = roster.not_used.iter().any(|file| {
        matches!(file.why, WhyNotUsed::DoesNotFit | WhyNotUsed::Unclear)
            && kinds.may_hold_work(&file.entry.name)
    });
    let mut files = roster.students.iter().flat_map(|student| &student.files);
    let is_marked = files.all(|file| file.label.has_mark);
    !leaves_out_work && (is_marked || tells_students_apart(roster, kinds))
}

/// Canvas's names are a word and two numbers, and so are `lab_3_2026001_main.c` and its like.
fn tells_students_apart(roster: &Roster<'_>, kinds: &dyn Kinds) -> bool {
    let has_a_file_twice = |student: &Student<'_>| {
        let names: BTreeSet<_> = student.files.iter().map(|file| &file.label.own_name).collect();
        names.len() < student.files.len()
    };
    !roster.shared_ids().contains(&true)
        && !roster.students.iter().any(has_a_file_twice)
        && one_name_for_several_programs(roster, kinds).is_none()
}

/// If a single folder holds all the programs, it may be the class's and no student's. This gives the
/// depth of the deepest such folder.
fn folder_around_a_class(plain: &Roster<'_>, kinds: &dyn Kinds) -> Option<usize> {
    let [only] = one_name_for_several_programs(plain, kinds)?[..] else { return None };
    let work = only.files.iter().filter(|file| kinds.may_hold_work(&file.entry.name));
    let names: Vec<_> = work.map(|file| file.entry.name.as_str()).collect();
    let first = names.first()?;
    let folders = first.match_indices('/').map(|(slash, _)| &first[..=slash]);
    let depth = folders.filter(|folder| names.iter().all(|name| name.starts_with(folder))).count();
    (depth > 0).then_some(depth)
}

/// The students who have any work, if they all have one name and hold several programs between them.
fn one_name_for_several_programs<'a>(
    roster: &'a Roster<'a>,
    kinds: &dyn Kinds,
) -> Option<Vec<&'a Student<'a>>> {
    let has_work = |student: &&Student<'_>| {
        student.files.iter().any(|file| kinds.may_hold_work(&file.entry.name))
    };
    let students: Vec<_> = roster.students.iter().filter(has_work).collect();
    let name = &students.first()?.identity.name;
    if students.iter().any(|student| student.identity.name != *name) {
        return None;
    }
    let has_several = |work: Work| {
        let unread = work.unread.iter().filter(|file| file.may_hold_work).count();
        unread > 1 || kinds.has_several_programs(&work.path)
    };
    let are_several = students.len() > 1 || Work::of(students[0], kinds).is_ok_and(has_several);
    are_several.then_some(students)
}
