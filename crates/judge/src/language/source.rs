//! Source as it was saved, made into source that today's compilers take. Lines keep their numbers.

use std::path::Path;

use super::compile::Language;
use crate::Error;

pub fn read(path: &Path, language: Language) -> Result<Vec<u8>, Error> {
    let mut text = crate::text::to_utf8(std::fs::read(path).map_err(Error::reading(path))?);
    let mut first_lines = text.split(|&byte| byte == b'\n').take(2).map(String::from_utf8_lossy);
    let names_its_encoding = language == Language::Python
        && first_lines.any(|line| line.contains("coding:") || line.contains("coding="));
    if str::from_utf8(&text).is_err() && !names_its_encoding {
        text = in_ascii(&text);
    }
    if matches!(language, Language::C | Language::Cpp) {
        mend_void_main(&mut text);
        // Visual C++'s way to print an `__int64`.
        text = String::from_utf8_lossy(&text).replace("%I64", "%ll").into_bytes();
    }
    Ok(text)
}

/// Spells each byte of an unknown encoding as `_e9`. Names stay distinct, and the meaning of such
/// text cannot matter, as every answer is ASCII.
fn in_ascii(text: &[u8]) -> Vec<u8> {
    let mut ascii = Vec::with_capacity(text.len());
    for (index, &byte) in text.iter().enumerate() {
        // In Shift JIS, Big5 and GBK a character can end in a backslash, which would join two lines.
        let ends_character = index > 0
            && !text[index - 1].is_ascii()
            && matches!(text[index..], [b'\\', b'\r' | b'\n', ..]);
        if byte.is_ascii() && !ends_character {
            ascii.push(byte);
        } else {
            ascii.extend(format!("_{byte:02x}").bytes());
        }
    }
    ascii
}

/// Visual C++ allowed `void main`. Elsewhere it is an error, or leaves the exit status to chance.
fn mend_void_main(text: &mut [u8]) {
    for start in 0..text.len() {
        let name = text[start..]
            .strip_prefix(b"void")
            .filter(|rest| rest.first().is_some_and(u8::is_ascii_whitespace));
        let rest = name.and_then(|rest| rest.trim_ascii_start().strip_prefix(b"main"));
        if rest.is_some_and(|rest| rest.trim_ascii_start().starts_with(b"(")) {
            text[start..][..4].copy_from_slice(b"int ");
        }
    }
}

/// The file's name without its extension, if no compiler could take that for an option.
pub fn plain_stem(path: &Path) -> Option<String> {
    let stem = path.file_stem()?.to_str()?;
    let is_plain = stem.starts_with(char::is_alphanumeric)
        && stem.chars().all(|letter| letter.is_alphanumeric() || "-_. ".contains(letter));
    is_plain.then(|| stem.to_owned())
}
