//! What Canvas and Moodle say in the names of the files that they give a teacher.

use std::collections::HashSet;
use std::ffi::OsString;

use firenet_text::regex;

/// Whose a file is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identity {
    pub name: OsString,
    /// As the gradebook has it. It is empty for a file that neither system named.
    pub id: String,
    /// Only Canvas tells.
    pub is_late: bool,
}

pub struct Label {
    pub identity: Identity,
    /// The file's own name. It is empty for a folder that stands for all of a student's files.
    pub original: String,
    /// Canvas's number for the file.
    pub upload: Option<u64>,
}

/// A label for each name that has one.
pub fn labels(names: &[String]) -> Vec<Option<Label>> {
    // Names such as `hw_2026_1_ann.c` look like Canvas's, but each of its files has a number of its
    // own. A teacher may have copied one or two.
    let uploads: Vec<_> = names.iter().filter_map(|name| from_canvas(name)?.upload).collect();
    let distinct: HashSet<_> = uploads.iter().collect();
    let may_be_canvas = uploads.is_empty() || 2 * distinct.len() > uploads.len();
    // A student's own name for a file may look like the other system's label.
    let count =
        |read: fn(&str) -> Option<Label>| names.iter().filter_map(|name| read(name)).count();
    let is_mostly_canvas = count(from_canvas) > count(from_moodle);
    let label = |name: &String| {
        let canvas = from_canvas(name).filter(|_| may_be_canvas);
        let moodle = from_moodle(name);
        if is_mostly_canvas { canvas.or(moodle) } else { moodle.or(canvas) }
    };
    names.iter().map(label).collect()
}

/// `Full Name_NUMBER_assignsubmission_KIND`, and then `_ORIGINAL` unless it is a folder.
pub fn from_moodle(text: &str) -> Option<Label> {
    let form = regex!(r"^(?<name>.*?)_(?<id>\d+)_assignsubmission_[a-z]+_?(?<original>.*)$");
    let found = form.captures(text)?;
    Some(Label {
        identity: Identity { name: found["name"].into(), id: found["id"].into(), is_late: false },
        original: found["original"].into(),
        upload: None,
    })
}

/// `NAME_[LATE_]USERID_FILEID_ORIGINAL`, or `[LATE_]anon_CODE_FILEID_ORIGINAL`. A typed answer
/// has no `FILEID`.
fn from_canvas(text: &str) -> Option<Label> {
    let anonymous = regex!(r"^(?<late>(?i:late)_)?(?<name>anon)_(?<id>[^_]+)_(?<rest>.+)$");
    let named = regex!(r"^(?<name>[^_]*)_(?<late>(?i:late)_)?(?<id>\d+)_(?<rest>.+)$");
    let found = named.captures(text).or_else(|| anonymous.captures(text))?;
    let identity = Identity {
        name: found["name"].into(),
        id: found["id"].into(),
        is_late: found.name("late").is_some(),
    };
    let rest = &found["rest"];
    if ["text.html", "link.html"].contains(&rest) {
        return Some(Label { identity, original: rest.into(), upload: None });
    }
    let (upload, original) = rest.split_once('_')?;
    Some(Label { identity, original: original.into(), upload: Some(upload.parse().ok()?) })
}

/// Canvas calls a `Main.java` that is handed in again `Main-1.java`.
pub fn without_repeat_number(name: &str) -> String {
    regex!(r"-\d+(\.[^.]*)?$").replace(name, "$1").into()
}
