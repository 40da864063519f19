//! Finding, in source of any language, the files that it reads and writes by name.

use super::code::Code;
use super::lexer::Token;
use crate::language::remarks::NamedFiles;

const FOR_INPUT: [&str; 2] = ["in", "inp"];
const FOR_OUTPUT: [&str; 5] = ["out", "ou", "ans", "res", "sol"];
const FOR_EITHER: [&str; 2] = ["txt", "dat"];

pub fn files_named_in(files: &[Code<'_>]) -> NamedFiles {
    let mut names = NamedFiles::default();
    for code in files {
        // As in `setIO("game")`, which adds the extensions itself.
        let mut literals = code.tokens.iter().filter_map(Token::quoted);
        let usual_stem = literals.find(|text| text.len() >= 3 && is_plain(text));
        for statement in code.lines().flat_map(|line| line.split(|token| token.text == ";")) {
            let opens_to_write = statement.iter().any(is_about_writing);
            for literal in statement.iter().filter_map(Token::quoted) {
                let Some(name) = file_name(literal, usual_stem) else { continue };
                let is_output = match use_by_name(&name) {
                    Use::Input => false,
                    Use::Output => true,
                    Use::Either => opens_to_write,
                };
                let side = if is_output { &mut names.output } else { &mut names.input };
                side.get_or_insert(name);
            }
        }
    }
    names
}

fn is_plain(stem: &str) -> bool {
    stem.bytes().all(|letter| letter.is_ascii_alphanumeric() || b"_-".contains(&letter))
}

/// A literal may be the extension alone.
fn file_name(literal: &str, usual_stem: Option<&str>) -> Option<String> {
    let (stem, extension) = literal.split_once('.')?;
    let stem = if stem.is_empty() { usual_stem? } else { stem };
    let mut known = FOR_INPUT.iter().chain(&FOR_OUTPUT).chain(&FOR_EITHER);
    let is_known = known.any(|known| extension.eq_ignore_ascii_case(known));
    (is_known && is_plain(stem)).then(|| format!("{stem}.{extension}"))
}

enum Use {
    Input,
    Output,
    Either,
}

fn use_by_name(name: &str) -> Use {
    let name = name.to_lowercase();
    let (stem, extension) = name.split_once('.').unwrap_or_default();
    if FOR_OUTPUT.contains(&extension) || stem.starts_with("out") {
        Use::Output
    } else if FOR_INPUT.contains(&extension) || stem.starts_with("in") {
        Use::Input
    } else {
        Use::Either
    }
}

fn is_about_writing(token: &Token<'_>) -> bool {
    if let Some(mode) = token.quoted() {
        return ["w", "a"].contains(&mode.trim_end_matches(['b', 't', '+']));
    }
    let word = token.text.to_lowercase();
    ["ofstream", "out", "write", "create", "print"].iter().any(|part| word.contains(part))
}
