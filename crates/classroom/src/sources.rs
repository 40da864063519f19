//! The text of a student's files, for the teacher to read beside their row.

use std::fs::File;
use std::io::Read;
use std::path::PathBuf;

use firenet_text::decode::decoded;
use firenet_text::printable::printable;

use crate::record::Source;

/// A student's files share these, so that a class's results fit in memory.
const MOST_BYTES: usize = 48 << 10;
const MOST_FILES: usize = 20;

/// Each of the `files` is a name and a path. Those that are not text are left out.
pub(crate) fn read(files: &[(String, PathBuf)]) -> Vec<Source> {
    let mut room = MOST_BYTES;
    let source = |(name, path): &(String, PathBuf)| {
        let mut start = Vec::new();
        File::open(path).ok()?.take(MOST_BYTES as u64 + 1).read_to_end(&mut start).ok()?;
        let mut bytes = Some(decoded(&start)).filter(|bytes| !bytes.contains(&0))?;
        let is_whole = start.len() <= MOST_BYTES && bytes.len() <= room;
        bytes.truncate(room);
        room -= bytes.len();
        let lines = String::from_utf8_lossy(&bytes).replace("\r\n", "\n").replace('\r', "\n");
        Some(Source { name: name.clone(), text: printable(lines.as_bytes()), is_whole })
    };
    files.iter().filter_map(source).take(MOST_FILES).collect()
}
