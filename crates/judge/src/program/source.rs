//! Source as it was saved, made into source that today's compilers take. Lines keep their numbers.

use std::path::Path;

use super::compile::Language;
use crate::Error;

pub fn read(path: &Path, language: Language) -> Result<Vec<u8>, Error> {
    let mut text = crate::text::to_utf8(std::fs::read(path).map_err(Error::reading(path))?);
    if matches!(language, Language::C | Language::Cpp) {
        mend_void_main(&mut text);
    } else if str::from_utf8(&text).is_err() {
        // The encoding is unknown, but such bytes are in comments: every answer is ASCII.
        text.iter_mut().filter(|byte| !byte.is_ascii()).for_each(|byte| *byte = b'_');
    }
    Ok(text)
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
