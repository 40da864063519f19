//! The edits of `--repair`, and their diffs.

use firenet_parser::Format;
use firenet_repair::edits::{edits_of, outline_of};
use firenet_repair::patch::Patch;
use firenet_toolchains::in_memory::SourceInMemory;
use serde::{Deserialize, Serialize};

use super::text::{self, CODE};
use crate::{Case, Choices, json};

const PROGRAMS: [(&str, &str); 4] = [
    ("a.c", include_str!("../../../programs/search.c")),
    ("a.cpp", include_str!("../../../programs/search.cpp")),
    ("a.java", include_str!("../../../programs/search.java")),
    ("a.py", include_str!("../../../programs/search.py")),
];

/// How many of a source's edits are looked at.
const EDITS: usize = 8;

/// No source causes a panic. The lines that are shown for an edit, and its diff when applied to
/// the saved file, each give the program that was tried.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RepairEdits {
    name: String,
    #[serde(with = "json::bytes")]
    saved: Vec<u8>,
    /// The edits are taken at even steps, from this one on.
    first_edit: usize,
}

impl Case for RepairEdits {
    /// Some lines of a right program, with anything put between their bytes.
    fn draw(choices: &mut Choices<'_>) -> Self {
        let (name, program) = choices.pick(&PROGRAMS);
        let lines = program.lines().skip(choices.below(30)).take(choices.size_limit(8, 40));
        let line_end = choices.pick(&["\n", "\n", "\r\n", "\r"]);
        let mut saved = Vec::from_iter(lines).join(line_end).into_bytes();
        saved.extend(choices.pick(&[line_end, ""]).bytes());
        let first_edit = choices.below(256);
        for _ in 0..choices.below(4) {
            let place = choices.within(0..=saved.len());
            saved.splice(place..place, text::bytes(choices, CODE, 4));
        }
        Self { name: name.to_owned(), saved, first_edit }
    }

    fn check(&self) {
        let source = self.source(self.saved.clone());
        let Some(file) = source.editable() else { return };
        let Some(outline) = outline_of(file) else { return };
        let edits = edits_of(&outline, Format::FIRENET);
        let step = edits.len() / EDITS + 1;
        for edit in edits.iter().skip(self.first_edit % step).step_by(step) {
            let tried = edit.apply(file.text);
            let patch = Patch::new(&file, &tried);
            assert_eq!(with_shown_lines(file.text, &patch), bare_lines(&tried));
            if let Some(diff) = &patch.diff {
                let patched = self.source(patched(&self.saved, diff));
                assert_eq!(patched.file().text(), tried, "{diff}");
            }
        }
    }
}

impl RepairEdits {
    fn source(&self, saved: Vec<u8>) -> SourceInMemory {
        SourceInMemory::new(&self.name, saved).expect("the name is of a language")
    }
}

fn bare_lines(text: &str) -> Vec<String> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    text.lines().map(|line| line.trim_end().to_owned()).collect()
}

fn with_shown_lines(text: &str, patch: &Patch) -> Vec<String> {
    let mut lines = bare_lines(text);
    for hunk in patch.hunks.iter().rev() {
        let start = hunk.line - 1;
        let removed = lines.splice(start..start + hunk.removed.len(), hunk.added.clone());
        assert_eq!(Vec::from_iter(removed), hunk.removed);
    }
    lines
}

/// What `patch` does, but with no search: each hunk must fit exactly where it says.
fn patched(saved: &[u8], diff: &str) -> Vec<u8> {
    let old: Vec<_> = saved.split_inclusive(|&byte| byte == b'\n').collect();
    let mut new = Vec::new();
    let mut taken = 0;
    let mut lines = diff.split_inclusive('\n').skip(2).peekable();
    while let Some(mut line) = lines.next() {
        if let Some(header) = line.strip_prefix("@@ -") {
            let start = lines_before(header.split(' ').next().unwrap());
            new.extend(old[taken..start].concat());
            taken = start;
            continue;
        }
        if lines.next_if(|next| next.starts_with("\\ No newline")).is_some() {
            line = line.strip_suffix('\n').unwrap();
        }
        let (mark, text) = line.split_at(1);
        if mark != "+" {
            assert_eq!(old[taken], text.as_bytes(), "{diff}");
            taken += 1;
        }
        if mark != "-" {
            new.extend(text.bytes());
        }
    }
    [new, old[taken..].concat()].concat()
}

/// A hunk's range names its first line, or if it has none, the line before.
fn lines_before(range: &str) -> usize {
    let (line, length) = range.split_once(',').unwrap_or((range, "1"));
    line.parse::<usize>().unwrap() - usize::from(length != "0")
}
