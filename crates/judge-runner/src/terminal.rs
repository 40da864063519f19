//! Text for a terminal: messages on standard error, and the quoting that keeps it safe.

use std::io::Write;

use anstyle::{AnsiColor, Style};
use firenet_judge::printable;
use firenet_parser::Diagnostic;
use unicode_width::UnicodeWidthStr;

pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const NOTABLE: Style = AnsiColor::Yellow.on_default().bold();
const MARGIN: Style = AnsiColor::Blue.on_default().bold();

#[derive(Clone, Copy)]
pub enum Level {
    Error,
    Warning,
}

pub fn error(message: &str) {
    emit(&headline(Level::Error, message));
}

pub fn warning(message: &str) {
    emit(&headline(Level::Warning, message));
}

/// Shows a diagnostic with its excerpt and a caret.
pub fn diagnostic(level: Level, file: &str, diagnostic: &Diagnostic, more_help: Option<&str>) {
    let Diagnostic { line, column, excerpt, label, .. } = diagnostic;
    let [before, after] =
        [&excerpt.before, &excerpt.after].map(|text| one_line(&text.replace('\t', "    ")));
    let (gutter, indent) = (" ".repeat(line.to_string().len()), " ".repeat(before.width()));
    let style = level.name_and_style().1;
    let mut text = headline(level, &diagnostic.message);
    text += &format!("{gutter}{MARGIN}-->{MARGIN:#} {}:{line}:{column}\n", one_line(file));
    text += &format!("{gutter} {MARGIN}|{MARGIN:#}\n");
    text += format!("{MARGIN}{line} |{MARGIN:#} {before}{after}").trim_end();
    text += &format!("\n{gutter} {MARGIN}|{MARGIN:#} {indent}{style}^ {label}{style:#}\n");
    for help in [diagnostic.help.as_deref(), more_help].into_iter().flatten() {
        text += &format!("{gutter} {MARGIN}={MARGIN:#} help: {help}\n");
    }
    emit(&text);
}

/// A name or a word from the user, safe to put within a line.
pub fn one_line(text: &str) -> String {
    printable(text.as_bytes()).replace('\n', "\\n")
}

/// JSON in ASCII alone, so that no string in it can act on a terminal.
pub fn json(value: &serde_json::Value) -> String {
    let mut text = String::new();
    for unit in value.to_string().encode_utf16() {
        match unit {
            ..0x7f => text.push(char::from(unit as u8)),
            _ => text += &format!("\\u{unit:04x}"),
        }
    }
    text
}

/// Lines of cells, in columns.
pub fn table<const COLUMNS: usize>(rows: Vec<[String; COLUMNS]>) -> String {
    let widths: [usize; COLUMNS] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].width()).max().unwrap_or(0));
    let line = |row: &[String; COLUMNS]| {
        let cells = row
            .iter()
            .zip(widths)
            .map(|(cell, width)| format!("{cell}{}", " ".repeat(width + 2 - cell.width())));
        cells.collect::<String>().trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}

/// `1 board`, `66,066 boards`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", indicatif::HumanCount(count as u64), if count == 1 { "" } else { "s" })
}

impl Level {
    fn name_and_style(self) -> (&'static str, Style) {
        match self {
            Self::Error => ("error", BAD),
            Self::Warning => ("warning", NOTABLE),
        }
    }
}

fn headline(level: Level, message: &str) -> String {
    let (name, style) = level.name_and_style();
    format!("{style}{name}{style:#}: {}\n", one_line(message))
}

fn emit(text: &str) {
    // If standard error cannot be written, there is nowhere to say so.
    let _ = anstream::stderr().write_all(text.as_bytes());
}
