//! The statement to the letter: what the reader would let pass and a validator must not.

use crate::Format;
use crate::decode::Encoding;
use crate::diagnostic::{Diagnostic, Notes, Place};
use crate::faults::{counted, named};
use crate::line::is_blank;

const BYTE_ORDER_MARK: char = '\u{feff}';

/// Looks at the first line for signs of anything but ASCII bytes.
pub fn encoding(place: Place<'_>, encoding: Encoding, notes: &mut Notes) {
    let message = match encoding {
        Encoding::Wide { unit, .. } => format!("the file is UTF-{}", 8 * unit),
        Encoding::Utf8 if place.line.text.first() == Some(&BYTE_ORDER_MARK) => {
            "the file begins with a byte-order mark".to_owned()
        }
        Encoding::Utf8 => return,
    };
    notes.push(place.at(0).say("encoding", message, "not plain ASCII"));
}

/// `end` is the character that ended the line, or `None` for the end of the input.
pub fn line_end(place: Place<'_>, end: Option<char>, notes: &mut Notes) {
    let message = match end {
        Some('\n') => return,
        Some('\r') => "the line ends with a carriage return (CR)".to_owned(),
        Some(other) => format!("the line ends with {}", named(other)),
        None => "the last line has no line end".to_owned(),
    };
    let code = if end.is_some() { "line-end" } else { "no-last-line-end" };
    notes.push(place.at(place.line.text.len()).say(code, message, "expected a line feed (LF)"));
}

pub fn blank_line(place: Place<'_>) -> Diagnostic {
    match place.line.text.first() {
        None => place.say("blank-line", "a blank line", "delete this line"),
        Some(&stray) => stray_blank(place, stray),
    }
}

pub fn no_terminator(place: Place<'_>) -> Diagnostic {
    place.say("no-terminator", "the closing `0` is missing", "expected a line `0`")
}

pub fn board_count(place: Place<'_>, count: usize, format: &Format, notes: &mut Notes) {
    if count == 0 {
        notes.push(place.say("board-count", "the file has no board", "expected at least one"));
    } else if count > format.most_boards() {
        let label = format!("the statement allows {}", counted(format.most_boards(), "board"));
        notes.push(place.say("board-count", "the file has too many boards", label));
    }
}

pub fn side(place: Place<'_>, side: usize, format: &Format, notes: &mut Notes) {
    if side > format.largest_side {
        let message = format!("board {} has a side of {side}", place.board);
        let label = format!("the statement allows at most {}", format.largest_side);
        notes.push(place.say("side-too-large", message, label));
    }
}

/// A line of numbers that the reader has understood.
pub fn numbers(place: Place<'_>, notes: &mut Notes) {
    let text = &place.line.text;
    let mut words = place.line.words();
    if let Some(word) = words.find(|word| matches!(text[word.clone()], ['0' | '+', _, ..])) {
        let message = "a number has a sign or a leading zero";
        notes.push(place.at(word.start).say("number", message, "delete this"));
    }
    spelling(place, |character| character.is_ascii_digit() || character == '+', notes);
    spacing(place, true, notes);
}

/// A row that the reader has understood.
pub fn row(place: Place<'_>, format: &Format, notes: &mut Notes) {
    spelling(place, |symbol| format.symbols.iter().any(|&own| char::from(own) == symbol), notes);
    spacing(place, format.spaced, notes);
    if let Some(word) = place.line.words().find(|word| format.spaced && word.len() > 1) {
        let message = "two cells have no space between them";
        notes.push(place.at(word.start + 1).say("space-missing", message, "expected a space"));
    }
}

fn spelling(place: Place<'_>, is_exact: impl Fn(char) -> bool, notes: &mut Notes) {
    let text = &place.line.text;
    if let Some(index) = text.iter().position(|&symbol| !is_blank(symbol) && !is_exact(symbol)) {
        let message = format!("the statement does not allow {}", named(text[index]));
        notes.push(place.at(index).say("character", message, "not the statement's spelling"));
    }
}

/// Finds the first blank that is not, where `spaced`, one space between two words.
fn spacing(place: Place<'_>, spaced: bool, notes: &mut Notes) {
    let (text, end) = (&place.line.text, place.line.end());
    let is_stray = |&index: &usize| {
        let separates =
            spaced && text[index] == ' ' && index < end && index > 0 && !is_blank(text[index - 1]);
        let is_reported = (place.line.number, index, text[index]) == (1, 0, BYTE_ORDER_MARK);
        is_blank(text[index]) && !separates && !is_reported
    };
    if let Some(index) = (0..text.len()).find(is_stray) {
        notes.push(stray_blank(place.at(index), text[index]));
    }
}

fn stray_blank(place: Place<'_>, blank: char) -> Diagnostic {
    let message = match blank {
        ' ' => "a stray space".to_owned(),
        '\t' => "a tab, which the statement does not allow".to_owned(),
        other => format!("the statement does not allow {}", named(other)),
    };
    place.say("stray-space", message, "here")
}
