//! Counts, tables and quotations. Text from users and their programs stays text.

use std::io::Write;

use firenet_text::printable::printable;

/// The most characters of a line that are quoted.
const QUOTED_WIDTH: usize = 160;

const MOST_NAMES: usize = 8;

const WRAPPED_WIDTH: usize = 100;

/// `1 board`, `66,066 boards`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", indicatif::HumanCount(count as u64), if count == 1 { "" } else { "s" })
}

/// Names from users, as a list that fits a few lines.
pub fn some_of(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut names = names.into_iter();
    let shown = names.by_ref().take(MOST_NAMES).map(|name| one_line(name.as_ref()));
    let shown = Vec::from_iter(shown).join(", ");
    match names.count() {
        0 => shown,
        left_out => format!("{shown}, and {left_out} more"),
    }
}

/// A clause as a sentence on a line of its own.
pub fn sentence(clause: &str) -> String {
    let (first, rest) = clause.split_at_checked(1).unwrap_or(("", clause));
    format!("{}{rest}.\n", first.to_uppercase())
}

/// Prose, in lines that fit a terminal.
pub fn wrapped(text: &str) -> String {
    textwrap::fill(text.trim_end(), wrapping()) + "\n"
}

/// The same, as one of a list below a heading.
pub fn item(text: &str) -> String {
    textwrap::fill(text, wrapping().initial_indent("  ").subsequent_indent("    ")) + "\n"
}

fn wrapping() -> textwrap::Options<'static> {
    textwrap::Options::new(WRAPPED_WIDTH)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
}

/// A name or a word from the user, safe to put within a line.
pub fn one_line(text: &str) -> String {
    printable(text.as_bytes()).replace('\n', "\\n").replace('\t', "\\t")
}

/// JSON in ASCII alone, so that no string in it can act on a terminal.
pub fn json(value: &serde_json::Value) -> String {
    let escaped = |unit| match unit {
        ..0x7f => char::from(unit as u8).to_string(),
        _ => format!("\\u{unit:04x}"),
    };
    value.to_string().encode_utf16().map(escaped).collect()
}

/// Lines of cells, in columns.
pub fn table<const COLUMNS: usize>(rows: impl IntoIterator<Item = [String; COLUMNS]>) -> String {
    let mut columns = tabwriter::TabWriter::new(Vec::new());
    for row in rows {
        // Writing to memory cannot fail.
        let _ = writeln!(columns, "{}", row.join("\t"));
    }
    let lines = columns.into_inner().unwrap_or_default();
    String::from_utf8_lossy(&lines).lines().map(|line| line.trim_end().to_owned() + "\n").collect()
}

pub fn words_or_nothing(words: &[u8]) -> String {
    if words.is_empty() { "nothing".to_owned() } else { clipped(words) }
}

fn clipped(line: &[u8]) -> String {
    let line = line.strip_suffix(b"\r").unwrap_or(line);
    let shown = &line[..line.len().min(QUOTED_WIDTH)];
    printable(shown) + if shown.len() < line.len() { "..." } else { "" }
}

/// The first lines of a program's words, indented.
pub fn quote_start(bytes: &[u8], most: usize) -> String {
    let shown: String = lines(bytes).take(most).map(indented).collect();
    match lines(bytes).count().saturating_sub(most) {
        0 => shown,
        left_out => format!("{shown}    ... and {}\n", counted(left_out, "more line")),
    }
}

/// The last lines of a program's words, indented.
pub fn quote_end(bytes: &[u8], most: usize) -> String {
    let left_out = lines(bytes).count().saturating_sub(most);
    let shown: String = lines(bytes).skip(left_out).map(indented).collect();
    if left_out > 0 { format!("    ...\n{shown}") } else { shown }
}

fn lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.strip_suffix(b"\n").unwrap_or(bytes).split(|&byte| byte == b'\n')
}

fn indented(line: &[u8]) -> String {
    format!("    {}\n", clipped(line))
}
