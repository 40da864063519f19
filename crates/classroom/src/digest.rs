//! Short names for contents, by which a later run tells whether they have changed.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use sha1_smol::Sha1;

/// In hexadecimal. It also depends on where each part ends.
pub fn of_parts(parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> String {
    let mut hash = Sha1::new();
    for part in parts {
        hash.update(&(part.as_ref().len() as u64).to_le_bytes());
        hash.update(part.as_ref());
    }
    hash.digest().to_string()
}

pub fn of_file(path: &Path) -> io::Result<String> {
    let mut file = BufReader::new(File::open(path)?);
    let mut hash = Sha1::new();
    while let bytes @ [_, ..] = file.fill_buf()? {
        hash.update(bytes);
        let count = bytes.len();
        file.consume(count);
    }
    Ok(hash.digest().to_string())
}
