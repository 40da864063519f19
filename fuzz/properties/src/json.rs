//! How a case is stored: as JSON that a person can read, paste and edit.
//!
//! The inner modules are for `#[serde(with = "…")]`.

use serde::Serialize;
use serde_json::Value;

/// Lets a `dyn Case` be stored, which `Serialize` itself does not allow.
pub trait ToJson {
    /// Indented JSON, in ASCII, without the settings that are `None`.
    fn to_json(&self) -> String;
}

impl<T: Serialize> ToJson for T {
    fn to_json(&self) -> String {
        let mut value = serde_json::to_value(self).expect("a case is plain data");
        remove_nulls(&mut value);
        escape_beyond_ascii(&format!("{value:#}\n"))
    }
}

fn remove_nulls(value: &mut Value) {
    if let Value::Object(fields) = value {
        fields.retain(|_, field| !field.is_null());
        fields.values_mut().for_each(remove_nulls);
    }
}

/// Many of the characters that matter to the reader are invisible, and would not survive pasting.
fn escape_beyond_ascii(json: &str) -> String {
    let mut escaped = String::new();
    for unit in json.encode_utf16() {
        match u8::try_from(unit) {
            Ok(byte @ ..=b'~') => escaped.push(byte.into()),
            _ => escaped += &format!("\\u{unit:04x}"),
        }
    }
    escaped
}

/// A format, as its name.
pub mod format {
    use firenet_parser::Format;
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(format: &Format, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(format.name)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<&'static Format, D::Error> {
        let name = String::deserialize(from)?;
        Format::named(&name).ok_or_else(|| Error::custom(format!("there is no format `{name}`")))
    }
}

/// Boards, each as a list of its rows.
pub mod boards {
    use firenet_board::Board;
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(boards: &[Board], out: S) -> Result<S::Ok, S::Error> {
        let rows = |board: &Board| board.to_string().lines().map(String::from).collect::<Vec<_>>();
        out.collect_seq(boards.iter().map(rows))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Board>, D::Error> {
        let mut boards = Vec::new();
        for (rows, number) in Vec::<Vec<String>>::deserialize(from)?.iter().zip(1..) {
            let board = rows.join("\n").parse();
            boards.push(board.map_err(|error| Error::custom(format!("board {number}: {error}")))?);
        }
        Ok(boards)
    }
}

/// Any bytes, as a string with one character for each. The byte 0xef is `\u00ef`.
pub mod bytes {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(bytes: &[u8], out: S) -> Result<S::Ok, S::Error> {
        let text: String = bytes.iter().copied().map(char::from).collect();
        out.serialize_str(&text)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<u8>, D::Error> {
        let to_byte = |character: char| {
            u8::try_from(character)
                .map_err(|_| Error::custom(format!("`{character}` is not a byte")))
        };
        String::deserialize(from)?.chars().map(to_byte).collect()
    }
}
