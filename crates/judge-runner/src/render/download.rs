//! How a download was read, and what became of each of its files.

use std::collections::{BTreeMap, HashSet};
use std::io;
use std::path::Path;

use firenet_classroom::archive::is_archive;
use firenet_classroom::roster::{NotUsed, Roster, WhyNotUsed};
use firenet_classroom::work::UnreadFile;
use serde::Serialize;

use super::spreadsheet::{for_a_spreadsheet, without_formula};
use super::text::{counted, item, one_line, some_of, wrapped};
use crate::class::{Class, Standing};

/// What is said before any judging. `column` is the heading of the gradebook's, if there is one.
pub fn found(roster: &Roster<'_>, column: Option<String>) -> String {
    let students = counted(roster.students.len(), "student");
    let column = column.map(|it| format!("The scores go into the column `{}`.", one_line(&it)));
    let column = column.unwrap_or_default();
    wrapped(&format!("Found {students} with the layout {}. {column}", layout(roster)))
}

/// As a shell takes it.
fn layout(roster: &Roster<'_>) -> String {
    one_line(&shlex::try_quote(&roster.layout.name).unwrap_or_default())
}

/// A list of the ways to read the `class`.
pub fn readings(readings: &[Roster<'_>], class: &Path) -> String {
    let mut text = String::new();
    for roster in readings {
        let count = counted(roster.students.len(), "student");
        let names = some_of(roster.students.iter().map(|student| &student.submission));
        let mut line = format!("--from {} finds {count}: {names}", layout(roster));
        let left_out = roster.not_used.iter().filter(|file| file.why == WhyNotUsed::DoesNotFit);
        let left_out = some_of(left_out.map(|file| &file.entry.name));
        if !left_out.is_empty() {
            line += &format!("; it leaves out {left_out}");
        }
        if let Some(folder) = inner_folder(roster).filter(|_| class.is_dir()) {
            line += &format!(
                "; so does giving the folder {}",
                one_line(&class.join(folder).to_string_lossy())
            );
        }
        if let [only] = &roster.students[..]
            && is_archive(only.submission.as_ref())
        {
            line += "; if that archive is the whole class, give it in place of what is around it";
        }
        text += &item(&line);
    }
    text + &item(
        "--from PATTERN reads names of your own, such as 'lab_3_{id}_{file}' or '{student}-*.c'",
    )
}

/// The one folder that a layout such as `*/{student}` passes over.
fn inner_folder(roster: &Roster<'_>) -> Option<String> {
    let depth = roster.layout.name.matches("*/").count();
    let files = roster.students.iter().flat_map(|student| &student.files);
    let mut folders = files.map(|file| Vec::from_iter(file.entry.name.split('/').take(depth)));
    let first = folders.next()?;
    (depth > 0 && folders.all(|other| other == first)).then(|| first.join("/"))
}

/// A paragraph on the files that are in no row, and one on names that cannot be read.
pub fn remarks(roster: &Roster<'_>) -> Vec<String> {
    let mut by_reason = BTreeMap::<_, Vec<_>>::new();
    for NotUsed { entry, why } in &roster.not_used {
        by_reason.entry(why).or_default().push(&entry.name);
    }
    let lines = by_reason.iter().map(|(why, names)| item(&format!("{why}: {}", some_of(names))));
    let lines = String::from_iter(lines);
    let mut remarks = Vec::new();
    if !lines.is_empty() {
        remarks.push(format!("Not used (files.csv lists them all):\n{lines}"));
    }
    let unreadable = roster.students.iter().filter(|student| !student.is_encoding_known());
    let unreadable = some_of(unreadable.map(|student| &student.submission));
    if !unreadable.is_empty() {
        remarks.push(wrapped(&format!(
            "The encoding of these names is unknown, so their bytes are spelt as in %94: {unreadable}"
        )));
    }
    remarks
}

/// A row of `files.csv`.
#[derive(Serialize)]
struct FileRow {
    file: String,
    submission: String,
    not_used: String,
}

/// A row for each file of the download.
pub fn csv(roster: &Roster<'_>, class: &Class) -> io::Result<Vec<u8>> {
    let with_later_work = class.with(Standing::HasLaterWork);
    let with_later_work: HashSet<_> = with_later_work.map(|it| &it.record.submission).collect();
    let cell = |text: &str| without_formula(&one_line(text));
    let mut rows = Vec::new();
    for student in &roster.students {
        let (submission, not_used) = if with_later_work.contains(&student.submission) {
            (String::new(), WhyNotUsed::EarlierAttempt.to_string())
        } else {
            (cell(&student.submission), String::new())
        };
        rows.extend(student.files.iter().map(|file| FileRow {
            file: cell(&file.entry.name),
            submission: submission.clone(),
            not_used: not_used.clone(),
        }));
    }
    for NotUsed { entry, why } in &roster.not_used {
        let not_used = why.to_string();
        rows.push(FileRow { file: cell(&entry.name), submission: String::new(), not_used });
    }
    for_a_spreadsheet(rows.into_iter())
}

/// A student's own files, with why they were not compiled. Those that may hold work come first.
pub fn unread(files: &[UnreadFile]) -> String {
    let mut by_reason = BTreeMap::<_, Vec<_>>::new();
    for UnreadFile { name, why, may_hold_work } in files {
        by_reason.entry((!may_hold_work, why.to_string())).or_default().push(name);
    }
    let list = |((_, why), names): ((bool, String), Vec<_>)| {
        format!("{} ({})", some_of(names), one_line(&why))
    };
    Vec::from_iter(by_reason.into_iter().map(list)).join(", ")
}
