//! Bytes to characters.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    Utf16(ByteOrder),
    Utf32(ByteOrder),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ByteOrder {
    BigEndian,
    LittleEndian,
}

/// A character, and how many bytes spelt it.
#[derive(Clone, Copy)]
pub struct Decoded {
    pub character: char,
    pub length: usize,
}

/// Stands for bytes that are no character in the file's encoding.
pub const UNDECODABLE: char = char::REPLACEMENT_CHARACTER;

/// The UTF-16 units that begin a character of two units.
const HIGH_SURROGATES: Range<u16> = 0xd800..0xdc00;

impl Encoding {
    /// Tells the encoding from a byte-order mark, or from the zero bytes around an ASCII character.
    /// `None` means that more bytes are needed.
    pub fn detect(start: &[u8], is_whole_input: bool) -> Option<Self> {
        use ByteOrder::{BigEndian, LittleEndian};
        let needs_more = match start {
            [] | [_] => true,
            // UTF-16 and UTF-32 can both begin like this, and four bytes tell them apart.
            [0xff, 0xfe, ..] | [_, 0, ..] => start.len() < 4,
            _ => false,
        };
        if needs_more && !is_whole_input {
            return None;
        }
        Some(match start {
            [0, 0, 0xfe, 0xff, ..] | [0, 0, 0, 1..=0x7f, ..] => Self::Utf32(BigEndian),
            [0xff, 0xfe, 0, 0, ..] | [1..=0x7f, 0, 0, 0, ..] => Self::Utf32(LittleEndian),
            [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => Self::Utf16(BigEndian),
            [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => Self::Utf16(LittleEndian),
            _ => Self::Utf8,
        })
    }

    /// The first character, or `None` if the bytes stop short of one. A character that the end of
    /// the input cuts off is [`UNDECODABLE`].
    #[inline]
    pub fn decode(self, bytes: &[u8], source_ended: bool) -> Option<Decoded> {
        let first = *bytes.first()?;
        let decoded = match self {
            Self::Utf8 if first.is_ascii() => Some(Decoded { character: first.into(), length: 1 }),
            Self::Utf8 => decode_utf8(bytes),
            Self::Utf16(order) => decode_utf16(bytes, order),
            Self::Utf32(order) => decode_utf32(bytes, order),
        };
        if decoded.is_none() && source_ended {
            return Some(Decoded { character: UNDECODABLE, length: bytes.len() });
        }
        decoded
    }
}

fn decode_utf8(bytes: &[u8]) -> Option<Decoded> {
    // No character has more than four bytes.
    let bytes = &bytes[..bytes.len().min(4)];
    let valid_start = bytes.utf8_chunks().next()?.valid();
    if let Some(character) = valid_start.chars().next() {
        return Some(Decoded { character, length: character.len_utf8() });
    }
    // The error has no length if more bytes could still complete a character.
    let length = str::from_utf8(bytes).err()?.error_len()?;
    // A board copied from a web page may hold an ellipsis or a no-break space. These are their
    // bytes in a file that was saved as Windows-1252.
    let character = match bytes[0] {
        0x85 => '…',
        0xa0 => '\u{a0}',
        _ => UNDECODABLE,
    };
    Some(Decoded { character, length })
}

fn decode_utf16(bytes: &[u8], order: ByteOrder) -> Option<Decoded> {
    let unit_at = |offset: usize| {
        let unit = *bytes[offset..].first_chunk()?;
        Some(match order {
            ByteOrder::BigEndian => u16::from_be_bytes(unit),
            ByteOrder::LittleEndian => u16::from_le_bytes(unit),
        })
    };
    let first = unit_at(0)?;
    if HIGH_SURROGATES.contains(&first) {
        let second = unit_at(2)?;
        if let Some(Ok(character)) = char::decode_utf16([first, second]).next() {
            return Some(Decoded { character, length: 4 });
        }
    }
    let character = char::from_u32(first.into()).unwrap_or(UNDECODABLE);
    Some(Decoded { character, length: 2 })
}

fn decode_utf32(bytes: &[u8], order: ByteOrder) -> Option<Decoded> {
    let unit = *bytes.first_chunk()?;
    let value = match order {
        ByteOrder::BigEndian => u32::from_be_bytes(unit),
        ByteOrder::LittleEndian => u32::from_le_bytes(unit),
    };
    let character = char::from_u32(value).unwrap_or(UNDECODABLE);
    Some(Decoded { character, length: 4 })
}
