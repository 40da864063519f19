//! Reading source in each language, on any bytes at all.

use firenet_toolchains::in_memory::SourceInMemory;
use serde::{Deserialize, Serialize};

use super::text::{self, CODE, SOURCE_NAMES};
use crate::{Case, Choices, json};

/// No bytes cause a panic, the compiled copy keeps the numbers of the lines, and a comment changes
/// nothing that the judge concludes.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ReadSource {
    name: String,
    #[serde(with = "json::bytes")]
    saved: Vec<u8>,
    /// It is put on a line before the source.
    comment: String,
}

impl Case for ReadSource {
    fn draw(choices: &mut Choices<'_>) -> Self {
        let name = choices.pick(&SOURCE_NAMES).to_owned();
        // A backslash could continue the comment in C, and end it in Java.
        let comment = text::text(choices, CODE, 6).replace(['\n', '\r', '\\'], " ");
        Self { name, comment, saved: text::bytes(choices, CODE, 60) }
    }

    fn check(&self) {
        let source = self.source(self.saved.clone());
        source.is_entry();
        let copy = String::from_utf8_lossy(source.file().copied());
        let own_lines = copy.split("\n\n#ifdef FIRENET_VOID_MAIN").next().unwrap();
        assert_eq!(line_ends(own_lines), line_ends(source.file().text()), "the copy is {copy:?}");

        let with_comment = |comment: &str| {
            let text =
                format!("{} {comment}\n{}", source.syntax().line_comment, source.file().text());
            self.source(text.into())
        };
        let plain = with_comment("");
        let commented = with_comment(&self.comment);
        assert_eq!(tokens(&commented), tokens(&plain));
        assert_eq!(commented.is_entry(), plain.is_entry());
        assert_eq!(commented.file().copy, plain.file().copy);
    }
}

impl ReadSource {
    fn source(&self, saved: Vec<u8>) -> SourceInMemory {
        SourceInMemory::new(&self.name, saved).expect("the name is of a language")
    }
}

fn tokens(source: &SourceInMemory) -> Vec<&str> {
    source.syntax().tokens(source.file().text()).iter().map(|token| token.text).collect()
}

fn line_ends(text: &str) -> Vec<&str> {
    text.matches(['\n', '\r']).collect()
}
