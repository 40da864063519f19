//! Files that are made in memory, for a command to write.

use std::path::PathBuf;

/// A file to be written, by its path within some folder.
pub struct NamedFile {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

impl NamedFile {
    pub fn new(path: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { path: path.into(), bytes: bytes.into() }
    }
}
