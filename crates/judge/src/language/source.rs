//! Source as it was saved, made into text that today's compilers take. Lines keep their numbers.

use std::path::Path;

use regex_lite::Regex;

use crate::Error;

/// Undoes what Windows adds to a saved file: UTF-16, a byte-order mark, an end-of-file mark.
pub fn read(path: &Path) -> Result<Vec<u8>, Error> {
    let mut bytes = std::fs::read(path).map_err(Error::reading(path))?;
    if let Some((encoding, _)) = encoding_rs::Encoding::for_bom(&bytes) {
        bytes = encoding.decode(&bytes).0.into_owned().into_bytes();
    }
    bytes.pop_if(|last| *last == 0x1a);
    Ok(bytes)
}

/// Spells each byte of an unknown encoding as `_e9`. Names stay distinct, and the meaning of such
/// text cannot matter, as every answer is ASCII.
pub fn text(bytes: &[u8]) -> String {
    if let Ok(text) = str::from_utf8(bytes) {
        return text.to_owned();
    }
    let spelt = |(index, &byte): (usize, &u8)| {
        // In Shift JIS, Big5 and GBK a character can end in a backslash, which would join two lines.
        let ends_character = index > 0
            && !bytes[index - 1].is_ascii()
            && matches!(bytes[index..], [b'\\', b'\r' | b'\n', ..]);
        if byte.is_ascii() && !ends_character {
            char::from(byte).into()
        } else {
            format!("_{byte:02x}")
        }
    };
    bytes.iter().enumerate().map(spelt).collect()
}

/// Source in the manner of C, without its comments and literals.
pub fn code_alone(text: &str) -> String {
    let skipped = r#"//.*|(?s:/\*.*?(\*/|\z)|"""(\\.|.)*?""")|"(\\.|[^"\n])*"|'(\\.|[^'\n])*'"#;
    pattern(skipped).replace_all(text, " ").into()
}

pub fn pattern(expression: &str) -> Regex {
    Regex::new(expression).expect("every pattern is a literal that a test uses")
}
