//! Fixtures: `NAME.in`, and beside it what is expected.
//!
//! - `NAME.ans` is the standard output.
//! - `NAME.err` says that the input is refused. Each of its lines must be in the message. A
//!   `NAME.ans` then has the answers to the boards before the error.
//! - `NAME.warn` has a line for each warning. Without it, no warning is allowed.
//!
//! A fixture is in the format that its folder is named for, or else in the main one.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use firenet_board::Board;
use firenet_parser::{Format, Reader};
use firenet_problem::test_files::input_files;
use firenet_text::printable::printable;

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

/// Every fixture below the folder.
pub fn load(folder: &Path) -> Result<Vec<Fixture>> {
    let folder = std::path::absolute(folder)?;
    let inputs = input_files(&folder)?;
    inputs.into_iter().map(|path| Fixture::read(&folder, path)).collect()
}

fn read_if_present(path: &Path) -> Result<Option<Vec<u8>>> {
    match std::fs::read(path) {
        Ok(bytes) => Ok(Some(bytes)),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error).with_context(|| format!("cannot read {}", path.display())),
    }
}

fn format_named_by_folder(input: &Path) -> Option<&'static Format> {
    let folder_name = input.parent()?.file_name()?.to_str()?;
    Format::named(folder_name)
}

impl Fixture {
    fn read(folder: &Path, path: PathBuf) -> Result<Self> {
        let name = path.strip_prefix(folder)?.with_extension("");
        Ok(Self {
            name: printable(name.as_os_str().as_encoded_bytes()),
            format: format_named_by_folder(&path).unwrap_or(Format::FIRENET),
            input: read_if_present(&path)?.unwrap_or_default(),
            answers: read_if_present(&path.with_extension("ans"))?,
            error: read_if_present(&path.with_extension("err"))?,
            warnings: read_if_present(&path.with_extension("warn"))?,
            path,
        })
    }

    /// Its boards, as far as they can be read.
    pub fn boards(&self) -> Vec<Board> {
        Reader::new(&self.input[..], self.format).map_while(Result::ok).collect()
    }

    /// Whether its format's statement allows it, to the letter.
    pub fn is_valid(&self) -> bool {
        let mut reader = Reader::new(&self.input[..], self.format).strict();
        if reader.any(|board| board.is_err()) {
            return false;
        }
        if reader.finish().is_err() {
            return false;
        }
        reader.take_notes().is_empty()
    }
}
