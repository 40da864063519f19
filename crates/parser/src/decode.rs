//! Bytes to characters.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    /// UTF-16 or UTF-32.
    Wide {
        unit: usize,
        big_endian: bool,
    },
}

const UNDECODABLE: char = char::REPLACEMENT_CHARACTER;

impl Encoding {
    /// Tells the encoding from a byte-order mark, or from the zero bytes around an ASCII character.
    /// `None` means that more bytes are needed.
    pub fn detect(start: &[u8], at_end: bool) -> Option<Self> {
        let wide = |unit, big_endian| Some(Self::Wide { unit, big_endian });
        match start {
            [] | [_] if !at_end => None,
            [0xff, 0xfe, rest @ ..] | [_, 0, rest @ ..] if rest.len() < 2 && !at_end => None,
            [0, 0, 0xfe, 0xff, ..] | [0, 0, 0, 1..=0x7f, ..] => wide(4, true),
            [0xff, 0xfe, 0, 0, ..] | [1..=0x7f, 0, 0, 0, ..] => wide(4, false),
            [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => wide(2, true),
            [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => wide(2, false),
            _ => Some(Self::Utf8),
        }
    }

    /// The first character and its length in bytes, or `None` if the bytes stop short of one.
    #[inline]
    pub fn decode(self, bytes: &[u8], at_end: bool) -> Option<(char, usize)> {
        let decoded = match (self, *bytes.first()?) {
            (Self::Utf8, byte @ ..0x80) => Some((byte.into(), 1)),
            (Self::Utf8, _) => decode_utf8(bytes),
            (Self::Wide { unit, big_endian }, _) => decode_wide(bytes, unit, big_endian),
        };
        decoded.or(at_end.then_some((UNDECODABLE, bytes.len())))
    }
}

fn decode_utf8(bytes: &[u8]) -> Option<(char, usize)> {
    let bytes = &bytes[..bytes.len().min(4)];
    if let Some(character) = bytes.utf8_chunks().next()?.valid().chars().next() {
        return Some((character, character.len_utf8()));
    }
    let length = str::from_utf8(bytes).err()?.error_len()?;
    // What Windows-1252 makes of the two characters that a web page puts into a board.
    match bytes[0] {
        0x85 => Some(('…', 1)),
        0xa0 => Some(('\u{a0}', 1)),
        _ => Some((UNDECODABLE, length)),
    }
}

fn decode_wide(bytes: &[u8], unit: usize, big_endian: bool) -> Option<(char, usize)> {
    let mut units = bytes.chunks_exact(unit).map(|bytes| {
        let append = |value: u32, &byte: &u8| value * 256 + u32::from(byte);
        if big_endian { bytes.iter().fold(0, append) } else { bytes.iter().rfold(0, append) }
    });
    let first = units.next()?;
    if unit == 2 && (0xd800..0xdc00).contains(&first) {
        let pair = [first as u16, units.next()? as u16];
        if let Some(Ok(character)) = char::decode_utf16(pair).next() {
            return Some((character, 4));
        }
    }
    Some((char::from_u32(first).unwrap_or(UNDECODABLE), unit))
}
