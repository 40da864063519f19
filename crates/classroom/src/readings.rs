//! The layout of a download whose teacher named none. It is taken only if no other could be meant.

use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::download::Download;
use crate::entry::folders_around;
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
    let mut around = rows_that_may_be_classes(&plain, kinds);
    if readings.is_empty() && around.is_empty() {
        return Ok(plain);
    }
    around.retain(|student| !student.is_one_file());
    let depth = around.iter().map(|student| depth_of_work(student, kinds)).min();
    readings.push(plain);
    readings.extend(depth.map(|depth| read_as(&("*/".repeat(depth) + "{student}"))));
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
    let is_clear = || !may_be_one_students_folder(roster) && tells_students_apart(roster, kinds);
    !leaves_out_work && (is_marked || is_clear())
}

/// As in `ann/lab_1_2_main.c`, where the folder may say whose the file is.
fn may_be_one_students_folder(roster: &Roster<'_>) -> bool {
    let [only] = &roster.students[..] else { return false };
    only.files.iter().any(|file| file.label.path != file.entry.name)
}

/// Canvas's names are a word and two numbers, and so are `lab_3_2026001_main.c` and its like.
fn tells_students_apart(roster: &Roster<'_>, kinds: &dyn Kinds) -> bool {
    let has_a_file_twice = |student: &Student<'_>| {
        let names: BTreeSet<_> = student.files.iter().map(|file| &file.label.own_name).collect();
        names.len() < student.files.len()
    };
    let students = with_work(roster, kinds);
    let have_one_name = match &students[..] {
        [] => false,
        [only] => may_have_several_programs(only, kinds),
        [first, rest @ ..] => rest.iter().all(|other| other.identity.name == first.identity.name),
    };
    !have_one_name && !roster.has_a_shared_id() && !roster.students.iter().any(has_a_file_twice)
}

/// The only row with any work may be the whole class, if it has several programs. And the folders may be
/// sections, if every one has its programs in several subfolders.
fn rows_that_may_be_classes<'a>(plain: &'a Roster<'a>, kinds: &dyn Kinds) -> Vec<&'a Student<'a>> {
    let mut students = with_work(plain, kinds);
    if let [only] = students[..] {
        students.retain(|_| may_have_several_programs(only, kinds));
        return students;
    }
    let is_a_section = |student: &&Student<'_>| {
        let programs = programs_of(student, kinds).unwrap_or_default();
        let subfolders = programs.iter().map(|path| path.parent()?.iter().next());
        subfolders.collect::<Option<BTreeSet<_>>>().is_some_and(|all| all.len() > 1)
    };
    students.retain(|student| !student.is_one_file());
    if students.iter().all(is_a_section) { students } else { Vec::new() }
}

fn with_work<'a>(roster: &'a Roster<'a>, kinds: &dyn Kinds) -> Vec<&'a Student<'a>> {
    let has_work = |student: &&Student<'_>| {
        student.files.iter().any(|file| kinds.may_hold_work(&file.entry.name))
    };
    roster.students.iter().filter(has_work).collect()
}

fn may_have_several_programs(student: &Student<'_>, kinds: &dyn Kinds) -> bool {
    programs_of(student, kinds).is_none_or(|programs| programs.len() > 1)
}

/// Where its programs start, and the files that may hold more. `None` if it is too large to tell.
fn programs_of(student: &Student<'_>, kinds: &dyn Kinds) -> Option<Vec<PathBuf>> {
    let work = Work::of(student, kinds).ok()?;
    let mut programs = if work.path.is_dir() { kinds.programs_in(&work.path)? } else { Vec::new() };
    let unread = work.unread.iter().filter(|file| file.may_hold_work);
    programs.extend(unread.map(|file| PathBuf::from(&file.name)));
    Some(programs)
}

/// How many folders lie around all of a row's work.
fn depth_of_work(student: &Student<'_>, kinds: &dyn Kinds) -> usize {
    let work = student.files.iter().filter(|file| kinds.may_hold_work(&file.entry.name));
    let names: Vec<_> = work.map(|file| file.entry.name.as_str()).collect();
    folders_around(&names).len()
}
