//! Breaches of the statement: what the reader tolerates, and a validator must report.

use std::ops::Range;

use encoding_rs::{Encoding, UTF_8};

use crate::Format;
use crate::diagnostic::{Diagnostic, Notes, Place};
use crate::line::is_blank;
use crate::messages::{counted, named};

/// `marked` is the encoding that the file's byte-order mark gives, if it has one.
pub fn check_encoding(place: Place<'_>, marked: Option<&Encoding>, notes: &mut Notes) {
    let message = match marked {
        None => return,
        Some(encoding) if encoding == UTF_8 => "the file begins with a byte-order mark",
        Some(_) => "the file is UTF-16",
    };
    notes.push(place.at(0).diagnostic("encoding", message, "not plain ASCII"));
}

/// `end` is the character that ended the line, or `None` for the end of the input.
pub fn check_line_end(place: Place<'_>, end: Option<char>, notes: &mut Notes) {
    let message = match end {
        Some('\n') => return,
        Some('\r') => "the line ends with a carriage return (CR)".to_owned(),
        Some(other) => format!("the line ends with {}", named(other)),
        None => "the last line has no line end".to_owned(),
    };
    let code = if end.is_some() { "line-end" } else { "no-last-line-end" };
    let place = place.at(place.line.text.len());
    notes.push(place.diagnostic(code, message, "expected a line feed (LF)"));
}

pub fn blank_line(place: Place<'_>) -> Diagnostic {
    match place.line.text.first() {
        None => place.diagnostic("blank-line", "a blank line", "delete this line"),
        Some(&stray) => stray_blank(place, stray),
    }
}

pub fn no_terminator(place: Place<'_>) -> Diagnostic {
    place.diagnostic("no-terminator", "the closing `0` is missing", "expected a line `0`")
}

pub fn check_board_count(place: Place<'_>, count: usize, format: &Format, notes: &mut Notes) {
    if count == 0 {
        notes.push(place.diagnostic(
            "board-count",
            "the file has no board",
            "expected at least one",
        ));
    } else if count > format.most_boards() {
        let label = format!("the statement allows {}", counted(format.most_boards(), "board"));
        notes.push(place.diagnostic("board-count", "the file has too many boards", label));
    }
}

pub fn check_side(place: Place<'_>, side: usize, format: &Format, notes: &mut Notes) {
    if side > format.largest_side {
        let message = format!("board {} has a side of {side}", place.board);
        let label = format!("the statement allows at most {}", format.largest_side);
        notes.push(place.diagnostic("side-too-large", message, label));
    }
}

/// Checks a line of numbers that the reader has understood.
pub fn check_numbers(place: Place<'_>, notes: &mut Notes) {
    let line = place.line;
    let has_prefix = |word: &Range<usize>| matches!(line.text[word.clone()], ['0' | '+', _, ..]);
    if let Some(word) = line.words().find(has_prefix) {
        let message = "a number has a sign or a leading zero";
        notes.push(place.at(word.start).diagnostic("number", message, "delete this"));
    }
    check_spelling(place, |character| character.is_ascii_digit() || character == '+', notes);
    check_blanks(place, Separator::OneSpace, notes);
}

/// Checks a row that the reader has understood.
pub fn check_row(place: Place<'_>, format: &Format, notes: &mut Notes) {
    check_spelling(place, |character| format.symbols.exact_cell(character).is_some(), notes);
    if !format.spaced {
        check_blanks(place, Separator::Nothing, notes);
        return;
    }
    check_blanks(place, Separator::OneSpace, notes);
    if let Some(word) = place.line.words().find(|word| word.len() > 1) {
        let second_cell = place.at(word.start + 1);
        let message = "two cells have no space between them";
        notes.push(second_cell.diagnostic("space-missing", message, "expected a space"));
    }
}

/// Notes the first character that is neither blank nor spelt exactly.
fn check_spelling(place: Place<'_>, is_exact: impl Fn(char) -> bool, notes: &mut Notes) {
    let text = &place.line.text;
    let is_misspelt = |&character: &char| !is_blank(character) && !is_exact(character);
    if let Some(index) = text.iter().position(is_misspelt) {
        let message = format!("the statement does not allow {}", named(text[index]));
        let label = "not the statement's spelling";
        notes.push(place.at(index).diagnostic("character", message, label));
    }
}

/// What the statement puts between the numbers or the cells of a line.
#[derive(Clone, Copy, PartialEq)]
enum Separator {
    Nothing,
    OneSpace,
}

/// Notes the first blank that is not a separator.
fn check_blanks(place: Place<'_>, separator: Separator, notes: &mut Notes) {
    let text = &place.line.text;
    let end = place.line.end();
    for (index, &character) in text.iter().enumerate() {
        if !is_blank(character) {
            continue;
        }
        let follows_word = index > 0 && !is_blank(text[index - 1]);
        let is_separator =
            separator == Separator::OneSpace && character == ' ' && follows_word && index < end;
        if !is_separator {
            notes.push(stray_blank(place.at(index), character));
            return;
        }
    }
}

fn stray_blank(place: Place<'_>, blank: char) -> Diagnostic {
    let message = match blank {
        ' ' => "a stray space".to_owned(),
        '\t' => "a tab, which the statement does not allow".to_owned(),
        other => format!("the statement does not allow {}", named(other)),
    };
    place.diagnostic("stray-space", message, "here")
}
