//! Fixtures: `NAME.in`, and beside it what is expected.
//!
//! - `NAME.ans` is the standard output.
//! - `NAME.err` says that the input is refused. Each of its lines must be in the message. A
//!   `NAME.ans` then has the answers to the boards before the fault.
//! - `NAME.warn` has a line for each warning. Without it, there may be none.
//!
//! A fixture is in the format that its folder is named for, or else in the main one.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use firenet_board::Board;
use firenet_parser::{Format, Reader};

pub struct Fixture {
    /// Its path within the fixtures' folder, without the extension.
    pub name: String,
    pub path: PathBuf,
    pub format: &'static Format,
    pub input: Vec<u8>,
    pub answers: Option<Vec<u8>>,
    pub error: Option<Vec<u8>>,
    pub warnings: Option<Vec<u8>>,
}

pub fn load(folder: &Path) -> Result<Vec<Fixture>> {
    let folder = std::path::absolute(folder)?;
    let fixture = |path: PathBuf| {
        let read = |path: &Path| match std::fs::read(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            bytes => bytes.map(Some).with_context(|| format!("cannot read {}", path.display())),
        };
        let beside = |extension| read(&path.with_extension(extension));
        let parent = path.parent().and_then(Path::file_name).and_then(|name| name.to_str());
        Ok(Fixture {
            name: firenet_judge::printable(
                path.strip_prefix(&folder)?.with_extension("").as_os_str().as_encoded_bytes(),
            ),
            format: parent.and_then(Format::named).unwrap_or(Format::FIRENET),
            input: read(&path)?.unwrap_or_default(),
            answers: beside("ans")?,
            error: beside("err")?,
            warnings: beside("warn")?,
            path,
        })
    };
    firenet_judge::input_files(&folder)
        .map_err(crate::project::in_words)?
        .into_iter()
        .map(fixture)
        .collect()
}

impl Fixture {
    /// Its boards, as far as they can be read.
    pub fn boards(&self) -> Vec<Board> {
        Reader::new(&self.input[..], self.format).map_while(Result::ok).collect()
    }

    /// Whether its format's statement allows it, to the letter.
    pub fn is_valid(&self) -> bool {
        let mut reader = Reader::new(&self.input[..], self.format).strict();
        reader.all(|board| board.is_ok())
            && reader.finish().is_ok()
            && reader.take_notes().is_empty()
    }
}
