//! Text from users and their programs, kept as text.

/// The bytes as text that can do nothing to a terminal or an XML file. Line feeds and tabs stay;
/// other controls, and bytes that are not UTF-8, become escapes such as `\x1b`.
pub fn printable(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                '\n' | '\t' => text.push(character),
                '\0'..='\x1f' | '\x7f' => text += &(character as u8).escape_ascii().to_string(),
                // More controls, marks that are invisible or reorder text, and non-characters.
                '\u{80}'..='\u{9f}'
                | '\u{61c}'
                | '\u{200b}'..='\u{200f}'
                | '\u{2028}'..='\u{202e}'
                | '\u{2060}'..='\u{2069}'
                | '\u{feff}'
                | '\u{fffe}'..='\u{ffff}' => text.extend(character.escape_unicode()),
                _ => text.push(character),
            }
        }
        text.extend(chunk.invalid().escape_ascii().map(char::from));
    }
    text
}
