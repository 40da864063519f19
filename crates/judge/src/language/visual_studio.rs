//! Stand-ins for the headers and functions that only Visual Studio has.

use std::process::Command;

use regex_lite::Regex;

use super::gcc;
use super::remarks::Note;
use super::source::{SourceFile, pattern};
use super::workshop::Workshop;
use crate::Error;

const FOLDER: &str = "visual-studio";

/// Those that a new project includes. Any of the user's comes first.
const STOCK_HEADERS: [&str; 6] =
    ["stdafx.h", "StdAfx.h", "pch.h", "tchar.h", "targetver.h", "SDKDDKVer.h"];

/// Each has a part of `visual_studio.h`.
const STOCK_NAMES: [&str; 11] = [
    "scanf_s",
    "sscanf_s",
    "fscanf_s",
    "gets_s",
    "printf_s",
    "fprintf_s",
    "strcpy_s",
    "fopen_s",
    "freopen_s",
    "_tmain",
    "_TCHAR",
];

/// Writes those that the files with these extensions ask for.
pub fn supply(workshop: &mut Workshop, extensions: &[&str]) -> Result<Option<Note>, Error> {
    let wanted_by = |view: fn(&SourceFile) -> String| {
        wanted(&workshop.sources.with(extensions).map(|file| view(file) + "\n").collect::<String>())
    };
    let all = wanted_by(SourceFile::code_and_literals);
    if all.is_empty() {
        return Ok(None);
    }
    // Source that keeps them under `#ifdef _MSC_VER` needs no note.
    let needed = wanted_by(SourceFile::code_for_the_judge);
    let folder = workshop.path(FOLDER);
    for header in STOCK_HEADERS {
        workshop.write(&folder.join(header), "#include <stdio.h>\n")?;
    }
    let names = all.iter().filter(|name| STOCK_NAMES.contains(name));
    let switches: String = names.map(|name| format!("#define FIRENET_{name}\n")).collect();
    workshop.write(&folder.join("names.h"), &(switches + include_str!("visual_studio.h")))?;
    Ok((!needed.is_empty()).then_some(Note::VisualStudio(needed)))
}

/// Has a compiler find them, if any were written.
pub fn add_flags(workshop: &Workshop, command: &mut Command) {
    let folder = workshop.path(FOLDER);
    if folder.exists() {
        command.arg("-idirafter").arg(&folder).arg("-include").arg(folder.join("names.h"));
    }
}

/// What the code uses and does not define.
fn wanted(code: &str) -> Vec<&'static str> {
    let all = |pattern: &Regex| -> Vec<&str> {
        pattern.captures_iter(code).filter_map(|found| Some(found.get(1)?.as_str())).collect()
    };
    let used = all(pattern!(r"\b(\w+_s|_tmain|_TCHAR)\b"));
    let defined = all(pattern!(r"(?:\b(?:define|int|void|bool)\s+|\bchar\s*\*\s*)(\w+_s)\b"));
    let included = gcc::included(code);
    let headers = STOCK_HEADERS.into_iter().filter(|name| included.contains(name));
    let names =
        STOCK_NAMES.into_iter().filter(|name| used.contains(name) && !defined.contains(name));
    headers.chain(names).collect()
}
