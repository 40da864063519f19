//! Properties of the reader on any bytes at all.

use firenet_parser::Diagnostic;

use crate::boards::written;
use crate::case::Case;
use crate::choices::Choices;
use crate::reading::{self, COMMANDS};

/// Four choices come before the input. `cargo xtask fuzz` puts them before each fixture.
pub fn draw(choices: &mut Choices<'_>) -> Case {
    let mut case = Case::default();
    case.set_text("format", crate::boards::format(choices).name);
    case.set_text("command", choices.pick(&COMMANDS));
    reading::draw_way(choices, &mut case);
    case.set_text("input", choices.rest());
    case
}

pub fn check(case: &Case) {
    let (input, outcome) = (case.text("input"), reading::read(case));
    let mut diagnostics = outcome.notes.iter().chain(&outcome.fault).peekable();
    if case.word("command") == "validate" && diagnostics.peek().is_none() {
        // A blank line may follow a grid's last board.
        let tidy = written(case.format(), &outcome.boards);
        assert_eq!(tidy.trim_ascii_end(), input.trim_ascii_end(), "this should not validate");
    }
    let is_plain = input.iter().all(|byte| matches!(byte, b'\n' | b' '..=b'~'));
    let text = str::from_utf8(input).ok().filter(|_| is_plain);
    let lines: Option<Vec<_>> = text.map(|text| text.split('\n').collect());
    for diagnostic in diagnostics {
        let (line, column) = (diagnostic.line as usize, diagnostic.column);
        let is_inside = line >= 1 && column >= 1 && line + column <= input.len() + 2;
        assert!(is_inside, "{diagnostic:?} is outside the input");
        lines.iter().for_each(|lines| check_excerpt(lines[line - 1], diagnostic));
    }
}

/// The text around the place must be on that line and at that column.
fn check_excerpt(line: &str, diagnostic: &Diagnostic) {
    let ((before, after), excerpt) = (line.split_at(diagnostic.column - 1), &diagnostic.excerpt);
    assert!(before.ends_with(excerpt.before.trim_start_matches("...")), "{diagnostic:?}");
    assert!(after.starts_with(excerpt.after.trim_end_matches("...")), "{diagnostic:?}");
}
