//! The keys and values of `firenet.toml`, each with its line.

use std::fs;
use std::path::Path;

use anyhow::{Result, anyhow, bail, ensure};
use firenet_text::decode::decoded;
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

const MOST_BYTES: u64 = 64 << 10;

/// That of the handout as a whole.
const VERSION: &str = "1";

pub struct Setting {
    pub line: usize,
    /// It is empty at the top of the file.
    pub table: String,
    pub key: String,
    /// As they would be typed on the command line. Only a list gives other than one.
    pub values: Vec<String>,
}

impl Setting {
    /// Its one value.
    pub fn parsed<T>(&self, parse: impl Fn(&str) -> Result<T, &'static str>) -> Result<T> {
        let [only] = &self.values[..] else { return Err(self.fault("expected one value")) };
        parse(only).map_err(|expected| self.fault(expected))
    }

    pub fn fault(&self, what: &str) -> anyhow::Error {
        anyhow!("line {}, `{}`: {what}", self.line, self.key)
    }
}

pub fn read(path: &Path) -> Result<String> {
    let found = path.metadata()?;
    ensure!(found.is_file(), "it is no ordinary file");
    ensure!(found.len() <= MOST_BYTES, "it must be under {} KiB", MOST_BYTES >> 10);
    String::from_utf8(decoded(&fs::read(path)?)).map_err(|error| {
        let line = line_at(error.as_bytes(), error.utf8_error().valid_up_to());
        anyhow!("line {line} is not in UTF-8; save it as UTF-8")
    })
}

/// In the order of their lines.
pub fn parse(text: &str) -> Result<Vec<Setting>> {
    let top = DeTable::parse(text).map_err(|error| {
        let line = line_at(text.as_bytes(), error.span().map_or(0, |span| span.start));
        anyhow!("line {line} is not TOML: {}", error.message())
    })?;
    let mut all = Vec::new();
    for (name, value) in top.get_ref() {
        let DeValue::Table(table) = value.get_ref() else {
            all.push(setting(text, "", name, value)?);
            continue;
        };
        if !["score", "late"].contains(&&**name.get_ref()) {
            let line = line_at(text.as_bytes(), name.span().start);
            bail!("line {line} has the table [{name}], but there are only [score] and [late]");
        }
        for (key, value) in table {
            all.push(setting(text, name.get_ref(), key, value)?);
        }
    }
    for version in all.extract_if(.., |it| it.table.is_empty() && it.key == "version") {
        let later = "this Firenet reads only version 1; install a later one";
        version.parsed(|text| if text == VERSION { Ok(()) } else { Err(later) })?;
    }
    all.sort_by_key(|setting| setting.line);
    Ok(all)
}

fn setting(
    text: &str,
    table: &str,
    key: &Spanned<DeString<'_>>,
    value: &Spanned<DeValue<'_>>,
) -> Result<Setting> {
    let mut setting = Setting {
        line: line_at(text.as_bytes(), key.span().start),
        table: table.into(),
        key: key.get_ref().to_string(),
        values: Vec::new(),
    };
    let values = value.get_ref().as_array().map_or(std::slice::from_ref(value), |list| list);
    for value in values {
        setting.values.push(match value.get_ref() {
            DeValue::String(text) => text.to_string(),
            DeValue::Integer(number) => number.to_string(),
            DeValue::Float(number) => number.to_string(),
            DeValue::Boolean(is_on) => is_on.to_string(),
            DeValue::Datetime(time) => time.to_string(),
            DeValue::Array(_) | DeValue::Table(_) => {
                return Err(setting.fault("expected a plain value"));
            }
        });
    }
    Ok(setting)
}

fn line_at(text: &[u8], offset: usize) -> usize {
    1 + text.iter().take(offset).filter(|&&byte| byte == b'\n').count()
}
