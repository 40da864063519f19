//! Errors and warnings, on standard error.

use anstyle::Style;
use firenet_parser::Diagnostic;
use unicode_width::UnicodeWidthStr;

use super::style::{BAD, MARGIN, NOTABLE};
use super::text::one_line;
use crate::world::world;

#[derive(Clone, Copy)]
pub struct Level {
    name: &'static str,
    style: Style,
}

pub const ERROR: Level = Level { name: "error", style: BAD };
pub const WARNING: Level = Level { name: "warning", style: NOTABLE };
const NOTE: Level = Level { name: "note", style: MARGIN };

pub fn error(message: &str) {
    emit(ERROR, message, "");
}

/// `list` must be safe for a terminal already.
pub fn error_and_list(message: &str, list: &str) {
    emit(ERROR, message, list);
}

pub fn note(message: &str) {
    emit(NOTE, message, "");
}

pub fn warning(message: &str) {
    emit(WARNING, message, "");
}

/// Shows a diagnostic with its excerpt and a caret. The excerpt may begin in the middle of its
/// line, so a crate that works out the column from the text would give the wrong one.
pub fn diagnostic(level: Level, file: &str, diagnostic: &Diagnostic, more_help: Option<&str>) {
    let Diagnostic { line, column, excerpt, label, .. } = diagnostic;
    let style = level.style;
    let shown = |text: &str| one_line(&text.replace('\t', "    "));
    let before = shown(&excerpt.before);
    let after = shown(&excerpt.after);
    let gutter = " ".repeat(line.to_string().len());
    let indent = " ".repeat(before.width());
    let mut text = format!("{gutter}{MARGIN}-->{MARGIN:#} {}:{line}:{column}\n", one_line(file));
    text += &format!("{gutter} {MARGIN}|{MARGIN:#}\n");
    text += format!("{MARGIN}{line} |{MARGIN:#} {before}{after}").trim_end();
    text += &format!("\n{gutter} {MARGIN}|{MARGIN:#} {indent}{style}^ {label}{style:#}\n");
    for help in [diagnostic.help.as_deref(), more_help].into_iter().flatten() {
        text += &format!("{gutter} {MARGIN}={MARGIN:#} help: {help}\n");
    }
    emit(level, &diagnostic.message, &text);
}

fn emit(Level { name, style }: Level, message: &str, rest: &str) {
    world().print_message(&format!("{style}{name}{style:#}: {}\n{rest}", one_line(message)));
}
