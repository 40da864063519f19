//! What a student handed in more than once.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use firenet_text::regex;

use crate::digest;
use crate::entry::{Entry, Unread};
use crate::kinds::Kinds;

/// Canvas calls a `Main.java` that is handed in again `Main-1.java`. In `part-1.c` beside `part-2.c`, or
/// in a header that is included as `fire-1.h`, the number is the student's own.
pub(crate) fn drop_repeat_numbers(files: &mut [Entry], kinds: &dyn Kinds) {
    let plain = |file: &Entry| regex!(r"-\d+(\.[^.]*)?$").replace(&file.name, "$1").into_owned();
    let plain_names: Vec<_> = files.iter().map(plain).collect();
    if files.iter().map(|file| &file.name).eq(&plain_names) {
        return;
    }
    let code = files.iter().filter(|file| kinds.is_code(file.name.as_ref()));
    let texts = code.filter_map(|file| {
        let bytes = fs::read(file.content.as_ref().ok()?).ok()?;
        Some((file.name.clone(), String::from_utf8_lossy(&bytes).into_owned()))
    });
    let texts: Vec<_> = texts.collect();
    for (file, plain) in files.iter_mut().zip(&plain_names) {
        let is_mentioned =
            texts.iter().any(|(name, text)| *name != file.name && text.contains(&file.name));
        if !is_mentioned && plain_names.iter().filter(|&other| other == plain).count() == 1 {
            file.name = plain.clone();
        }
    }
}

/// Leaves one entry for each name. If files of one name differ, none of them is taken.
pub(crate) fn one_of_each_name(files: Vec<Entry>) -> Vec<Entry> {
    let mut by_name = BTreeMap::<String, Entry>::new();
    for file in files {
        match by_name.get_mut(&file.name) {
            Some(first) if contents(first) == contents(&file) => {}
            Some(first) => first.content = Err(Unread::Twice),
            None => drop(by_name.insert(file.name.clone(), file)),
        }
    }
    by_name.into_values().collect()
}

/// Students hand in the same source both loose and in an archive. If one side has all the other's code,
/// the other's is left out.
pub(crate) fn drop_second_copy(
    around: &mut Vec<Entry>,
    inside: &mut Vec<Entry>,
    kinds: &dyn Kinds,
) {
    let is_code = |file: &Entry| file.content.is_ok() && kinds.is_code(file.name.as_ref());
    if !around.iter().any(is_code) || !inside.iter().any(is_code) {
        return;
    }
    let code = |files: &[Entry]| {
        let code = files.iter().filter(|file| is_code(file));
        code.map(|file| contents(file).ok()).collect::<Option<BTreeSet<_>>>()
    };
    let Some((code_around, code_inside)) = code(around).zip(code(inside)) else { return };
    if code_around.is_subset(&code_inside) {
        around.retain(|file| !is_code(file));
    } else if code_inside.is_subset(&code_around) {
        inside.retain(|file| !is_code(file));
    }
}

fn contents(file: &Entry) -> Result<String, Unread> {
    Ok(digest::of_file(&file.content.clone()?)?)
}
