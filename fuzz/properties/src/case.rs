//! What a property is checked on, and how that is stored as text.
//!
//! ```text
//! threads = 2
//! format = "zoj1654"
//!
//! .X.
//! ..*
//! ```
//!
//! Settings come first, and one that is left out has its default. Blank lines part the boards.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use firenet_board::Board;
use firenet_parser::Format;

/// Some boards, and settings by name.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Case {
    settings: Vec<(Cow<'static, str>, Value)>,
    /// They suit [`Case::format`].
    pub boards: Vec<Board>,
}

#[derive(Clone, Debug, PartialEq)]
enum Value {
    Number(usize),
    Text(Vec<u8>),
}

impl Case {
    /// The format that it is in, which by default is `grid`.
    pub fn format(&self) -> &'static Format {
        let name = self.word("format");
        if name.is_empty() { Format::GRID } else { Format::named(name).expect("a known format") }
    }

    /// The bytes of a setting, or none.
    pub fn text(&self, name: &str) -> &[u8] {
        match self.value(name) {
            None => &[],
            Some(Value::Text(text)) => text,
            Some(Value::Number(_)) => panic!("`{name}` should be text in quotes"),
        }
    }

    /// The names of its settings.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.settings.iter().map(|(name, _)| &**name)
    }

    pub(crate) fn word(&self, name: &str) -> &str {
        str::from_utf8(self.text(name)).expect("the setting is UTF-8")
    }

    pub(crate) fn number(&self, name: &str) -> Option<usize> {
        match self.value(name)? {
            &Value::Number(number) => Some(number),
            Value::Text(_) => panic!("`{name}` should be a number"),
        }
    }

    pub(crate) fn set_text(&mut self, name: &'static str, text: impl Into<Vec<u8>>) {
        self.settings.push((name.into(), Value::Text(text.into())));
    }

    pub(crate) fn set_number(&mut self, name: &'static str, number: impl Into<Option<usize>>) {
        self.settings.extend(number.into().map(|number| (name.into(), Value::Number(number))));
    }

    fn value(&self, name: &str) -> Option<&Value> {
        self.settings.iter().find(|(own, _)| own == name).map(|(_, value)| value)
    }
}

impl fmt::Display for Case {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, value) in &self.settings {
            match value {
                Value::Number(number) => writeln!(out, "{name} = {number}")?,
                Value::Text(text) => writeln!(out, "{name} = \"{}\"", text.escape_ascii())?,
            }
        }
        self.boards.iter().try_for_each(|board| write!(out, "\n{board}"))
    }
}

impl FromStr for Case {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let lines: Vec<_> = text.lines().map(str::trim).collect();
        let (settings, rows) =
            lines.split_at(lines.iter().take_while(|line| line.contains('=')).count());
        let setting = |line: &&str| {
            setting(line).ok_or(format!("`{line}` is not `name = 12` or `name = \"text\"`"))
        };
        let board = |(rows, number): (&[&str], usize)| {
            rows.join("\n").parse().map_err(|error| format!("board {number}: {error}"))
        };
        let boards = rows.split(|row| row.is_empty()).filter(|rows| !rows.is_empty());
        Ok(Self {
            settings: settings.iter().map(setting).collect::<Result<_, _>>()?,
            boards: boards.zip(1..).map(board).collect::<Result<_, _>>()?,
        })
    }
}

fn setting(line: &str) -> Option<(Cow<'static, str>, Value)> {
    let (name, value) = line.split_once('=')?;
    let value = match value.trim().as_bytes() {
        [b'"', text @ .., b'"'] => Value::Text(unescaped(text)?),
        _ => Value::Number(value.trim().parse().ok()?),
    };
    Some((name.trim().to_owned().into(), value))
}

/// Undoes `escape_ascii`.
fn unescaped(mut text: &[u8]) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    while !text.is_empty() {
        let (byte, length) = match *text {
            [b'\\', b'x', high, low, ..] => {
                (u8::from_str_radix(str::from_utf8(&[high, low]).ok()?, 16).ok()?, 4)
            }
            [b'\\', b'n', ..] => (b'\n', 2),
            [b'\\', b'r', ..] => (b'\r', 2),
            [b'\\', b't', ..] => (b'\t', 2),
            [b'\\', byte @ (b'\\' | b'\'' | b'"'), ..] => (byte, 2),
            [b'\\', ..] => return None,
            _ => (text[0], 1),
        };
        bytes.push(byte);
        text = &text[length..];
    }
    Some(bytes)
}
